package dev.inlay.internal.parquet.write;

import dev.inlay.internal.batch.Ordering;
import dev.inlay.internal.batch.RawBits;
import dev.inlay.internal.bytes.Words;
import java.util.List;
import org.apache.parquet.format.Type;

/**
 * One column as Parquet stores it.
 *
 * @param route the position of the top-level column, then of the child at each level; a map's keys are 0, its values 1
 * @param type the type of the values
 * @param definition the definition level of a value that is present
 * @param repetition the number of lists and maps above it
 */
record LeafColumn(
        List<String> path,
        List<Integer> route,
        dev.inlay.schema.Type type,
        Type physical,
        int definition,
        int repetition) {

    boolean isBytes() {
        return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
    }

    boolean isFloating() {
        return physical == Type.FLOAT || physical == Type.DOUBLE;
    }

    /** Orders two bounds, which are in the plain encoding. */
    int compare(byte[] left, byte[] right) {
        if (isBytes()) {
            return Ordering.compareBytes(type, left, 0, left.length, right, 0, right.length);
        }
        boolean isFloat = physical == Type.FLOAT;
        return isFloating()
                ? Double.compare(RawBits.toDouble(bits(left), isFloat), RawBits.toDouble(bits(right), isFloat))
                : Long.compare(bits(left), bits(right));
    }

    private static long bits(byte[] bound) {
        return switch (bound.length) {
            case Long.BYTES -> Words.getLong(bound, 0);
            case Integer.BYTES -> Words.getInt(bound, 0);
            default -> bound[0];
        };
    }
}
