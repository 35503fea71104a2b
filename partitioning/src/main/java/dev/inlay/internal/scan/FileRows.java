package dev.inlay.internal.scan;

import dev.inlay.batch.BatchReader;
import dev.inlay.batch.Row;
import dev.inlay.internal.filter.BoundFilter;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.runtime.Context;
import dev.inlay.internal.snapshot.Snapshot;
import dev.inlay.internal.storage.Storage;
import dev.inlay.schema.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** Reads chosen files whole, for a compaction. */
public final class FileRows {
    private FileRows() {}

    /**
     * Every column that the files hold, even one that a catalog does not list, followed by one int key: the position
     * in the list of the partition that the row came from.
     */
    public static BatchReader read(
            Context context,
            long memory,
            Storage storage,
            Snapshot snapshot,
            List<PartitionFiles> partitions,
            Schema key) {
        ScanFiles opener = new ScanFiles(context, Math.max(1, memory), storage, snapshot.format(), snapshot.root());
        SchemaUnion union = new SchemaUnion();
        opener.schemas(Attempt.representatives(partitions), true).forEach(union::add);
        Schema columns = union.schema().minus(partitions.get(0).folder().path().schema(Schema.of()));
        union.requireNoConflict(columns);
        List<ScanPlan.Selected> numbered = IntStream.range(0, partitions.size())
                .mapToObj(
                        number -> new ScanPlan.Selected(partitions.get(number), Row.of(key, number), BoundFilter.all()))
                .toList();
        return new PlanReader(new ScanPlan(
                snapshot.root(), snapshot.format(), opener, columns.plus(key), key, numbered, Long.MAX_VALUE));
    }
}
