package dev.inlay.internal.text.chunk;

import org.jspecify.annotations.Nullable;

/**
 * Whole records from one file.
 *
 * @param first whether it starts the file
 * @param last whether it ends the file
 * @param failure why the file cannot be read beyond it
 */
@SuppressWarnings("ArrayRecordComponent")
public record TextChunk<F extends Framing>(
        F framing,
        byte[] data,
        int length,
        boolean first,
        boolean last,
        @Nullable String failure) {}
