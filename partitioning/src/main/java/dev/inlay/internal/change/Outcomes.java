package dev.inlay.internal.change;

import dev.inlay.dataset.WriteResult;
import dev.inlay.dataset.WriteResult.Outcome;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.log.CommitPlan;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.partitioner.WrittenFile;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Traffic;
import dev.inlay.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Says what a write, compaction or deletion did. */
public final class Outcomes {
    private Outcomes() {}

    public static WriteResult unchanged(Outcome outcome, Site site, Traffic traffic) {
        return of(outcome, List.of(), new Detail(Schema.of(), List.of(), List.of(), Map.of()), site, traffic);
    }

    /** What went into a change, beyond its plan. */
    public record Detail(
            Schema schema,
            List<WrittenFile> files,
            Collection<PartitionPath> partitions,
            Map<String, String> renamed) {}

    public static WriteResult of(CommitPlan plan, boolean dryRun, Detail detail, Site site, Traffic traffic) {
        Outcome outcome = plan.equals(CommitPlan.NOTHING) ? Outcome.NOTHING_TO_DO : Outcome.COMMITTED;
        return of(dryRun ? Outcome.DRY_RUN : outcome, plan.removed(), detail, site, traffic);
    }

    private static WriteResult of(Outcome outcome, List<FileEntry> removed, Detail detail, Site site, Traffic traffic) {
        return new WriteResult(
                outcome,
                site.root().toString(),
                detail.schema,
                detail.files.stream().mapToLong(WrittenFile::rows).sum(),
                0,
                0,
                detail.files.size(),
                detail.files.stream()
                        .mapToLong(written -> written.file().size())
                        .sum(),
                detail.partitions.stream()
                        .filter(path -> !path.keys().isEmpty())
                        .map(PartitionPath::toString)
                        .distinct()
                        .sorted()
                        .toList(),
                removed.stream().map(file -> file.location().toString()).toList(),
                detail.renamed,
                traffic.requests());
    }

    /** With the input's rows that never reached the writer. */
    public static WriteResult skipping(WriteResult result, long rejectedRows, long blankRows) {
        return new WriteResult(
                result.outcome(),
                result.location(),
                result.schema(),
                result.rows(),
                rejectedRows,
                blankRows,
                result.files(),
                result.bytes(),
                result.partitions(),
                result.removedFiles(),
                result.renamedColumns(),
                result.requests());
    }
}
