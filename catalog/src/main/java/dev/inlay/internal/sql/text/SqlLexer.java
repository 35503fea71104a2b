package dev.inlay.internal.sql.text;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.sql.text.SqlToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL where its engine would. */
final class SqlLexer {
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");

    private final String text;
    private final SqlDialect dialect;
    private final List<SqlToken> tokens = new ArrayList<>();
    private int position;

    private SqlLexer(String text, SqlDialect dialect) {
        this.text = text;
        this.dialect = dialect;
    }

    static List<SqlToken> tokens(String text, SqlDialect dialect) {
        return new SqlLexer(text, dialect).read(token -> false);
    }

    /** The tokens up to the first that passes a test, which can be read before the dialect is certain. */
    static List<SqlToken> until(String text, SqlDialect dialect, Predicate<SqlToken> last) {
        return new SqlLexer(text, dialect).read(last);
    }

    static InvalidInputException error(String text, int position, String problem) {
        long line = 1
                + text.chars()
                        .limit(position)
                        .filter(character -> character == '\n')
                        .count();
        return new InvalidInputException("In line " + line + " of the SQL: " + problem);
    }

    private List<SqlToken> read(Predicate<SqlToken> last) {
        int depth = 0;
        while ((tokens.isEmpty() || !last.test(tokens.get(tokens.size() - 1))) && skipBlanks()) {
            int start = position;
            Kind kind = token();
            depth -= text.charAt(start) == ')' ? 1 : 0;
            tokens.add(new SqlToken(kind, text.substring(start, position), start, depth));
            depth += text.charAt(start) == '(' ? 1 : 0;
        }
        return tokens;
    }

    private Kind token() {
        char first = text.charAt(position);
        if (first == '\'' || (first == '"' && dialect == SqlDialect.HIVE)) {
            return quoted(stringKind());
        } else if (first == '"' || first == '`') {
            return quoted(Kind.QUOTED_NAME);
        } else if (first == '$' && dialect == SqlDialect.DUCKDB && dollarQuoted()) {
            return Kind.SEALED_STRING;
        } else if (word()) {
            return Kind.WORD;
        }
        position++;
        return Kind.SYMBOL;
    }

    private Kind stringKind() {
        if (dialect == SqlDialect.HIVE) {
            return Kind.ESCAPED_STRING;
        }
        if (position >= 2 && text.regionMatches(true, position - 2, "u&", 0, 2)) {
            return Kind.SEALED_STRING;
        }
        if (dialect == SqlDialect.DUCKDB && !tokens.isEmpty()) {
            // A string on the next line continues the one before it, in the same syntax.
            SqlToken previous = tokens.get(tokens.size() - 1);
            if (previous.kind() == Kind.ESCAPED_STRING || (previous.end() == position && previous.is("e"))) {
                return Kind.ESCAPED_STRING;
            }
        }
        return Kind.STRING;
    }

    private Kind quoted(Kind kind) {
        int start = position;
        char quote = text.charAt(position++);
        while (position < text.length()) {
            char character = text.charAt(position++);
            boolean doubled = character == quote && position < text.length() && text.charAt(position) == quote;
            if (doubled || (character == '\\' && kind == Kind.ESCAPED_STRING)) {
                position++;
            } else if (character == quote) {
                return kind;
            }
        }
        throw error(text, start, "the quote " + quote + " is never closed.");
    }

    private boolean dollarQuoted() {
        Matcher opening = DOLLAR_QUOTE.matcher(text).region(position, text.length());
        if (!opening.lookingAt()) {
            return false;
        }
        int closing = text.indexOf(opening.group(), opening.end());
        if (closing < 0) {
            throw error(text, position, "the quote " + opening.group() + " is never closed.");
        }
        position = closing + opening.group().length();
        return true;
    }

    private boolean word() {
        int start = position;
        while (position < text.length()) {
            char character = text.charAt(position);
            if (Character.isLetterOrDigit(character) || character == '_' || (character == '$' && position > start)) {
                position++;
                continue;
            }
            Matcher variable = Variables.PATTERN.matcher(text).region(position, text.length());
            if (!variable.lookingAt()) {
                break;
            }
            position = variable.end();
        }
        return position > start;
    }

    /** Passes white space and comments; false at the end. */
    private boolean skipBlanks() {
        while (position < text.length()) {
            if (text.startsWith("--", position)) {
                while (position < text.length() && "\r\n".indexOf(text.charAt(position)) < 0) {
                    position++;
                }
            } else if (text.startsWith("/*", position)) {
                skipBlockComment();
            } else if (Character.isWhitespace(text.charAt(position))) {
                position++;
            } else {
                return true;
            }
        }
        return false;
    }

    private void skipBlockComment() {
        int start = position;
        position += 2;
        for (int open = 1; open > 0; ) {
            if (position >= text.length()) {
                throw error(text, start, "the comment is never closed.");
            }
            int change = text.startsWith("*/", position)
                    ? -1
                    : dialect == SqlDialect.DUCKDB && text.startsWith("/*", position) ? 1 : 0;
            open += change;
            position += change == 0 ? 1 : 2;
        }
    }
}
