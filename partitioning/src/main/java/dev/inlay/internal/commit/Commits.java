package dev.inlay.internal.commit;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.log.CommitPlan;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Listings;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Operations that take a turn without adding files. */
public final class Commits {
    private Commits() {}

    /** Runs catalog work, such as a repair, while no write is being published and none is left unsettled. */
    public static <T> T inTurn(Site site, Function<Look, T> work) {
        AtomicReference<T> result = new AtomicReference<>();
        try (Commit commit = new Commit(site)) {
            commit.run(look -> {
                result.set(work.apply(look));
                return CommitPlan.NOTHING;
            });
        }
        return requireNonNull(result.get());
    }

    /** The same look if nobody is at work; else a new one, after any write in progress has ended or been settled. */
    public static Look settled(Site site, Look look) {
        if (!look.isBusy()) {
            return look;
        }
        inTurn(site, turn -> turn);
        return Look.at(site);
    }

    /** Takes a turn, asks which files below the root should go, and removes them as one commit. The choice may also change the catalog. */
    public static List<FileEntry> remove(Site site, Function<Look, List<FileEntry>> choose) {
        try (Commit commit = new Commit(site)) {
            return commit.run(look -> CommitPlan.removing(choose.apply(look))).removed();
        }
    }

    /** Deletes the log and markers of a dataset whose data is gone for good, so that its write ids can be used again. */
    public static void forget(Site site) {
        site.deleteBelow(site.root().resolve(Site.HIDDEN));
        if (site.root().isLocal()) {
            removeLocks(site, site.root().resolve(Site.HIDDEN));
        }
        site.storage().removeEmptyFolders(site.root(), site.root().parent());
    }

    private static void removeLocks(Site site, Location folder) {
        site.storage().list(folder).folders().forEach(inner -> removeLocks(site, inner));
        site.delete(List.of(folder.resolve(Listings.LOCK)));
    }
}
