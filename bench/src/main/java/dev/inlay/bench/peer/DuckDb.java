package dev.inlay.bench.peer;

import dev.inlay.batch.Row;
import dev.inlay.bench.data.Answer;
import dev.inlay.bench.data.Sample;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** DuckDB through JDBC, on every core, and never downloading an extension. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("jdbc_stream_results", "true");
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public static List<Object> run(String sql) {
        try (DuckDb database = new DuckDb()) {
            return database.firstRow(sql);
        }
    }

    public static String quote(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    /** A dataset as a table expression. */
    public static String dataset(Path folder) {
        return "read_parquet(" + quote(folder.resolve("**/*.parquet")) + ", hive_partitioning = true)";
    }

    /** Inlay keeps the rows in order, but DuckDB is faster when it need not. */
    public DuckDb unordered() {
        firstRow("SET preserve_insertion_order = false");
        return this;
    }

    public DuckDb load(Sample table) {
        firstRow("CREATE TABLE loaded AS FROM " + quote(table.file()));
        return this;
    }

    public void write(String source, List<String> keys, Path folder, String options) {
        firstRow("COPY (FROM " + source + ") TO " + quote(folder) + " (FORMAT parquet, "
                + (keys.isEmpty() ? "PER_THREAD_OUTPUT" : "PARTITION_BY (" + String.join(", ", keys) + ")") + options
                + ")");
    }

    public void append(String table, List<Row> rows) throws SQLException {
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender(table)) {
            for (Row row : rows) {
                appender.beginRow();
                for (Object value : row.values()) {
                    append(appender, value);
                }
                appender.endRow();
            }
        }
    }

    private static void append(DuckDBAppender appender, @Nullable Object value) throws SQLException {
        if (value instanceof Long number) {
            appender.append(number.longValue());
        } else if (value instanceof Double number) {
            appender.append(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            appender.append(flag.booleanValue());
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else if (value instanceof LocalDateTime time) {
            appender.append(time);
        } else {
            appender.append((String) value);
        }
    }

    /** Decodes every column of the rows without paying for JDBC, by taking each one's maximum. */
    public Answer decode(String rows, String summed) {
        List<Object> row =
                firstRow("SELECT count(*), coalesce(sum(" + summed + "), 0)::BIGINT, max(COLUMNS(*)) FROM " + rows);
        return new Answer((Long) row.get(0), (Long) row.get(1));
    }

    /** Equal for the same rows in any order. */
    public Answer fingerprint(String rows) {
        List<Object> row = firstRow("SELECT count(*), sum(hash(*COLUMNS(*)) >> 32)::BIGINT FROM " + rows);
        return new Answer((Long) row.get(0), (Long) row.get(1));
    }

    /** Fetches every value through JDBC, and adds up the first column. */
    public Answer objects(String sql, Consumer<Object> sink) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            int columns = results.getMetaData().getColumnCount();
            long rows = 0;
            long sum = 0;
            for (; results.next(); rows++) {
                sum += results.getLong(1);
                for (int column = 2; column <= columns; column++) {
                    sink.accept(results.getObject(column));
                }
            }
            return new Answer(rows, sum);
        }
    }

    public List<Object> firstRow(String sql) {
        try (Statement statement = connection.createStatement()) {
            List<Object> row = new ArrayList<>();
            ResultSet results = statement.execute(sql) ? statement.getResultSet() : null;
            if (results != null && results.next()) {
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    row.add(results.getObject(column));
                }
            }
            return row;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
