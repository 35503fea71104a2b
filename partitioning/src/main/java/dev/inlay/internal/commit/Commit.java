package dev.inlay.internal.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.error.InlayException;
import dev.inlay.error.InvalidInputException;
import dev.inlay.error.StorageException;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.log.CommitPlan;
import dev.inlay.internal.log.Copies;
import dev.inlay.internal.log.Entry;
import dev.inlay.internal.log.Interrupts;
import dev.inlay.internal.log.Lease;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Receipt;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.StagedFile;
import dev.inlay.internal.storage.Staging;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One attempt to change a dataset: stage, claim, plan, publish, commit, settle. Closing it discards whatever was staged
 * and not committed.
 */
public final class Commit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Commit.class);

    /** What disks, HDFS and MinIO allow. */
    private static final int LONGEST_NAME = 255;

    /** S3's 1,024 bytes, less what the markers and copies of a file add. */
    private static final int LONGEST_PATH = 960;

    private final Site site;
    private final boolean dryRun;
    private final Attempt attempt = Attempt.random();
    private final Turns turns;
    private final Presence presence;
    private final Staging staging;
    private final Map<Location, StagedFile> staged = new ConcurrentHashMap<>();
    private final AtomicInteger files = new AtomicInteger();

    /** The deepest folder that was there before, which is all that a failed first write may leave. */
    private final Location existed;

    private boolean closed;

    /** For an attempt that adds no files. */
    Commit(Site site) {
        this(site, 0, false);
    }

    /** {@code memory} is how many staged bytes may wait on the heap. A dry run plans, but writes nothing at all. */
    public Commit(Site site, long memory, boolean dryRun) {
        this.dryRun = dryRun;
        this.site = site;
        turns = new Turns(site, attempt);
        presence = new Presence(site, attempt);
        existed = Stream.iterate(site.root(), Location::parent)
                .filter(folder -> !folder.isLocal() || folder.path().isEmpty() || Files.exists(folder.toPath()))
                .findFirst()
                .orElseThrow();
        staging = site.storage().stage(site.hidden(Site.STAGED + attempt.id()), memory, presence::announce);
    }

    /** Starts a new data file in a folder. Thread-safe. */
    public StagedFile stage(Location folder, String extension) {
        Location target = folder.resolve(attempt.fileName(files.getAndIncrement(), extension));
        requireShortEnough(target);
        StagedFile file = dryRun ? new UnwrittenFile(target) : staging.create(target);
        staged.put(file.target(), file);
        return file;
    }

    /**
     * Takes a turn, asks for a plan, and carries it out. The planner sees a dataset that no other writer is changing; it
     * may refuse by throwing, or return {@link CommitPlan#NOTHING}.
     */
    public CommitPlan run(Function<Look, CommitPlan> planner) {
        if (dryRun) {
            return admitted(planner.apply(Look.at(site)));
        }
        if (site.root().isLocal()) {
            presence.announce();
        }
        Turns.Turn turn = turns.claim();
        try (Lease lease = turn.lease()) {
            RuntimeException failure = null;
            try {
                new Housekeeping(site, turn.look()).routine(attempt);
                publish(lease, turn.look(), admitted(planner.apply(turn.look())));
            } catch (RuntimeException e) {
                failure = e;
            }
            conclude(lease, failure);
            return lease.entry().plan();
        }
    }

    /** The interrupted writes that {@link #run} settled before its own turn. */
    List<Receipt> recovered() {
        return turns.recovered();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (presence) {
            Interrupts.runDespite(() -> {
                staging.close();
                presence.withdraw();
                site.storage().removeEmptyFolders(site.hidden(Site.STAGED), existed);
                site.storage().removeEmptyFolders(site.hidden(Site.LIVE), existed);
            });
        } catch (InlayException e) {
            LOG.warn("Staged files were left in {}; the next write or recovery removes them", site.root(), e);
        }
    }

    /** A name that a store cannot write it cannot delete either, so the failed write could never be undone. */
    private static void requireShortEnough(Location file) {
        if (file.path().getBytes(UTF_8).length > LONGEST_PATH
                || Arrays.stream(file.path().split("/", -1))
                        .anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME)) {
            throw new InvalidInputException("Cannot write " + file + ": a folder's name may have " + LONGEST_NAME
                    + " bytes, and a whole path " + LONGEST_PATH + ". Partition by shorter values.");
        }
    }

    private CommitPlan admitted(CommitPlan plan) {
        plan.table()
                .ifPresent(table -> requireNonNull(site.link())
                        .admit(table.update(), !plan.added().isEmpty(), plan.removed()));
        return plan;
    }

    private void publish(Lease lease, Look look, CommitPlan plan) {
        if (plan.equals(CommitPlan.NOTHING)) {
            return;
        }
        require(lease.change(entry -> entry.planning(plan)));
        List<PartitionFolder> redirected =
                plan.table().map(CommitPlan.TablePlan::redirected).orElse(List.of());
        if (!redirected.isEmpty()) {
            List<PartitionFolder> copies = Copies.make(site, look, attempt, redirected);
            require(lease.renew());
            requireNonNull(site.link()).point(copies);
        }
        site.forEach(plan.added(), file -> {
            require(!lease.hasEnded());
            requireNonNull(staged.get(file)).publish();
        });
        require(lease.change(entry -> entry.deciding(Entry.State.COMMITTED)));
    }

    /** Only the log says whether the write happened: a commit that reported an error may have landed. */
    private void conclude(Lease lease, @Nullable RuntimeException failure) {
        boolean held;
        boolean committed;
        try {
            held = lease.entry().state() != Entry.State.PENDING
                    || lease.change(entry -> entry.deciding(Entry.State.ABORTED));
            committed = (held
                                    ? lease.entry().receipt()
                                    : Interrupts.despite(() -> Look.since(site, lease.number()))
                                            .standing(lease.number())
                                            .orElseThrow())
                            .outcome()
                    != Receipt.Outcome.ABORTED;
        } catch (InlayException e) {
            throw failure != null && lease.entry().plan().equals(CommitPlan.NOTHING)
                    ? failure
                    : unfinished("may or may not have committed", failure == null ? e : failure);
        }
        try {
            Interrupts.runDespite(() -> {
                if (!held || !settle(lease)) {
                    Aftermath.clear(site, lease.entry(), committed);
                }
            });
        } catch (InlayException e) {
            if (committed) {
                throw unfinished("has committed, so do not repeat it, but it is not complete", e);
            }
            LOG.warn(
                    "A failed write to {} was not wholly undone; the next write or recovery does that", site.name(), e);
        }
        if (!committed && (failure != null || !held)) {
            throw held ? requireNonNull(failure) : Turns.takenOver(site);
        }
    }

    private boolean settle(Lease lease) {
        try {
            return Settlement.run(site, lease);
        } catch (StorageException e) {
            LOG.debug("Settling again", e);
            return Settlement.run(site, lease);
        }
    }

    private void require(boolean held) {
        if (!held) {
            throw Turns.takenOver(site);
        }
    }

    private StorageException unfinished(String outcome, RuntimeException cause) {
        String target = site.link() == null
                ? site.root().toString()
                : "--table " + site.link().name() + " --catalog " + site.link().catalog();
        return new StorageException(
                "The write to " + site.name() + " " + outcome + ": " + cause.getMessage()
                        + " The next write settles it, as does recover().run() in Java, or: inlay recover " + target,
                cause);
    }
}
