package dev.inlay.internal.catalog;

import dev.inlay.batch.ArrayColumn;
import dev.inlay.batch.Batch;
import dev.inlay.batch.BytesColumn;
import dev.inlay.batch.Column;
import dev.inlay.batch.MapColumn;
import dev.inlay.batch.StructColumn;
import dev.inlay.error.InvalidInputException;
import dev.inlay.format.Compression;
import dev.inlay.format.Format;
import dev.inlay.internal.batch.ValueText;
import dev.inlay.internal.format.DataFile;
import dev.inlay.internal.format.EncoderOptions;
import dev.inlay.internal.format.FileEncoder;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A table's format, refusing text that is too long for its {@code varchar(n)} and {@code char(n)} columns. Inlay treats
 * those as strings, but a query would silently cut such a value.
 *
 * @param limits for each limited column, the limit of every string in its type, in the order they are spelled
 */
public record LengthLimits(FileFormat inner, Map<String, List<Integer>> limits) implements FileFormat {
    private static final Pattern TEXT_TYPE = Pattern.compile(
            "(?:^|[<,:])\\s*(?:string|(?:var)?char(?:\\s*\\(\\s*(\\d{1,9})\\s*\\))?)\\s*(?=[,>]|$)",
            Pattern.CASE_INSENSITIVE);

    static FileFormat enforcing(TableEntry table, FileFormat format) {
        Map<String, List<Integer>> limits = new HashMap<>();
        table.columns().forEach(column -> limits.put(column.name(), limits(column)));
        limits.values().removeIf(each -> each.stream().allMatch(limit -> limit == Integer.MAX_VALUE));
        return limits.isEmpty() ? format : new LengthLimits(format, limits);
    }

    public static void check(ColumnEntry column, String value) {
        limits(column).forEach(limit -> check(column.name(), value, limit));
    }

    @Override
    public Format format() {
        return inner.format();
    }

    @Override
    public Compression compression() {
        return inner.compression();
    }

    @Override
    public String extension() {
        return inner.extension();
    }

    @Override
    public boolean isPositional() {
        return inner.isPositional();
    }

    @Override
    public DataFile open(Storage storage, FileEntry file) {
        return inner.open(storage, file);
    }

    @Override
    public FileEncoder create(OutputStream output, Schema schema, EncoderOptions options) {
        FileEncoder encoder = inner.create(output, schema, options);
        return new FileEncoder() {
            @Override
            public void write(List<Batch> rows) {
                rows.forEach(batch -> limits.forEach((name, each) -> check(name, batch.column(name), each.iterator())));
                encoder.write(rows);
            }

            @Override
            public void finish() {
                encoder.finish();
            }
        };
    }

    private static List<Integer> limits(ColumnEntry column) {
        return TEXT_TYPE
                .matcher(column.type())
                .results()
                .map(type -> type.group(1) == null ? Integer.MAX_VALUE : Integer.parseInt(type.group(1)))
                .toList();
    }

    private static void check(String name, Column column, Iterator<Integer> limits) {
        if (column instanceof ArrayColumn array) {
            check(name, array.elements(), limits);
        } else if (column instanceof MapColumn map) {
            check(name, map.keys(), limits);
            check(name, map.values(), limits);
        } else if (column instanceof StructColumn struct) {
            struct.fields().columns().forEach(field -> check(name, field, limits));
        } else if (column instanceof BytesColumn text && text.type().equals(Type.STRING) && limits.hasNext()) {
            int limit = limits.next();
            for (int row = 0; row < text.size(); row++) {
                if (!text.isNull(row) && text.end(row) - text.start(row) > limit) {
                    check(name, text.entries().string(text.entry(row)), limit);
                }
            }
        }
    }

    private static void check(String name, String value, int limit) {
        if (value.codePointCount(0, value.length()) > limit) {
            throw new InvalidInputException("The column '" + name + "' holds at most " + limit
                    + " characters, so queries would cut " + ValueText.describe(value)
                    + ". Shorten the value, or make the column a string.");
        }
    }
}
