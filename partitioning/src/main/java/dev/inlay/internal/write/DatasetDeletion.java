package dev.inlay.internal.write;

import dev.inlay.dataset.Deletion;
import dev.inlay.dataset.WriteResult;
import dev.inlay.error.InvalidInputException;
import dev.inlay.filter.Filter;
import dev.inlay.internal.change.CommitPlans;
import dev.inlay.internal.change.Existing;
import dev.inlay.internal.change.Outcomes;
import dev.inlay.internal.change.Removal;
import dev.inlay.internal.commit.Commit;
import dev.inlay.internal.layout.DatasetShape;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.layout.Target;
import dev.inlay.internal.log.CommitPlan;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.scan.KeyFilter;
import dev.inlay.internal.snapshot.Snapshot;
import dev.inlay.internal.storage.Traffic;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Removes the partitions that match a filter, from storage and from the catalog, as one commit. */
record DatasetDeletion(Target target, Filter filter, boolean isDryRun) implements Deletion {
    @Override
    public Deletion dryRun() {
        return new DatasetDeletion(target, filter, true);
    }

    @Override
    public WriteResult run() {
        Traffic traffic = new Traffic();
        Site site = Site.toChange(target, traffic);
        Snapshot before = Existing.select(site, filter);
        if (before.partitions().stream()
                        .anyMatch(partition -> partition.folder().path().keys().isEmpty())
                || before.shape().filter(shape -> shape.keys().isEmpty()).isPresent()) {
            throw new InvalidInputException(
                    site.name()
                            + " is not partitioned, so it has no partitions to delete. To empty it, overwrite it with --allow-empty.");
        }
        List<PartitionPath> changed = new ArrayList<>();
        try (Commit commit = new Commit(site, 0, isDryRun)) {
            CommitPlan plan = commit.run(turn -> {
                Existing existing = new Existing(site, turn);
                Removal removal = removal(site, existing);
                removal.paths().forEach(changed::add);
                return changed.isEmpty()
                        ? CommitPlan.NOTHING
                        : CommitPlans.of(
                                site,
                                existing,
                                List.of(),
                                Optional.empty(),
                                removal.files(),
                                Optional.empty(),
                                CommitPlans.forPartitions(site, existing, List.of(), removal.registered()));
            });
            return Outcomes.of(
                    plan,
                    isDryRun,
                    new Outcomes.Detail(
                            before.shape().map(DatasetShape::all).orElse(Schema.of()), List.of(), changed, Map.of()),
                    site,
                    traffic);
        }
    }

    private Removal removal(Site site, Existing existing) {
        if (existing.table().isPresent()) {
            Schema keys = existing.table().get().shape().keys();
            Predicate<PartitionPath> chosen = KeyFilter.matching(filter, keys);
            return Removal.of(
                    site,
                    existing,
                    keys,
                    chosen,
                    Removal.registered(site, existing, filter).stream()
                            .filter(folder -> chosen.test(folder.path()))
                            .toList());
        }
        return Removal.ofListed(site, existing, Existing.select(site, filter).partitions());
    }
}
