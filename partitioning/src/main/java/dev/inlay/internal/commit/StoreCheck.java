package dev.inlay.internal.commit;

import dev.inlay.error.StorageException;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.Storage.Condition;
import java.util.List;

/** Marks a dataset with its format version, and uses that marker to prove that the store honours conditional writes. */
final class StoreCheck {
    private static final Condition NEVER_TRUE = new Condition.IfVersion("\"00000000000000000000000000000000\"");

    private StoreCheck() {}

    static void run(Site site, Look look) {
        Location marker = site.hidden(Site.FORMAT + Site.FORMAT_VERSION);
        if (!look.isFormatted()) {
            site.mark(marker);
        }
        if (!marker.isLocal()
                && site.map(
                                List.of(Condition.IF_ABSENT, NEVER_TRUE),
                                condition -> site.storage()
                                        .put(marker, new byte[0], condition)
                                        .isPresent())
                        .contains(true)) {
            throw new StorageException(
                    "The store at " + site.root()
                            + " ignores conditional writes (If-None-Match and If-Match), so concurrent or interrupted writes could lose rows. Nothing was written. Use a store, or a version of it, that supports them.");
        }
    }
}
