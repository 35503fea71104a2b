package dev.inlay.internal.sql.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.InvalidInputException;
import dev.inlay.sql.Sql;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTemplateTest {
    private static String render(String sql, SqlDialect dialect, Object value) {
        return SqlTemplate.render(Sql.of(sql).with("v", value), dialect).text();
    }

    @Test
    void aValueNeverChangesTheTokensAroundIt() {
        Random random = new Random(1);
        List<String> pieces =
                List.of("'", "''", "\\", "\"", "`", ";", "--", "/*", "*/", "$$", "\n", "?", "{{ v }}", "$1", "a");
        for (int round = 0; round < 300; round++) {
            String value = random.ints(random.nextInt(6), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            for (SqlDialect dialect : SqlDialect.values()) {
                String sql = "SELECT '{{v}}', {{v}}, e'x{{ v }}', \"a\"";
                assertThat(SqlLexer.tokens(render(sql, dialect, value), dialect))
                        .as(value)
                        .hasSameSizeAs(SqlLexer.tokens(sql, dialect));
            }
        }
    }

    @Test
    void namesAreValidatedAndQuoted() {
        assertThat(render("FROM sales_{{ v | identifier }}.{{v|identifier}}", SqlDialect.TRINO, "null"))
                .isEqualTo("FROM \"sales_null\".\"null\"");
        assertThat(render("DROP TABLE a_{{ v | identifier }}", SqlDialect.HIVE, 1))
                .isEqualTo("DROP TABLE `a_1`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            FROM t_{{ v | identifier }} # is no identifier
            FROM t_{{ v }}              # must say so
            SELECT "{{ v }}"            # must say so
            SELECT $${{ v }}$$          # plain single quotes
            SELECT U&'{{ v }}'          # plain single quotes
            SELECT E'a' {{ v }}         # follows a string
            SELECT '{{ v | upper }}'    # no filter 'upper'
            SELECT 1; SELECT 2          # one at a time
            SELECT 1) UNION (SELECT 2   # never opened
            SELECT 'a                   # never closed
            SELECT ?                    # takes 1 parameters
            /* nothing */ ;             # no statement
            """)
    void refuses(String sql, String message) {
        assertThatThrownBy(() -> render(sql, SqlDialect.DUCKDB, "a b"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            /* alter */ SELECT 1                                  # TRINO
            CREATE OR REPLACE VIEW v AS SELECT 1                  # TRINO
            CREATE TABLE t WITH (format = 'ORC') AS SELECT 1      # TRINO
            CREATE TABLE t COMMENT 'x' AS SELECT 1                # TRINO
            CREATE TABLE t (a int COMMENT 'x') LOCATION 's3://b'  # HIVE
            CREATE EXTERNAL TABLE t (a int) STORED AS PARQUET     # HIVE
            ALTER TABLE t ADD PARTITION (k = 'a\\'b')             # HIVE
            """)
    void tellsAthenasDdlFromItsQueries(String sql, SqlDialect dialect) {
        assertThat(SqlTemplate.athenaDialect(sql)).isEqualTo(dialect);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT a FROM t ORDER BY a                          # true  # (SELECT a FROM t ORDER BY a OFFSET 0)
            (SELECT a FROM t order by offset DESC)              # true  # ((SELECT a FROM t order by offset DESC OFFSET 0))
            SELECT a FROM t ORDER BY a LIMIT 5                  # true  # (SELECT a FROM t ORDER BY a LIMIT 5)
            SELECT rank() OVER (ORDER BY (a)) FROM t ORDER BY 1 # true  # (SELECT rank() OVER (ORDER BY (a)) FROM t ORDER BY 1 OFFSET 0)
            SELECT rank() OVER (ORDER BY a), 'order by'         # false # (SELECT rank() OVER (ORDER BY a), 'order by')
            """)
    void findsAndKeepsAnOrder(String sql, boolean ordered, String subquery) {
        SqlStatement statement = new SqlStatement(sql, SqlDialect.TRINO);

        assertThat(statement.isOrdered()).isEqualTo(ordered);
        assertThat(statement.asOrderedSubquery()).isEqualTo(subquery);
    }
}
