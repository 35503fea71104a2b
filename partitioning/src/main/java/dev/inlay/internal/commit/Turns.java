package dev.inlay.internal.commit;

import dev.inlay.error.ConflictException;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.log.Entry;
import dev.inlay.internal.log.Interrupts;
import dev.inlay.internal.log.Lease;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Receipt;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.log.Slot;
import dev.inlay.internal.runtime.Threads;
import dev.inlay.internal.storage.FileEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Waits for the newest log entry to be settled, settles it if its owner is gone, and claims the next. */
final class Turns {
    private static final long LONGEST_PAUSE_MILLIS = 400;

    /** S3 refuses requests from a clock that is further off than this. */
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(15);

    private final Site site;
    private final Attempt attempt;
    private final List<Receipt> recovered = new ArrayList<>();
    private @Nullable FileEntry watched;
    private long watchedSince;
    private long pauseMillis = 4;

    Turns(Site site, Attempt attempt) {
        this.site = site;
        this.attempt = attempt;
    }

    /** A lease on the newest entry, and the look that proved it the newest. */
    record Turn(Lease lease, Look look) {}

    /** The interrupted writes that were settled on the way. */
    List<Receipt> recovered() {
        return recovered;
    }

    Turn claim() {
        Look look = Look.at(site);
        StoreCheck.run(site, look);
        while (true) {
            Optional<Turn> turn = look.unsettled().isEmpty() ? claim(look.version() + 1) : Optional.empty();
            if (turn.isPresent()) {
                return turn.get();
            }
            if (look.unsettled().isPresent()) {
                await(look.slots().get(0));
            }
            look = Look.at(site);
        }
    }

    static ConflictException takenOver(Site site) {
        return new ConflictException(
                "This write to " + site.name()
                        + " stalled for longer than its lease, and another writer undid it. Nothing was changed; run it again.");
    }

    private Optional<Turn> claim(long number) {
        Lease lease = Lease.claim(site, number, attempt).orElse(null);
        if (lease == null) {
            // The claim may have landed unnoticed and been aborted since, along with all that was staged.
            if (Look.since(site, number)
                    .standing(number)
                    .filter(receipt -> receipt.attempt().equals(attempt))
                    .isPresent()) {
                throw takenOver(site);
            }
            return Optional.empty();
        }
        try {
            Look look = Interrupts.despite(() -> Look.at(site));
            if (look.version() == number) {
                return Optional.of(new Turn(lease, look));
            }
            // Either this number had been pruned, so the claim means nothing, or it has been taken over already.
            if (!lease.empty()) {
                throw takenOver(site);
            }
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
        lease.close();
        return Optional.empty();
    }

    private void await(Slot slot) {
        if (!hasLapsed(slot)) {
            Threads.pause(Duration.ofMillis(ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis)));
            pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, pauseMillis * 2);
            return;
        }
        Settlement.requireCatalog(site, slot.entry().orElseThrow());
        Lease.takeOver(site, slot, attempt).ifPresent(taken -> {
            try (Lease lease = taken) {
                Attempt interrupted = lease.entry().attempt();
                Housekeeping.clearStaged(site, interrupted);
                Settlement.run(site, lease);
                recovered.add(lease.entry().receipt());
            }
        });
    }

    /** Judging too early would fail a healthy write, but never damage the dataset. */
    private boolean hasLapsed(Slot slot) {
        FileEntry file = slot.file();
        if (watched == null
                || !watched.location().equals(file.location())
                || !watched.version().equals(file.version())) {
            watched = file;
            watchedSince = System.nanoTime();
        }
        Entry entry = slot.entry().orElseThrow();
        return entry.released()
                || System.nanoTime() - watchedSince > site.lease().toNanos()
                || file.modified().plus(site.lease()).plus(CLOCK_ERROR).isBefore(Instant.now())
                || site.storage()
                        .isAbandoned(site.hidden(Site.LIVE + entry.owner().id()));
    }
}
