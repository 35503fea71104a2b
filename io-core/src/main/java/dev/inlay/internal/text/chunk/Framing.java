package dev.inlay.internal.text.chunk;

import dev.inlay.internal.text.TextFile;
import org.jspecify.annotations.Nullable;

/** How one text file divides into records. */
public interface Framing {
    TextFile file();

    /** Where the records start. */
    FileHead.Position start();

    /**
     * The end of the last whole record in bytes that start at a record and go on after {@code length}. Unless it is
     * positive, the same bytes come again with more after them.
     */
    int lastBoundary(byte[] data, int length);

    /** Sees the bytes that end the file, and says why it cannot end there, if so. */
    default @Nullable String finish(byte[] data, int length) {
        return null;
    }

    /** The most bytes in one record. */
    int longestRecord();

    /** What to say of a longer one. */
    String tooLong();
}
