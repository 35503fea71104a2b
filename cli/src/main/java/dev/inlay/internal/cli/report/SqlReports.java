package dev.inlay.internal.cli.report;

import dev.inlay.internal.cli.terminal.Wording;
import dev.inlay.sql.ExportResult;
import dev.inlay.sql.PipelineResult;
import dev.inlay.sql.QueryStatistics;
import dev.inlay.table.LoadResult;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What queries did and cost, in words. */
public final class SqlReports {
    private SqlReports() {}

    /** Nothing for the local engine, whose queries have no id and no cost. */
    public static List<String> cost(QueryStatistics statistics) {
        return statistics.queryId().stream()
                .map(id -> "Query " + id + ": " + statistics + ".")
                .toList();
    }

    public static List<String> export(ExportResult result) {
        String written = Wording.count(result.rows(), "row") + " to " + Wording.files(result.files(), result.bytes());
        return withCost(
                new Report(result.dryRun(), "Exported", "export", written)
                        .line("Location", result.location())
                        .line("Format", Wording.spelling(result.format()))
                        .all("Removed", result.dryRun() ? result.removedFiles() : List.of())
                        .lines(),
                result.statistics());
    }

    public static List<String> load(String table, LoadResult result) {
        return withCost(ChangeReports.write(table, result.write(), Optional.empty()), result.statistics());
    }

    public static String step(PipelineResult.Step step) {
        String rows =
                (step.kind() == PipelineResult.Step.Kind.LOAD && step.status() == PipelineResult.Step.Status.SUCCEEDED)
                        ? ", " + Wording.count(step.rows(), "row")
                        : "";
        String cost = step.statistics().queryId().isEmpty() ? "" : "; " + step.statistics();
        return String.format(
                Locale.ROOT,
                "%s: %s %s in %.2f s%s%s",
                step.name(),
                Wording.spelling(step.kind()),
                Wording.spelling(step.status()),
                step.time().toMillis() / 1_000.0,
                rows,
                cost);
    }

    private static List<String> withCost(List<String> lines, QueryStatistics statistics) {
        return Stream.concat(lines.stream(), cost(statistics).stream()).toList();
    }
}
