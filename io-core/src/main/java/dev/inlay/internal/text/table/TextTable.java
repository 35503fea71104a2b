package dev.inlay.internal.text.table;

import dev.inlay.internal.text.chunk.Framing;
import dev.inlay.schema.Schema;
import java.util.List;

/** How one text file divides into records and cells. Immutable. */
public interface TextTable extends Framing {
    /** The most bytes in one record, and so in one field. */
    int LONGEST_RECORD = 16 << 20;

    String TOO_LONG =
            "This row is over the limit of " + (LONGEST_RECORD >> 20) + " MiB. Look for a quote that is never closed.";

    /** The columns' names, which differ in more than letter case; none if the file is empty. */
    List<String> names();

    /** The types that the file's description gives its columns. */
    default Schema declared() {
        return Schema.of();
    }

    /** Whether the header left this column's name blank, so that it is no column unless it holds a value. */
    default boolean isUnnamed(int column) {
        return false;
    }

    /** Whether files of this kind usually come from places where a comma is the decimal mark. */
    default boolean suggestsDecimalComma() {
        return false;
    }

    @Override
    default int longestRecord() {
        return LONGEST_RECORD;
    }

    @Override
    default String tooLong() {
        return TOO_LONG;
    }

    /** Splits whole records. It may overwrite the bytes of a record with that record's values. */
    void split(byte[] data, int length, CellGrid cells);
}
