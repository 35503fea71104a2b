package dev.inlay.internal.upsert;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.dataset.WriteResult;
import dev.inlay.error.ConcurrentChangeException;
import dev.inlay.error.InvalidInputException;
import dev.inlay.filter.Filter;
import dev.inlay.internal.core.Change;
import dev.inlay.internal.core.Destination;
import dev.inlay.internal.core.Inherited;
import dev.inlay.internal.core.MonitoredCommit;
import dev.inlay.internal.core.StagedChange;
import dev.inlay.internal.core.WriteResults;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.OpenFile;
import dev.inlay.internal.layout.DatasetSchema;
import dev.inlay.internal.layout.FileListing;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.model.batch.Casts;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.model.filter.BoundFilter;
import dev.inlay.internal.partitioner.WrittenFile;
import dev.inlay.internal.runtime.MemoryPool;
import dev.inlay.internal.runtime.Reservation;
import dev.inlay.internal.scan.FileRows;
import dev.inlay.internal.scan.PartitionFilter;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.write.MemoryShares;
import dev.inlay.schema.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One try at an upsert: it finds the stored rows that go, and commits a rewrite of their files. */
final class UpsertAttempt {
    private final Destination destination;
    private final UpsertInput input;
    private final RowBuffer incoming;
    private final DatasetSchema datasetSchema;
    private final FileFormat format;
    private final List<KeyBounds> bounds;
    private final BitSet deletions = new BitSet();
    private int rows;
    private long keyBytes;

    UpsertAttempt(Destination destination, UpsertInput input, RowBuffer incoming) {
        this.destination = destination;
        this.input = input;
        this.incoming = incoming;
        datasetSchema = input.spec().datasetSchema();
        format = input.spec().format();
        KeyLayout layout = input.layout();
        bounds = layout.compared().stream()
                .limit(layout.width())
                .map(KeyBounds::new)
                .toList();
        for (Batch batch : incoming) {
            Batch keys = compared(input.conform(batch));
            bounds.forEach(column -> column.add(keys.column(column.name()), rows));
            input.deletions(batch).forEach(row -> addDeletion(keys, row));
            keyBytes += Slice.of(keys).plainSize() + (long) (Integer.BYTES + Long.BYTES) * keys.size();
            rows += batch.size();
        }
    }

    /** Conflicts with whatever has replaced rows since {@code readVersion}, so that no key is ever inserted twice. */
    WriteResult commit(long readVersion) {
        FileListing files = candidates();
        Map<FileEntry, OpenFile> kept = new ConcurrentHashMap<>();
        try (Reservation room =
                MemoryPool.SHARED.revocable(MemoryShares.of(destination).input() / 4, kept::clear)) {
            return commit(files, new KeptFiles(files.format(), room, kept), readVersion);
        }
    }

    private WriteResult commit(FileListing files, FileFormat opener, long readVersion) {
        Matches matches = join(files.in(opener));
        List<Integer> changed = IntStream.range(0, files.partitions().size())
                .filter(file -> !matches.removed(file).isEmpty())
                .boxed()
                .toList();
        FileListing replaced =
                files.only(changed.stream().map(files.partitions()::get).toList());
        List<PartitionFiles> going = PartitionFiles.byFolder(replaced.partitions());
        destination.requireRemovable(files.only(going));
        try (StagedChange staged =
                destination.stage(MemoryShares.of(destination).staging())) {
            List<WrittenFile> written =
                    new UpsertFiles(destination, staged, input, incoming, matches).write(replaced.in(opener), changed);
            return WriteResults.counting(
                    MonitoredCommit.run(
                            destination,
                            staged,
                            new Change.Write(input.spec(), written, going, OptionalLong.of(readVersion))),
                    matches.counts());
        }
    }

    /** One without a value for {@code latestBy} would lose to every stored row that has one, and so delete nothing. */
    private void addDeletion(Batch keys, int row) {
        destination.settings().upsert().latestBy().ifPresent(name -> {
            KeyLayout layout = input.layout();
            if (keys.column(layout.compared().get(layout.width()).name()).isNull(row)) {
                throw new InvalidInputException("Row " + (rows + row + 1)
                        + " of the input deletes its key, but has no value in '"
                        + name + "' to show that it is later than the stored row. Give it one, or upsert such rows"
                        + " separately and without comparing that column (Write.latestBy).");
            }
        });
        deletions.set(rows + row);
    }

    /** The files of the partitions that the keys may be in, each listed on its own. */
    private FileListing candidates() {
        Inherited inherited = destination.inherited();
        if (rows == 0 || inherited.datasetSchema().isEmpty()) {
            return new FileListing(
                    destination.location(), destination.version(), Optional.empty(), false, format, List.of(), 0);
        }
        Schema partitionColumns = datasetSchema.partitionColumns();
        FileListing listed = destination.select(
                filter(name -> inherited.untypedPartitions().isEmpty() && partitionColumns.indexOf(name) >= 0),
                filter(name -> true));
        if (!listed.partitions().stream()
                .allMatch(partition -> partition.folder().path().hasPartitionColumns(partitionColumns.names()))) {
            throw new ConcurrentChangeException("The partitioning of " + inherited.name()
                    + " changed during this write. Nothing was written; run it again.");
        }
        BoundFilter keys = BoundFilter.bind(filter(name -> partitionColumns.indexOf(name) >= 0), partitionColumns);
        return listed.only(PartitionFiles.byFile(listed.partitions().stream()
                .filter(partition -> PartitionFilter.mayMatch(
                        keys.given(partition.folder().path().parse(partitionColumns))))
                .toList()));
    }

    private Matches join(FileListing files) {
        Matches matches = new Matches(deletions, incoming.hasSpilled() ? 0 : rows);
        Schema partitionColumns = datasetSchema.partitionColumns();
        try (BatchReader stored = FileRows.columns(
                destination.context(),
                MemoryShares.of(destination).input(),
                destination.storage(),
                files,
                input.layout().columns(),
                partitionColumns,
                filter(name -> partitionColumns.indexOf(name) < 0))) {
            KeyLayout layout = input.layout().typedAs(stored.schema());
            try (KeyJoin join = new KeyJoin(destination.context(), layout, rows, keyBytes)) {
                join.run(sink -> incomingKeys(layout, sink), stored, matches);
            }
        }
        return matches;
    }

    private void incomingKeys(KeyLayout layout, Consumer<Batch> sink) {
        int first = 0;
        for (Batch batch : incoming) {
            long[] tags = layout.hasLatest() ? RowHashes.of(batch) : new long[batch.size()];
            sink.accept(layout.of(
                    compared(input.conform(batch)),
                    IntStream.range(first, first + tags.length).toArray(),
                    tags));
            first += batch.size();
        }
    }

    private Batch compared(Batch conformed) {
        return format.asRead(Casts.conform(conformed, input.layout().columns()));
    }

    /** What the keys say of some of their columns. */
    private Filter filter(Predicate<String> columns) {
        return bounds.stream()
                .filter(column -> columns.test(column.name()))
                .map(KeyBounds::filter)
                .reduce(Filter::and)
                .orElse(Filter.all());
    }
}
