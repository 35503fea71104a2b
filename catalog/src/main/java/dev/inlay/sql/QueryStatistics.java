package dev.inlay.sql;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * What a query took. {@code toString} gives it as one line.
 *
 * @param queryId the engine's id for it; empty on DuckDB, and if nothing ran
 * @param time from its start until the engine finished
 * @param dollars an estimate, from the bytes and the price
 * @param reused whether Athena answered with an earlier result
 */
public record QueryStatistics(
        Optional<String> queryId, long bytesScanned, Duration time, double dollars, boolean reused) {
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d bytes scanned in %.2f s, about $%.4f%s",
                bytesScanned,
                time.toMillis() / 1000.0,
                dollars,
                reused ? " (reused)" : "");
    }
}
