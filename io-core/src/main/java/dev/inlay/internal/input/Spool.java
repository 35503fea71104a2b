package dev.inlay.internal.input;

import dev.inlay.error.StorageException;
import dev.inlay.internal.text.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A pipe that can be read again from its start. What has been read waits in a file that has no name. */
final class Spool implements AutoCloseable {
    private final InputStream pipe;
    private final Path folder;
    private final FileChannel file;
    private long size;
    private boolean ended;

    Spool(InputStream pipe, Path folder) throws IOException {
        this.pipe = pipe;
        this.folder = folder;
        // Where the system allows it, this option unlinks the file at once, so not even a kill leaves it behind.
        this.file = FileChannel.open(
                Files.createTempFile(folder, "inlay-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    InputStream open() {
        return new BlockStream() {
            private long position;

            @Override
            protected int readBlock(byte[] into, int offset, int length) throws IOException {
                int count = readAt(position, into, offset, length);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private synchronized int readAt(long position, byte[] into, int offset, int length) throws IOException {
        if (position < size) {
            return file.read(ByteBuffer.wrap(into, offset, length), position);
        }
        int count = ended ? -1 : pipe.read(into, offset, length);
        ended = count < 0;
        try {
            for (ByteBuffer block = ByteBuffer.wrap(into, offset, Math.max(0, count)); block.hasRemaining(); ) {
                size += file.write(block, size);
            }
        } catch (IOException e) {
            throw new StorageException("Piped input cannot be kept in " + folder + ": " + e.getMessage(), e);
        }
        return count;
    }
}
