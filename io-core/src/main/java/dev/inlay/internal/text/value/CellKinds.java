package dev.inlay.internal.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.schema.Names;
import dev.inlay.schema.Type;
import java.util.Set;

/** Tells values from labels, for those who look for a file's header. */
public final class CellKinds {
    private static final Set<String> PLACEHOLDERS =
            Set.of("na", "n/a", "#n/a", "nan", "null", "none", "unknown", "missing", "\\n", "-", "?", ".");

    private CellKinds() {}

    /** Whether it often stands where a value is missing. */
    public static boolean isPlaceholder(String cell) {
        return PLACEHOLDERS.contains(Names.fold(cell));
    }

    public static boolean isMoment(Type type) {
        return type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP;
    }

    public static boolean isValue(String cell) {
        return isNumber(cell) || isDate(cell);
    }

    public static boolean isNumber(String cell) {
        return reads(cell, Spelling.DECIMAL_POINT.scanner(true)) || reads(cell, Spelling.DECIMAL_COMMA.scanner(true));
    }

    public static boolean isDate(String cell) {
        return reads(cell, Spelling.DAY_FIRST.scanner(false)) || reads(cell, Spelling.MONTH_FIRST.scanner(false));
    }

    private static boolean reads(String cell, CellScanner scanner) {
        byte[] text = cell.strip().getBytes(UTF_8);
        return text.length > 0 && scanner.scan(text, 0, text.length) && !Traits.any(scanner.traits, Traits.NOT_FINITE);
    }
}
