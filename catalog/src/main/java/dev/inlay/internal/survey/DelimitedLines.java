package dev.inlay.internal.survey;

import dev.inlay.error.InvalidInputException;
import dev.inlay.format.Compression;
import dev.inlay.internal.catalog.KeyLiterals;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.serde.LazySimpleFormat;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.schema.Field;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the lines of delimited files have in common: their header, whether they use quotes, and the types their values fit. */
final class DelimitedLines {
    private static final Schema LINE = Schema.parse("line:string");
    private static final FileFormat LINES =
            new LazySimpleFormat(LINE, Map.of("serialization.last.column.takes.rest", "true"), Compression.NONE);
    private static final List<Type> TYPES = List.of(Type.BIGINT, Type.DOUBLE, Type.DATE, Type.BOOLEAN);
    /** Up to 15 digits, which a double keeps. */
    private static final Pattern DECIMAL = Pattern.compile("-?(?=.{1,15}$)(0|[1-9]\\d*)(\\.\\d+)?");

    private static final Pattern ESCAPE = Pattern.compile("\\\\[^N]");

    private final Location file;
    private final char separator;
    private final boolean escaped;
    private final List<List<Type>> fitting = new ArrayList<>();
    private final BitSet hasValues = new BitSet();
    private List<String> header = List.of();
    private boolean quoted;
    private boolean backslashes;
    private long lines;

    private DelimitedLines(Location file, char separator, boolean escaped) {
        this.file = file;
        this.separator = separator;
        this.escaped = escaped;
    }

    /** {@code escaped} is for Inlay's own files, where a backslash protects the next character and quotes are plain text. */
    static DelimitedLines of(Site site, FileEntry file, char separator, boolean escaped) {
        DelimitedLines lines = new DelimitedLines(file.location(), separator, escaped);
        TextColumns.read(site, LINES, file, LINE, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                lines.add(Objects.toString(batch.column(0).get(row), "\\N"));
            }
        });
        return lines;
    }

    DelimitedLines merge(DelimitedLines other) {
        if (!header.equals(other.header)) {
            throw new InvalidInputException(
                    "The header of " + other.file + " is " + other.header + ", but that of " + file + " is " + header
                            + ", and a table finds text columns by position. Write the files to a table instead, which matches them by name.");
        }
        for (int column = 0; column < fitting.size(); column++) {
            fitting.get(column).retainAll(other.fitting.get(column));
        }
        hasValues.or(other.hasValues);
        quoted |= other.quoted;
        backslashes |= other.backslashes;
        return this;
    }

    boolean isQuoted() {
        return quoted;
    }

    /** OpenCSVSerde fails on an empty number and reads no dates as text, so quoted files hold strings. */
    Schema columns() {
        if (quoted && backslashes) {
            throw refused("and the files beside it hold both quotes and backslashes");
        }
        return Schema.of(IntStream.range(0, header.size())
                .mapToObj(column -> new Field(
                        header.get(column),
                        quoted || !hasValues.get(column)
                                ? Type.STRING
                                : fitting.get(column).stream().findFirst().orElse(Type.STRING)))
                .toList());
    }

    private void add(String line) {
        backslashes |= line.indexOf('\\') >= 0;
        List<String> cells = cells(escaped ? ESCAPE.matcher(line).replaceAll("_") : line);
        if (lines++ == 0) {
            if (cells.stream().anyMatch(cell -> cell.isEmpty() || TYPES.stream().anyMatch(type -> fits(type, cell)))) {
                throw refused("does not start with a header");
            }
            header = cells;
            cells.forEach(cell -> fitting.add(new ArrayList<>(TYPES)));
        } else if (cells.size() != header.size()) {
            throw refused(
                    "has " + cells.size() + " fields in line " + lines + ", but " + header.size() + " in its header");
        } else {
            for (int column = 0; column < cells.size(); column++) {
                String cell = cells.get(column);
                if (!cell.isEmpty() && !cell.equals("\\N")) {
                    hasValues.set(column);
                    fitting.get(column).removeIf(type -> !fits(type, cell));
                }
            }
        }
    }

    private List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean inQuotes = false;
        for (int index = 0; index < line.length(); index++) {
            char character = line.charAt(index);
            if (character == '"' && !escaped) {
                quoted = true;
                inQuotes = !inQuotes;
            } else if (character == separator && !inQuotes) {
                cells.add(cell.toString());
                cell.setLength(0);
            } else {
                cell.append(character);
            }
        }
        if (inQuotes) {
            throw refused("has a quote that line " + (lines + 1) + " does not close");
        }
        cells.add(cell.toString());
        return cells;
    }

    private static boolean fits(Type type, String cell) {
        return type.equals(Type.DOUBLE) ? DECIMAL.matcher(cell).matches() : KeyLiterals.printsBack(type, cell);
    }

    private InvalidInputException refused(String reason) {
        return new InvalidInputException(
                file + " " + reason + ", so Athena would misread it. Write the files to a Parquet table instead.");
    }
}
