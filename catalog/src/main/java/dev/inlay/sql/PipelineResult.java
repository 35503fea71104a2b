package dev.inlay.sql;

import dev.inlay.batch.Row;
import dev.inlay.dataset.WriteMode;
import dev.inlay.internal.pipeline.PipelineJson;
import dev.inlay.internal.sql.CostMeter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a run of a pipeline did; or for a dry run, would do.
 *
 * @param steps every step, in order
 */
public record PipelineResult(boolean dryRun, List<Step> steps) {
    /** Whether no step failed. */
    public boolean succeeded() {
        return steps.stream().noneMatch(step -> step.status() == Step.Status.FAILED);
    }

    /** The sum over all steps' queries. */
    public QueryStatistics statistics() {
        return CostMeter.sum(steps.stream().map(Step::statistics));
    }

    /** A summary for a scheduler, as one line of JSON. */
    public String toJson() {
        return PipelineJson.json(this);
    }

    /**
     * What one step of a pipeline did.
     *
     * @param name the file's name without {@code .sql}
     * @param target the view's or the table's name, or what the check says of itself
     * @param mode what a load does about existing data
     * @param rows the rows that a load wrote, or that a check returned
     * @param partitions the partitions that a load changed; in a dry run, the one that its header names
     * @param time the whole step's, which for a load includes the commit
     * @param error why it failed
     * @param sample the first rows of a check that failed
     */
    public record Step(
            String name,
            Kind kind,
            String target,
            Optional<WriteMode> mode,
            Status status,
            long rows,
            List<String> partitions,
            Duration time,
            QueryStatistics statistics,
            Optional<String> error,
            List<Row> sample) {
        /** What a file's header declares it to be. */
        public enum Kind {
            /** A named query that later steps can read. */
            VIEW,
            /** A query that must return no rows. */
            CHECK,
            /** A query whose rows go into a table. */
            LOAD
        }

        /** How a step ended. */
        public enum Status {
            /** It did its work. */
            SUCCEEDED,
            /** It stopped the run. */
            FAILED,
            /** An earlier step failed. */
            SKIPPED,
            /** The run was a dry run. */
            PLANNED
        }
    }
}
