package dev.inlay.internal.partitioner.sort;

import dev.inlay.batch.Batch;
import dev.inlay.batch.Column;
import dev.inlay.internal.batch.Columns;
import dev.inlay.internal.batch.Ordering;
import dev.inlay.internal.batch.Slice;
import dev.inlay.internal.runtime.Parallel;
import dev.inlay.internal.schema.Names;
import dev.inlay.schema.Schema;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/** The columns by which rows are sorted. */
public record SortKeys(Schema schema, List<Integer> positions) {
    public static SortKeys of(Schema columns, List<String> names) {
        return new SortKeys(
                columns,
                names.stream().map(name -> Names.require(columns, name)).toList());
    }

    public boolean isEmpty() {
        return positions.isEmpty();
    }

    /** A sorted copy, in which equal rows keep their order. */
    Batch sort(List<Slice> rows, Executor threads, int parallelism) {
        int[] order = RowOrder.of(
                positions.stream().map(position -> column(rows, position)).toList());
        List<Integer> all = IntStream.range(0, schema.size()).boxed().toList();
        return new Batch(
                schema,
                order.length,
                Parallel.mapCostliestFirst(
                        threads,
                        parallelism,
                        all,
                        position -> rows.get(0).batch().column(position).byteSize(),
                        position -> Columns.take(column(rows, position), order, 0, order.length)));
    }

    int compare(Batch left, int leftRow, Batch right, int rightRow) {
        for (int position : positions) {
            int order = Ordering.compare(left.column(position), leftRow, right.column(position), rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private Column column(List<Slice> rows, int position) {
        return Slice.concatenate(schema.field(position).type(), rows, position);
    }
}
