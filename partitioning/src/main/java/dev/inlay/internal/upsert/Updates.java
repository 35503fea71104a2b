package dev.inlay.internal.upsert;

import dev.inlay.batch.Batch;
import dev.inlay.batch.Row;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.HiddenPartitioning;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.model.batch.Batches;
import dev.inlay.internal.model.batch.Casts;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an upsert does to a file in which each row that goes gives its place to an incoming one.
 *
 * @param number the file's number in the join
 * @param rows in the file's order
 */
record Updates(int number, FileEntry file, Row partition, List<Update> rows) {
    /**
     * The file's row at a position becomes a row of a batch, which is the incoming row with this number.
     *
     * @param bytes what that row takes without dictionaries, up to the size of a batch
     */
    record Update(int position, Batch batch, int row, int number, int bytes) {}

    /**
     * The files of the partitions in which nothing else happens: no row is added, removed or moved.
     *
     * @param files the changed files by their numbers in the join, each listed on its own
     * @param columns those of the new files
     * @param stored the format of the old ones
     */
    static List<Updates> find(
            Map<Integer, PartitionFiles> files,
            Matches matches,
            UpsertInput input,
            RowBuffer incoming,
            Schema columns,
            FileFormat stored) {
        if (matches.targets().length == 0) {
            return List.of();
        }
        Schema partitionColumns = input.spec().datasetSchema().partitionColumns();
        Optional<HiddenPartitioning> hidden = input.spec().format().partitioning();
        Map<Integer, Updates> byFile = new HashMap<>();
        files.forEach((number, listed) -> byFile.put(
                number,
                new Updates(
                        number,
                        listed.files().get(0),
                        hidden.isEmpty() || stored.isOutdated(listed.files().get(0))
                                ? listed.folder().path().parse(partitionColumns)
                                : Row.of(
                                        hidden.get().schema(),
                                        listed.folder()
                                                .values(partitionColumns)
                                                .values()
                                                .toArray()),
                        new ArrayList<>())));
        Set<Row> reshaped = new HashSet<>();
        int number = 0;
        for (Batch batch : incoming) {
            Batch conformed = input.conform(batch);
            Batch values = Casts.conform(conformed, columns);
            Batch partitions = hidden.map(
                            each -> Batches.build(each.schema(), values.size(), level -> each.values(level, values)))
                    .orElseGet(() -> Casts.conform(conformed, partitionColumns));
            reshaped.addAll(assign(values, partitions, number, matches, byFile));
            number += batch.size();
        }
        for (Updates updates : byFile.values()) {
            updates.rows.sort(Comparator.comparingInt(Update::position));
            if (updates.rows.size() != matches.removed(updates.number).cardinality()) {
                reshaped.add(updates.partition);
            }
        }
        return byFile.values().stream()
                .filter(updates -> !reshaped.contains(updates.partition))
                .sorted(Comparator.comparingInt(Updates::number))
                .toList();
    }

    /**
     * Adds each incoming row to the file in which it replaces a row, and returns the partitions of those that do not.
     *
     * @param first the number of the batch's first row
     */
    private static Set<Row> assign(
            Batch values, Batch partitions, int first, Matches matches, Map<Integer, Updates> byFile) {
        long[] targets = matches.targets();
        BitSet written = matches.written();
        Set<Row> gaining = new HashSet<>();
        for (int row = 0, number = first; row < values.size(); row++, number++) {
            if (written.get(number)) {
                Row partition = partitions.row(row);
                Updates target = byFile.get((int) (targets[number] >> Integer.SIZE));
                if (target != null && target.partition.equals(partition)) {
                    int bytes = (int) Math.min(Batches.BYTES, new Slice(values, row, row + 1).plainSize());
                    target.rows.add(new Update((int) targets[number], values, row, number, bytes));
                } else {
                    gaining.add(partition);
                }
            }
        }
        return gaining;
    }
}
