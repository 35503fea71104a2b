package dev.inlay.internal.text;

import java.io.IOException;
import java.io.InputStream;

/** A stream that needs only to say how a block is read. */
public abstract class BlockStream extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. */
    protected abstract int readBlock(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : readBlock(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readBlock(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
