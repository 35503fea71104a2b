package dev.inlay.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.ConflictException;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.layout.TableLink;
import dev.inlay.internal.layout.TableUpdate;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.log.CommitPlan;
import dev.inlay.internal.log.Copies;
import dev.inlay.internal.log.Entry;
import dev.inlay.internal.log.Lease;
import dev.inlay.internal.log.ShapeMarkers;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.snapshot.TableView;
import dev.inlay.internal.storage.FileEntry;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Makes storage and catalog agree with a decided entry, then empties it. Anyone may repeat any step. */
final class Settlement {
    private Settlement() {}

    /** Returns false if the lease was lost on the way, in which case its new owner does the rest. */
    static boolean run(Site site, Lease lease) {
        Entry entry = lease.entry();
        CommitPlan plan = entry.plan();
        boolean held = switch (entry.state()) {
            case COMMITTED -> finish(site, lease, plan);
            case ABORTED -> undo(site, lease, entry);
            case PENDING -> throw new IllegalStateException("A pending entry cannot be settled");
        };
        if (!held) {
            return false;
        }
        if (plan.table().filter(table -> !table.redirected().isEmpty()).isPresent()) {
            Copies.delete(site, entry.attempt());
        }
        site.mark(entry.receipt().beside(site.entry(lease.number())));
        return lease.empty();
    }

    static void requireCatalog(Site site, Entry entry) {
        entry.plan().table().filter(table -> !TableView.isLinked(site, table)).ifPresent(table -> {
            throw new ConflictException(site.root() + " holds an interrupted write to the table " + table.name()
                    + ", which cannot be settled without its catalog. Recover that table, as with: inlay recover --table "
                    + table.name()
                    + " --catalog " + table.catalog());
        });
    }

    private static boolean finish(Site site, Lease lease, CommitPlan plan) {
        // Partitions that go leave the catalog before their files do, so no query sees half of one.
        Optional<TableUpdate> update = plan.table().map(CommitPlan.TablePlan::update);
        if (update.filter(each -> !each.dropped().isEmpty()).isPresent()
                && !inCatalog(
                        site,
                        lease,
                        link -> changePartitions(link, List.of(), update.get().dropped()))) {
            return false;
        }
        delete(site, plan.removed());
        ShapeMarkers.move(site, plan);
        plan.writeId().map(site::written).ifPresent(site::mark);
        return update.isEmpty()
                || inCatalog(site, lease, link -> {
                    link.apply(update.get(), () -> confirm(site, lease));
                    List<PartitionFolder> table = plan.table().orElseThrow().redirected().stream()
                            .filter(folder -> folder.path().keys().isEmpty())
                            .toList();
                    if (!table.isEmpty()) {
                        link.point(table);
                    }
                });
    }

    private static boolean undo(Site site, Lease lease, Entry entry) {
        if (!entry.plan().added().isEmpty()) {
            // A stalled writer may yet publish more, and the marker hides that from readers.
            site.mark(site.hidden(Site.ABORTED + entry.attempt().id()));
            site.delete(entry.plan().added());
        }
        List<PartitionFolder> redirected =
                entry.plan().table().map(CommitPlan.TablePlan::redirected).orElse(List.of());
        return redirected.isEmpty() || inCatalog(site, lease, link -> link.point(redirected));
    }

    /** Inlay never reuses a name. Other tools do, so their files go only if they are still the ones that were listed. */
    private static void delete(Site site, List<FileEntry> files) {
        Predicate<FileEntry> isForeign = file -> Attempt.of(file.location()).isEmpty();
        List<FileEntry> foreign = files.stream().filter(isForeign).toList();
        if (!foreign.isEmpty()) {
            site.storage().deleteUnchanged(foreign);
            site.tidy(foreign.stream().map(FileEntry::location).toList());
        }
        site.delete(files.stream()
                .filter(isForeign.negate())
                .map(FileEntry::location)
                .toList());
    }

    static void changePartitions(TableLink link, List<PartitionFolder> written, List<PartitionPath> dropped) {
        link.layout()
                .ifPresent(table -> link.apply(
                        TableUpdate.ofPartitions(Copies.original(table.location()), table, written, dropped),
                        () -> {}));
    }

    /** A catalog cannot make its changes conditional on the lease, so the lease is checked just before. */
    private static boolean inCatalog(Site site, Lease lease, Consumer<TableLink> change) {
        try {
            confirm(site, lease);
            change.accept(requireNonNull(site.link()));
            return true;
        } catch (ConflictException e) {
            if (lease.hasEnded()) {
                return false;
            }
            throw e;
        }
    }

    private static void confirm(Site site, Lease lease) {
        if (!lease.renew()) {
            throw Turns.takenOver(site);
        }
    }
}
