package dev.inlay.internal.text.chunk;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Cuts some files into pieces of whole records, which can be parsed side by side. */
final class ChunkCutter<F extends Framing> implements AutoCloseable {
    private static final byte[] NOTHING = {};

    private final Iterator<? extends F> files;
    private final int size;
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private @Nullable F framing;
    private @Nullable InputStream text;
    private byte[] rest = NOTHING;

    ChunkCutter(List<? extends F> files, int size) {
        this.files = files.iterator();
        this.size = size;
    }

    boolean hasNext() {
        return text != null || files.hasNext();
    }

    TextChunk<F> next() {
        boolean first = text == null;
        F current = first ? files.next() : requireNonNull(framing);
        framing = current;
        try {
            if (text == null) {
                text = current.file().open();
                text.skipNBytes(current.start().offset());
            }
            return cut(current, text, first);
        } catch (IOException e) {
            throw current.file().unreadable(e);
        }
    }

    @Override
    public void close() {
        InputStream closing = text;
        text = null;
        rest = NOTHING;
        try {
            if (closing != null) {
                closing.close();
            }
        } catch (IOException e) {
            throw requireNonNull(framing).file().unreadable(e);
        }
    }

    /** Takes back, from any thread, the bytes of a chunk that nobody uses any more, since fresh memory is slow. */
    void recycle(byte[] data) {
        if (data.length == size) {
            spare.add(data);
        }
    }

    private TextChunk<F> cut(F current, InputStream input, boolean first) throws IOException {
        byte[] data = rest;
        int length = rest.length;
        // Starting small keeps many tiny files from costing a whole chunk each.
        int capacity = Math.max(first ? size / 16 : size, length + Math.min(size, length) + 1);
        while (true) {
            data = grown(data, Math.min(capacity, current.longestRecord() + 2));
            length += input.readNBytes(data, length, data.length - length);
            if (length < data.length) {
                close();
                return new TextChunk<>(current, data, length, first, true, current.finish(data, length));
            }
            int boundary = length < size ? -1 : current.lastBoundary(data, length);
            if (boundary > 0) {
                rest = Arrays.copyOfRange(data, boundary, length);
                return new TextChunk<>(current, data, boundary, first, false, null);
            }
            if (length > current.longestRecord()) {
                close();
                // The blank lines above the record count towards its line.
                int blank = Math.max(0, Bytes.afterLastBreak(data, 0, Bytes.skipBlank(data, 0, length), length));
                return new TextChunk<>(current, Arrays.copyOf(data, blank), blank, first, true, current.tooLong());
            }
            // Going straight to the limit when it is near saves holding two huge arrays.
            capacity = 4L * length > current.longestRecord() ? Integer.MAX_VALUE : Math.max(size, 2 * length);
        }
    }

    private byte[] grown(byte[] data, int capacity) {
        byte[] larger = capacity == size && !spare.isEmpty() ? spare.remove() : new byte[capacity];
        System.arraycopy(data, 0, larger, 0, data.length);
        return larger;
    }
}
