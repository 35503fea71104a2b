package dev.inlay.internal.format;

import dev.inlay.batch.Batch;
import dev.inlay.internal.model.batch.Slice;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored part on its way into a new file, where the columns in which no value changes stay as they are stored. Its
 * rows are in a form of the format's own, which is only fit for testing them for equality and for writing them.
 */
public interface PartCopy extends AutoCloseable {
    /** The part's next rows, or null after the last. A column that is known to stay may hold nulls instead of its values. */
    @Nullable
    Batch next();

    /** Other rows, in the same form. */
    Batch adapt(Batch rows);

    /**
     * Writes all the rows, in their order.
     *
     * @param changed the positions of the columns in which any value differs from the part's
     */
    void write(List<Slice> rows, BitSet changed);

    @Override
    void close();
}
