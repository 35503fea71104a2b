package dev.inlay.internal.upsert;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BytesColumn;
import dev.inlay.batch.Column;
import dev.inlay.batch.DoubleColumn;
import dev.inlay.batch.FloatColumn;
import dev.inlay.internal.model.batch.Batches;
import dev.inlay.internal.model.batch.ColumnBuilder;
import dev.inlay.internal.model.batch.Columns;
import dev.inlay.internal.model.batch.Ordering;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.upsert.Updates.Update;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts updates into one file's batches as they pass, and notes the columns in which that changes a value. */
final class RowUpdater {
    /** Slices with fewer rows than this on average take longer to encode than to join. */
    private static final int SHORTEST_SLICE = 16;

    private static final long SLICE_BYTES = 32;

    private final List<Update> updates;
    private final BitSet unchanged;
    private int next;
    private int position;

    /** What is left of the last stored batch. */
    private @Nullable Slice rest;

    /** The {@code unchanged} columns are not looked at. */
    RowUpdater(List<Update> updates, BitSet unchanged) {
        this.updates = updates;
        this.unchanged = unchanged;
    }

    /** How many rows have passed. */
    int rows() {
        return position;
    }

    /** Goes back to when so many rows had passed. */
    void rewind(int rows) {
        position = rows;
        rest = null;
        while (next > 0 && updates.get(next - 1).position() >= rows) {
            next--;
        }
    }

    /** Stored rows with the updates in their places, and the heap that they hold. */
    record Updated(List<Slice> rows, long bytes) {}

    /**
     * The next rows, as far as their updates fit into a batch; or null after the last.
     *
     * @param form gives other rows the form that the stored ones have
     */
    @Nullable
    Updated next(Supplier<@Nullable Batch> batches, UnaryOperator<Batch> form, BitSet changed) {
        if (rest == null || rest.size() == 0) {
            Batch batch = batches.get();
            if (batch == null) {
                return null;
            }
            rest = Slice.of(batch);
        }
        int first = position;
        int from = next;
        position = Math.addExact(position, rest.size());
        for (int bytes = 0; next < updates.size() && updates.get(next).position() < position; next++) {
            if (bytes >= Batches.BYTES) {
                position = updates.get(next).position();
                break;
            }
            bytes += updates.get(next).bytes();
        }
        Batch stored = Batches.slice(rest.batch(), rest.from(), rest.from() + position - first);
        rest = rest.skip(stored.size());
        List<Update> here = updates.subList(from, next);
        int[] places = new int[here.size()];
        Arrays.setAll(places, row -> here.get(row).position() - first);
        return apply(stored, places, form.apply(gather(stored.schema(), here)), changed);
    }

    private Updated apply(Batch stored, int[] places, Batch incoming, BitSet changed) {
        for (int column = 0; column < stored.columns().size(); column++) {
            if (!changed.get(column) && !unchanged.get(column)) {
                changed.set(column, differ(stored.column(column), places, incoming.column(column)));
            }
        }
        List<Slice> rows = splice(stored, places, incoming);
        // Joining undoes dictionaries, so it is only for rows that are small without them.
        if (rows.size() <= stored.size() / SHORTEST_SLICE || Slice.of(stored).plainSize() > Batches.BYTES) {
            return new Updated(rows, bytesOf(stored) + bytesOf(incoming) + SLICE_BYTES * rows.size());
        }
        Batch joined = Batches.build(
                stored.schema(),
                stored.size(),
                column -> changed.get(column)
                        ? Slice.concatenate(stored.column(column).type(), rows, column)
                        : stored.column(column));
        return new Updated(List.of(Slice.of(joined)), bytesOf(joined));
    }

    private static List<Slice> splice(Batch stored, int[] places, Batch incoming) {
        List<Slice> rows = new ArrayList<>();
        int from = 0;
        for (int start = 0, end = 1; start < places.length; start = end++) {
            while (end < places.length && places[end] == places[end - 1] + 1) {
                end++;
            }
            rows.add(new Slice(stored, from, places[start]));
            rows.add(new Slice(incoming, start, end));
            from = places[end - 1] + 1;
        }
        rows.add(new Slice(stored, from, stored.size()));
        return rows;
    }

    private static boolean differ(Column stored, int[] places, Column incoming) {
        Column old = Columns.take(stored, places, 0, places.length);
        for (int row = 0; row < places.length; row++) {
            if (!isSame(old, row, incoming, row)) {
                return true;
            }
        }
        return false;
    }

    /** The rows lie far apart, and one tight loop waits for many cache misses at once. */
    @SuppressWarnings("ReferenceEquality") // The same batch, not one with equal rows.
    private static Batch gather(Schema schema, List<Update> updates) {
        int[] rows = new int[updates.size()];
        Arrays.setAll(rows, index -> updates.get(index).row());
        return Batches.build(schema, rows.length, column -> {
            ColumnBuilder builder = ColumnBuilder.of(schema.field(column).type(), rows.length);
            for (int start = 0, end = 1; start < rows.length; start = end++) {
                Batch batch = updates.get(start).batch();
                while (end < rows.length && updates.get(end).batch() == batch) {
                    end++;
                }
                builder.addRows(batch.column(column), rows, start, end);
            }
            return builder.build();
        });
    }

    /** False for nested values, which are not worth comparing. The two zeros differ. */
    private static boolean isSame(Column stored, int storedRow, Column incoming, int incomingRow) {
        if (stored instanceof DoubleColumn || stored instanceof FloatColumn) {
            return Objects.equals(stored.get(storedRow), incoming.get(incomingRow));
        }
        return !stored.type().kind().isNested() && Ordering.compare(stored, storedRow, incoming, incomingRow) == 0;
    }

    /** Without dictionaries, which a row group's batches share. */
    private static long bytesOf(Batch batch) {
        long bytes = 0;
        for (Column column : batch.columns()) {
            bytes += column instanceof BytesColumn strings && strings.ids() != null
                    ? (long) Integer.BYTES * column.size()
                    : column.byteSize();
        }
        return bytes;
    }
}
