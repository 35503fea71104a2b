package dev.inlay.internal.delimited;

import dev.inlay.internal.text.Bytes;

/**
 * How a file separates its fields.
 *
 * @param quotes whether a field may stand in quotes
 * @param spaced whether white space after a delimiter belongs to it
 */
record CsvDialect(byte delimiter, boolean quotes, boolean spaced) {
    static final byte QUOTE = '"';

    /** Hive's own text files, which have no header and no quoting, and write null as {@code \N}. */
    static final byte HIVE = 1;

    CsvDialect {
        quotes &= delimiter != HIVE;
    }

    boolean isHive() {
        return delimiter == HIVE;
    }

    /** The end of the last whole record in bytes that start at a record and go on after {@code length}; or -1. */
    int lastBoundary(byte[] data, int length) {
        // The last stretch outside quotes that holds a line break.
        int from = 0;
        int to = 0;
        for (int position = 0; position >= 0 && position < length; ) {
            int quote = quotes ? Bytes.find(data, position, length, QUOTE) : length;
            if (Bytes.findBreak(data, position, quote) < Math.min(quote, length - 1)) {
                from = position;
                to = quote;
            }
            position = quote == length || !opens(data, quote) ? quote + 1 : afterClosing(data, quote, length);
        }
        return Bytes.afterLastBreak(data, from, to, length);
    }

    /** Whether a quote that lies outside quoted fields starts one, rather than being text as in {@code 5" nail}. */
    boolean opens(byte[] data, int quote) {
        int start = quote;
        while (start > 0 && isPadding(data[start - 1])) {
            start--;
        }
        return start == 0 || endsField(data[start - 1]);
    }

    boolean endsField(byte value) {
        return value == delimiter || Bytes.isBreak(value);
    }

    boolean isPadding(byte value) {
        return spaced && value > 1 && value <= ' ' && !endsField(value);
    }

    /** The position after the quote that closes a field, or -1. */
    static int afterClosing(byte[] data, int opening, int length) {
        int quote = Bytes.find(data, opening + 1, length, QUOTE);
        while (quote + 1 < length && data[quote + 1] == QUOTE) {
            quote = Bytes.find(data, quote + 2, length, QUOTE);
        }
        return quote == length ? -1 : quote + 1;
    }

    /** The delimiter as a message shows it. */
    @Override
    public String toString() {
        return delimiter == '\t' ? "a tab" : isHive() ? "\\001" : "'" + (char) delimiter + "'";
    }
}
