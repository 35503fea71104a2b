package dev.inlay.internal.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BytesColumn;
import dev.inlay.internal.format.PartCopy;
import dev.inlay.internal.model.batch.Batches;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.parquet.read.StoredChunks;
import dev.inlay.internal.parquet.read.page.LeafChunk;
import dev.inlay.internal.parquet.read.schema.Conversion;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A stored row group on its way into a new file. Strings keep their lengths in front, as the plain encoding has them, so
 * that they pass from page to page in runs rather than one by one.
 */
final class RowGroupCopy implements PartCopy {
    private final ParquetEncoder encoder;
    private final StoredChunks stored;
    private final List<LeafColumn> leaves;
    private final BitSet copyable = new BitSet();
    private final BitSet unread = new BitSet();
    private final BitSet prefixed = new BitSet();

    RowGroupCopy(ParquetEncoder encoder, StoredChunks stored, List<LeafColumn> leaves, BitSet unchanged) {
        this.encoder = encoder;
        this.stored = stored;
        this.leaves = leaves;
        for (LeafColumn leaf : leaves) {
            int column = leaf.column();
            LeafChunk chunk = stored.find(column);
            if (chunk != null && encoder.canCopy(chunk, leaf)) {
                copyable.set(column);
                unread.set(column, unchanged.get(column));
                prefixed.set(
                        column,
                        !unchanged.get(column)
                                && leaf.physical() == Type.BYTE_ARRAY
                                && chunk.leaf().mapping().conversion() == Conversion.NONE);
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        return stored.next(unread, prefixed);
    }

    @Override
    public Batch adapt(Batch rows) {
        return Batches.build(
                rows.schema(),
                rows.size(),
                column -> prefixed.get(column)
                        ? BytesPageValues.prefixed((BytesColumn) rows.column(column))
                        : rows.column(column));
    }

    @Override
    public void write(List<Slice> rows, BitSet changed) {
        encoder.writeGroup(
                rows,
                leaves.stream()
                        .filter(leaf -> changed.get(leaf.column()) || !copyable.get(leaf.column()))
                        .map(leaf -> prefixed.get(leaf.column()) ? leaf.asPrefixed() : leaf)
                        .toList(),
                (leaf, group) -> encoder.copy(stored, requireNonNull(stored.find(leaf.column())), group));
    }

    @Override
    public void close() {
        stored.close();
    }
}
