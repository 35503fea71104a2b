package dev.inlay.internal.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.error.StorageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output. */
final class DataOutput extends OutputStream {
    private final OutputStream stream;
    private final Terminal.Kind kind;
    private final Progress progress;
    private final ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();

    DataOutput(OutputStream stream, Terminal.Kind kind, Progress progress) {
        this.stream = stream;
        this.kind = kind;
        this.progress = progress;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {

        if (kind != Terminal.Kind.FILE) {
            // A pipe may well end on the same screen.
            progress.stop();
        }
        if (kind != Terminal.Kind.SCREEN) {
            send(bytes, offset, length);
            return;
        }
        // Whole lines hold whole characters.
        int end = offset + length;
        while (end > offset && bytes[end - 1] != '\n') {
            end--;
        }
        if (end > offset) {
            unfinishedLine.write(bytes, offset, end - offset);
            flush();
        }
        unfinishedLine.write(bytes, end, offset + length - end);
    }

    @Override
    public void flush() {
        if (unfinishedLine.size() > 0) {
            byte[] safe = SafeText.lines(unfinishedLine.toString(UTF_8)).getBytes(UTF_8);
            unfinishedLine.reset();
            send(safe, 0, safe.length);
        }
    }

    private void send(byte[] bytes, int offset, int length) {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            // A pipe also fails while its reader still waits, as when it is full and does not block.
            throw String.valueOf(e.getMessage()).contains("pipe")
                    ? new ClosedPipe()
                    : new StorageException("Standard output cannot be written: " + e.getMessage() + ".", e);
        }
    }
}
