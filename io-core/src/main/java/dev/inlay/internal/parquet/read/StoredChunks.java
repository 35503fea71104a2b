package dev.inlay.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.inlay.batch.Batch;
import dev.inlay.internal.format.OpenFile;
import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Fetcher;
import dev.inlay.internal.parquet.read.bytes.Range;
import dev.inlay.internal.parquet.read.bytes.Refusals;
import dev.inlay.internal.parquet.read.bytes.Thrift;
import dev.inlay.internal.parquet.read.column.ColumnSet;
import dev.inlay.internal.parquet.read.column.FileProjection;
import dev.inlay.internal.parquet.read.page.LeafChunk;
import dev.inlay.internal.parquet.read.schema.Leaf;
import dev.inlay.internal.parquet.read.schema.Node;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TBase;

/** A row group's column chunks, fetched once for both reading and copying into another file. */
public final class StoredChunks implements AutoCloseable {
    private final RowGroupPart part;
    private final Fetcher fetcher;
    private @Nullable ColumnSet columns;
    private @Nullable RangeCursor rows;

    private StoredChunks(RowGroupPart part) {
        this.part = part;
        fetcher = part.request().fetchers().get();
    }

    /**
     * Empty unless the part is a whole row group that Inlay wrote, of at most so many bytes, and is read in this schema.
     * Another writer's statistics and dates may need its name to be read rightly.
     */
    public static Optional<StoredChunks> of(OpenFile.Part part, Schema schema, long bytes) {
        return part instanceof RowGroupPart group
                        && group.pruner() == null
                        && group.request().wanted().schema().equals(schema)
                        && group.request().wanted().nodes().stream()
                                .anyMatch(node -> node instanceof Leaf leaf
                                        && leaf.producer().isInlay())
                        && group.group().total_compressed_size <= bytes
                ? Optional.of(new StoredChunks(group))
                : Optional.empty();
    }

    /** That of a flat column, if it has a page index. */
    public @Nullable LeafChunk find(int column) {
        if (part.request().wanted().nodes().get(column) instanceof Leaf leaf) {
            LeafChunk chunk = LeafChunk.of(part.group(), leaf);
            return chunk.offsetIndex() == null ? null : chunk;
        }
        return null;
    }

    /**
     * The next rows, with nulls in the unread columns; or null after the last.
     *
     * @param prefixed the columns of strings that keep their lengths in front
     */
    public @Nullable Batch next(BitSet unread, BitSet prefixed) {
        try {
            if (rows == null) {
                rows = open(unread, prefixed);
            }
            return rows.next();
        } catch (RuntimeException e) {
            throw Refusals.in(part.request().file(), e);
        }
    }

    public ByteCursor pages(LeafChunk chunk) {
        return fetcher.read(chunk.bytes());
    }

    public @Nullable ColumnIndex columnIndex(LeafChunk chunk) {
        Range range = chunk.columnIndex();
        return range == null ? null : read(new ColumnIndex(), range);
    }

    public OffsetIndex offsetIndex(LeafChunk chunk) {
        return read(new OffsetIndex(), requireNonNull(chunk.offsetIndex()));
    }

    @Override
    public void close() {
        if (columns != null) {
            columns.close();
        }
        fetcher.close();
    }

    /** Fetches the chunks and their indexes side by side. */
    private RangeCursor open(BitSet unread, BitSet prefixed) {
        FileProjection wanted = part.request().wanted();
        List<Range> ranges = new ArrayList<>();
        for (LeafChunk chunk : wanted.chunks(part.group())) {
            Stream.of(chunk.bytes(), chunk.offsetIndex(), chunk.columnIndex())
                    .filter(Objects::nonNull)
                    .forEach(ranges::add);
        }
        fetcher.fetch(ranges);
        List<@Nullable Node> nodes = new ArrayList<>(wanted.nodes());
        prefixed.stream()
                .forEach(column -> nodes.set(column, ((Leaf) requireNonNull(nodes.get(column))).keepingLengths()));
        unread.stream().forEach(column -> nodes.set(column, null));
        columns = new ColumnSet(
                new FileProjection(wanted.schema(), nodes),
                part.group(),
                part.firstRow(),
                fetcher,
                part.request().tally());
        return new RangeCursor(columns, List.of(new Range(0, part.group().num_rows)));
    }

    private <T extends TBase<?, ?>> T read(T index, Range range) {
        try {
            return Thrift.read(index, fetcher.read(range), "a page index");
        } catch (RuntimeException e) {
            throw Refusals.in(part.request().file(), e);
        }
    }
}
