package dev.inlay.internal.text.chunk;

import dev.inlay.internal.text.Bytes;
import dev.inlay.internal.text.TextFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The first bytes of a text file, after the lines that the user skips. */
public final class FileHead {
    private final Position start;
    private final byte[] data;
    private final boolean whole;

    private FileHead(Position start, byte[] data, boolean whole) {
        this.start = start;
        this.data = data;
        this.whole = whole;
    }

    public static FileHead read(TextFile file, int skippedLines, int size) {
        try (InputStream text = new BufferedInputStream(file.open())) {
            long offset = 0;
            for (int line = 0; line < skippedLines; ) {
                int value = text.read();
                if (value < 0) {
                    break;
                }
                offset++;
                if (value == '\n' || (value == '\r' && peek(text) != '\n')) {
                    line++;
                }
            }
            return new FileHead(new Position(offset, skippedLines + 1L), text.readNBytes(size), peek(text) < 0);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The bytes, which nobody may change. */
    public byte[] data() {
        return data;
    }

    /** Whether the file ends with them. */
    public boolean isWhole() {
        return whole;
    }

    /** Where in the file one of the bytes lies. */
    public Position position(int index) {
        return new Position(start.offset + index, start.line + Bytes.countBreaks(data, 0, index));
    }

    private static int peek(InputStream text) throws IOException {
        text.mark(1);
        int value = text.read();
        text.reset();
        return value;
    }

    /** A place in a file's UTF-8 text; lines count from 1. */
    public record Position(long offset, long line) {}
}
