package dev.inlay.internal.sql.athena;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.error.StorageException;
import dev.inlay.internal.batch.BytesBuilder;
import dev.inlay.internal.batch.StructBuilder;
import dev.inlay.internal.storage.Location;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a result CSV, as text. Athena quotes every value, so only a cell with nothing at all in it is null.
 * Univocity would drop a NUL inside quotes.
 */
final class ResultCsv implements BatchReader {
    private static final int BUFFER_BYTES = 256 << 10;

    private final InputStream input;
    private final Location file;
    private final Type.Struct type;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private byte[] cell = new byte[256];
    private int position;
    private int limit;
    private boolean pastHeader;

    ResultCsv(InputStream input, Location file, Schema columns) {
        this.input = input;
        this.file = file;
        this.type = new Type.Struct(TypedReader.asText(columns));
    }

    @Override
    public Schema schema() {
        return type.schema();
    }

    @Override
    public @Nullable Batch next() {
        if (!pastHeader && hasMore()) {
            addRow(new StructBuilder(type, 1));
            pastHeader = true;
        }
        StructBuilder rows = new StructBuilder(type, 1_024);
        while (!rows.isFull() && hasMore()) {
            addRow(rows);
        }
        return rows.size() == 0 ? null : rows.buildBatch();
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void addRow(StructBuilder rows) {
        int last = type.schema().size() - 1;
        for (int column = 0; column <= last; column++) {
            int next = read();
            if (next == '"') {
                next = addQuoted((BytesBuilder) rows.field(column));
            } else {
                rows.field(column).addNull();
            }
            if (column < last ? next != ',' : next != '\n' && next != -1) {
                throw malformed();
            }
        }
        rows.endRow();
    }

    /** Returns the byte after the closing quote. */
    private int addQuoted(BytesBuilder column) {
        for (int length = 0; ; ) {
            int next = read();
            if (next == -1) {
                throw malformed();
            }
            if (next == '"') {
                next = read();
                if (next != '"') {
                    column.addBytes(cell, 0, length);
                    return next;
                }
            }
            if (length == cell.length) {
                cell = Arrays.copyOf(cell, 2 * length);
            }
            cell[length++] = (byte) next;
        }
    }

    private int read() {
        return hasMore() ? buffer[position++] & 0xFF : -1;
    }

    private boolean hasMore() {
        if (position == limit) {
            try {
                limit = input.readNBytes(buffer, 0, buffer.length);
                position = 0;
            } catch (IOException e) {
                throw unreadable(e);
            }
        }
        return position < limit;
    }

    private StorageException unreadable(IOException cause) {
        return new StorageException("Cannot read " + file + ": " + cause.getMessage(), cause);
    }

    private StorageException malformed() {
        return new StorageException(file + " is not a CSV as Athena writes it. Use the route 'pages'.");
    }
}
