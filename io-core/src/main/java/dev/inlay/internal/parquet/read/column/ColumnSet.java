package dev.inlay.internal.parquet.read.column;

import dev.inlay.batch.Batch;
import dev.inlay.batch.Column;
import dev.inlay.batch.LongColumn;
import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.format.ReadTally;
import dev.inlay.internal.model.batch.Batches;
import dev.inlay.internal.model.batch.Casts;
import dev.inlay.internal.model.batch.Columns;
import dev.inlay.internal.parquet.read.bytes.Fetcher;
import dev.inlay.internal.parquet.read.bytes.Range;
import dev.inlay.internal.parquet.read.page.ChunkInput;
import dev.inlay.internal.parquet.read.page.LeafChunk;
import dev.inlay.internal.parquet.read.schema.Leaf;
import dev.inlay.internal.parquet.read.schema.Node;
import dev.inlay.schema.Field;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a row group side by side, in exactly the wanted types. It only moves forward. */
public final class ColumnSet implements AutoCloseable {
    /** Picking rows one run at a time beats decoding all of them when at most one in this many is wanted. */
    private static final int SPARSE = 12;

    private final FileProjection projection;
    private final Fetcher fetcher;
    private final long groupRows;
    private final long rowsBefore;
    private final List<LeafChunk> chunks;
    private final List<ChunkInput> inputs = new ArrayList<>();
    private final List<List<LeafReader>> readers = new ArrayList<>();
    private final List<LeafReader> paced = new ArrayList<>();

    /** The nulls of the columns that are not read, which batches of one size share. */
    private final Map<Integer, Column> absent = new HashMap<>();

    private final int batchRows;

    public ColumnSet(FileProjection projection, RowGroup group, long rowsBefore, Fetcher fetcher, ReadTally tally) {
        this.rowsBefore = rowsBefore;
        this.projection = projection;
        this.fetcher = fetcher;
        groupRows = group.num_rows;
        chunks = projection.chunks(group);
        batchRows = projection.schema().isEmpty() ? Integer.MAX_VALUE : ChunkBudget.batchRows(chunks);
        int[] scratch = new int[chunks.isEmpty() ? 0 : PageDecoder.STEP];
        for (Node node : projection.nodes()) {
            List<LeafReader> leaves = new ArrayList<>(1);
            for (int left = node == null ? 0 : node.leaves().size(); left > 0; left--) {
                ChunkInput input = new ChunkInput(chunks.get(inputs.size()), fetcher);
                LeafReader reader = node instanceof Leaf
                        ? new FlatLeafReader(input, tally, scratch)
                        : new NestedLeafReader(input, tally, scratch);
                inputs.add(input);
                leaves.add(reader);
                if (ChunkBudget.isPaced(input.chunk())) {
                    paced.add(reader);
                }
            }
            readers.add(leaves);
        }
    }

    /** Converts the dictionary and the pages of a chunk's first entries, only to see that they can be. */
    public static void convertPages(LeafChunk chunk, long entries, Fetcher fetcher) {
        try (PageDecoder pages = new PageDecoder(new ChunkInput(chunk, fetcher), new ReadTally())) {
            for (long left = entries; left > 0; ) {
                left -= pages.open();
            }
        }
    }

    public Schema schema() {
        return projection.schema();
    }

    public List<LeafChunk> chunks() {
        return chunks;
    }

    /** The dictionary of a flat column, in the file's type. */
    public @Nullable Column dictionary(int position) {
        return readers.get(position).get(0).pages.dictionary();
    }

    /** Fetches, side by side, what the ascending ranges of rows need; of huge chunks, the first pieces. */
    public void prefetch(List<Range> rows) {
        if (Range.total(rows) < groupRows - groupRows / 4) {
            locatePages();
        }
        long stored = ChunkBudget.storedBytes(chunks);
        List<Range> ranges = new ArrayList<>();
        for (ChunkInput input : inputs) {
            ranges.addAll(input.plan(rows, ChunkBudget.pieceBytes(input.chunk(), stored)));
        }
        fetcher.fetch(ranges);
    }

    /** How many of the rows that start at {@code first} one batch may span. */
    public int span(long first, long rows) {
        int span = (int) Math.min(rows, batchRows);
        for (LeafReader reader : paced) {
            reader.seek(first);
            span = Math.min(span, reader.rowsInPage());
        }
        return span;
    }

    /** Consecutive rows, no more than {@link #span} allows. */
    public Batch read(long first, int count) {
        return read(count, index -> first + index, reader -> {
            reader.seek(first);
            reader.read(count);
        });
    }

    /** The rows {@code base + rows[from]} to {@code base + rows[to - 1]}, which lie within one {@link #span}. */
    public Batch read(long base, int[] rows, int from, int to) {
        int first = rows[from];
        int span = rows[to - 1] - first + 1;
        if (span == to - from) {
            return read(base + first, span);
        }
        if (span < (to - from) * SPARSE) {
            int[] picked = new int[to - from];
            Arrays.setAll(picked, index -> rows[from + index] - first);
            return Batches.take(read(base + first, span), picked, 0, picked.length);
        }
        return read(to - from, index -> base + rows[from + index], reader -> {
            for (int start = from, end = from + 1; start < to; start = end++) {
                while (end < to && rows[end] == rows[end - 1] + 1) {
                    end++;
                }
                reader.seek(base + rows[start]);
                reader.read(end - start);
            }
        });
    }

    @Override
    public void close() {
        readers.forEach(leaves -> leaves.forEach(reader -> reader.pages.close()));
    }

    private Batch read(int count, IntToLongFunction rowAt, Consumer<LeafReader> collect) {
        return Batches.build(schema(), count, position -> {
            Field field = schema().field(position);
            Node node = projection.nodes().get(position);
            if (node == null) {
                return absent.compute(
                        position,
                        (unused, last) -> last != null && last.size() == count
                                ? last
                                : Columns.constant(field.type(), null, count));
            }
            try {
                if (node instanceof Node.Index index) {
                    long[] values = new long[count];
                    Arrays.setAll(values, row -> index.range().value(rowsBefore + rowAt.applyAsLong(row)));
                    return Casts.cast(new LongColumn(index.type(), count, values, null), field.type());
                }
                for (LeafReader reader : readers.get(position)) {
                    reader.begin(count);
                    collect.accept(reader);
                }
                return Casts.cast(Assembler.assemble(node, readers.get(position)), field.type());
            } catch (InvalidInputException e) {
                throw Casts.inColumn(field.name(), e);
            }
        });
    }

    private void locatePages() {
        List<ChunkInput> unlocated = new ArrayList<>();
        List<Range> indexes = new ArrayList<>();
        long atStake = 0;
        for (ChunkInput input : inputs) {
            LeafChunk chunk = input.chunk();
            Range index = chunk.offsetIndex();
            if (index != null && !input.isLocated() && !fetcher.holds(chunk.bytes()) && chunk.mayHaveSeveralPages()) {
                unlocated.add(input);
                indexes.add(index);
                atStake += chunk.bytes().length();
            }
        }
        if (fetcher.canPay(indexes, atStake)) {
            fetcher.fetch(indexes);
            unlocated.forEach(ChunkInput::locate);
        }
    }
}
