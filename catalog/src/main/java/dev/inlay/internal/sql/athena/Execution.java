package dev.inlay.internal.sql.athena;

import dev.inlay.internal.sql.CostMeter;
import dev.inlay.internal.sql.Job;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.athena.model.EncryptionOption;
import software.amazon.awssdk.services.athena.model.QueryExecution;
import software.amazon.awssdk.services.athena.model.QueryExecutionState;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatistics;
import software.amazon.awssdk.services.athena.model.QueryExecutionStatus;
import software.amazon.awssdk.services.athena.model.ResultConfiguration;
import software.amazon.awssdk.services.athena.model.ResultReuseInformation;
import software.amazon.awssdk.services.athena.model.StatementType;

/** What Athena last said about one of its queries. */
record Execution(QueryExecution described) {
    private static final long MEGABYTE = 1 << 20;
    private static final long LEAST_MEGABYTES = 10;
    private static final double USUAL_PRICE = 5;

    String id() {
        return described.queryExecutionId();
    }

    QueryExecutionState state() {
        return described.status().state();
    }

    boolean isDml() {
        return described.statementType() == StatementType.DML;
    }

    boolean hasEnded() {
        return state() == QueryExecutionState.SUCCEEDED
                || state() == QueryExecutionState.FAILED
                || state() == QueryExecutionState.CANCELLED;
    }

    /** The result file; none where Athena manages results itself. */
    Optional<Location> output() {
        return Optional.ofNullable(described.resultConfiguration())
                .map(ResultConfiguration::outputLocation)
                .filter(text -> !text.isEmpty())
                .map(Location::parse);
    }

    /** Whether its files are ciphertext to all but Athena and S3's encryption client. */
    boolean isEncryptedByClient() {
        return Optional.ofNullable(described.resultConfiguration())
                .map(ResultConfiguration::encryptionConfiguration)
                .filter(how -> how.encryptionOption() == EncryptionOption.CSE_KMS)
                .isPresent();
    }

    Optional<Location> manifest() {
        return statistics()
                .map(QueryExecutionStatistics::dataManifestLocation)
                .filter(text -> !text.isEmpty())
                .map(Location::parse);
    }

    /** The folder of the results. A CTAS names its table's folder, {@code tables/<id>}, as its output. */
    Optional<Location> folder() {
        return output().map(
                        file -> file.name().equals(id()) && file.parent().name().equals("tables")
                                ? file.parent().parent()
                                : file.parent());
    }

    /** The files that Athena may have written about this query. Each has its id in its name. */
    List<Location> files() {
        return Stream.concat(
                        folder().stream()
                                .flatMap(folder -> Stream.of("", "tables/")
                                        .flatMap(inner -> Stream.of(
                                                        ".csv", ".csv.metadata", ".metadata", "-manifest.csv")
                                                .map(ending -> folder.resolve(inner + id() + ending)))),
                        manifest().stream())
                .distinct()
                .toList();
    }

    /** Athena bills whole megabytes, and at least ten; but nothing for DDL, a failure or a reused result. */
    void report(Job job) {
        long bytes =
                statistics().map(QueryExecutionStatistics::dataScannedInBytes).orElse(0L);
        boolean reused = statistics()
                .map(QueryExecutionStatistics::resultReuseInformation)
                .map(ResultReuseInformation::reusedPreviousResult)
                .orElse(false);
        boolean free = reused || state() == QueryExecutionState.FAILED || (bytes == 0 && !isDml());
        long billed = free ? 0 : Math.max(LEAST_MEGABYTES, (bytes + MEGABYTE - 1) / MEGABYTE) * MEGABYTE;
        job.report(
                Optional.of(id()),
                bytes,
                CostMeter.dollars(billed, job.options().price().orElse(USUAL_PRICE)),
                reused);
    }

    String reason() {
        QueryExecutionStatus status = described.status();
        var error = Optional.ofNullable(status.athenaError());
        String reason = Optional.ofNullable(status.stateChangeReason())
                .or(() -> error.map(each -> each.errorMessage()))
                .orElse("Athena gave no reason.");
        return reason
                + (error.map(each -> each.retryable()).orElse(false)
                        ? " Athena says that running it again may help."
                        : "");
    }

    private Optional<QueryExecutionStatistics> statistics() {
        return Optional.ofNullable(described.statistics());
    }
}
