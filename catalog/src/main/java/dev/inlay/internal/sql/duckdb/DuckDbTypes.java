package dev.inlay.internal.sql.duckdb;

import static dev.inlay.internal.sql.text.SqlDialect.DUCKDB;

import dev.inlay.schema.Type;
import java.util.stream.Collectors;

/** Inlay's types in DuckDB's spelling. */
final class DuckDbTypes {
    private DuckDbTypes() {}

    static String cast(String expression, Type type) {
        return "CAST(" + expression + " AS " + name(type) + ")";
    }

    static String name(Type type) {
        if (type instanceof Type.Array array) {
            return name(array.element()) + "[]";
        } else if (type instanceof Type.Map map) {
            return "MAP(" + name(map.key()) + ", " + name(map.value()) + ")";
        } else if (type instanceof Type.Struct struct) {
            return struct.schema().fields().stream()
                    .map(field -> DUCKDB.name(field.name()) + " " + name(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        } else if (type instanceof Type.Timestamp timestamp) {
            return timestamp.zoned()
                    ? "TIMESTAMPTZ"
                    : timestamp.precision() == Type.Precision.NANOS ? "TIMESTAMP_NS" : "TIMESTAMP";
        } else if (type instanceof Type.Time time) {
            return time.precision() == Type.Precision.NANOS ? "TIME_NS" : "TIME";
        }
        return type.toString();
    }
}
