package dev.inlay.internal.sql;

import dev.inlay.sql.QueryStatistics;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds up the engine's queries for one job. Thread-safe. */
public final class CostMeter {
    /** The statistics of no query. */
    public static final QueryStatistics NONE = new QueryStatistics(Optional.empty(), 0, Duration.ZERO, 0, false);

    private static final double TERABYTE = 1L << 40;

    private final long start = System.nanoTime();
    private final Map<Optional<String>, QueryStatistics> queries = new LinkedHashMap<>();
    private long end = start;

    CostMeter() {}

    public static double dollars(long bytes, double pricePerTerabyte) {
        return bytes / TERABYTE * pricePerTerabyte;
    }

    /** The sum, under the last one's id. */
    public static QueryStatistics sum(Stream<QueryStatistics> queries) {
        return queries.reduce(
                NONE,
                (earlier, later) -> new QueryStatistics(
                        later.queryId(),
                        earlier.bytesScanned() + later.bytesScanned(),
                        earlier.time().plus(later.time()),
                        earlier.dollars() + later.dollars(),
                        later.reused()));
    }

    /** Returns the bytes of all queries so far. */
    synchronized long report(Optional<String> queryId, long bytes, double dollars, boolean reused) {
        queries.put(queryId, new QueryStatistics(queryId, bytes, Duration.ZERO, dollars, reused));
        tick();
        return statistics().bytesScanned();
    }

    /** Notes that the engine was at work until now. */
    synchronized void tick() {
        end = System.nanoTime();
    }

    synchronized QueryStatistics statistics() {
        QueryStatistics time = new QueryStatistics(Optional.empty(), 0, Duration.ofNanos(end - start), 0, false);
        return sum(Stream.concat(Stream.of(time), queries.values().stream()));
    }
}
