package dev.inlay.internal.parquet.write;

import dev.inlay.internal.format.StoredField;
import dev.inlay.internal.model.batch.Ordering;
import dev.inlay.internal.model.batch.RawBits;
import dev.inlay.internal.model.batch.Values;
import dev.inlay.internal.model.bytes.Words;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * One column as Parquet stores it.
 *
 * @param route the position of the top-level column, then of the child at each level; a map's keys are 0, its values 1
 * @param optional whether each step of the route may be null
 * @param type the type of the values
 * @param definition the definition level of a value that is present
 * @param repetition the number of lists and maps above it
 * @param prefixed whether each value arrives with its length in front, in four bytes
 */
record LeafColumn(
        List<String> path,
        List<Integer> route,
        List<Boolean> optional,
        dev.inlay.schema.Type type,
        SchemaElement element,
        StoredField stored,
        int definition,
        int repetition,
        boolean prefixed) {

    LeafColumn asPrefixed() {
        return new LeafColumn(path, route, optional, type, element, stored, definition, repetition, true);
    }

    /** The position of the top-level column. */
    int column() {
        return route.get(0);
    }

    Type physical() {
        return element.type;
    }

    boolean isUnsigned() {
        return element.logicalType != null
                && element.logicalType.isSetINTEGER()
                && !element.logicalType.getINTEGER().isSigned;
    }

    /** Whether the stored values sort as the encoder compares them. */
    boolean hasBounds() {
        return switch (type.kind()) {
            // A long bound is cut, which would leave a value of fixed length invalid.
            case BINARY ->
                !element.isSetLogicalType()
                        && !element.isSetConverted_type()
                        && element.type_length <= Values.FIXED_BYTES;
            case FLOAT, TIMESTAMP -> !isBytes();
            default -> true;
        };
    }

    boolean isBytes() {
        return physical() == Type.BYTE_ARRAY || physical() == Type.FIXED_LEN_BYTE_ARRAY || physical() == Type.INT96;
    }

    boolean isFloating() {
        return physical() == Type.FLOAT || physical() == Type.DOUBLE;
    }

    /** Orders two bounds, which are in the plain encoding. */
    int compare(byte[] left, byte[] right) {
        if (isBytes()) {
            return Ordering.compareBytes(type, left, 0, left.length, right, 0, right.length);
        }
        if (isUnsigned()) {
            return Long.compareUnsigned(bits(left), bits(right));
        }
        boolean isFloat = physical() == Type.FLOAT;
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
