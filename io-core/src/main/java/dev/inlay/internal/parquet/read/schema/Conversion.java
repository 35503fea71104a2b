package dev.inlay.internal.parquet.read.schema;

import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Scratch;

/**
 * Rewrites plainly encoded values into the plain form of what their column holds. Pages, dictionaries and the bounds in
 * statistics all pass through it, so they cannot disagree.
 */
public interface Conversion {
    Conversion NONE = (stored, scratch) -> stored;

    /**
     * For strings that are only on their way into another file: each keeps its length in front, as part of its value.
     * It is not {@link #NONE}, so every encoding is first made plain, which puts the lengths there.
     */
    Conversion KEEP_LENGTHS = (stored, scratch) -> stored;

    /** Consumes the stored values. The result may lie in the scratch. */
    ByteCursor apply(ByteCursor stored, Scratch scratch);
}
