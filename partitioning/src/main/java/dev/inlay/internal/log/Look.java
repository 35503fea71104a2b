package dev.inlay.internal.log;

import dev.inlay.error.ConflictException;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.HiveNames;
import dev.inlay.internal.storage.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one listing of the hidden folder shows: the markers, and the newest log entries. */
public final class Look {
    private static final Pattern LOG_NAME = Pattern.compile(Site.LOG + "(\\d{12})(.*)");
    private static final int PAGE = 100;
    private static final int TRIES = 10;

    private final Site site;
    private final Set<Attempt> aborted = new HashSet<>();
    private final List<FileEntry> abortedMarkers = new ArrayList<>();
    private final Set<Location> current = new TreeSet<>();
    private final List<FileEntry> live = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final Set<Location> removed = new HashSet<>();
    private boolean formatted;

    private Look(Site site, long oldest) {
        this.site = site;
        Location hidden = site.root().resolve(Site.HIDDEN);
        Iterator<FileEntry> files = site.storage().walk(hidden, PAGE);
        boolean wanted = true;
        while (wanted && files.hasNext()) {
            FileEntry file = files.next();
            wanted = note(hidden.relativize(file.location()), file, oldest);
        }
        if (hidden.isLocal()) {
            // Some file systems leave out a name that is replaced while its folder is being listed.
            long next = version() + 1;
            site.storage()
                    .find(site.entry(next))
                    .ifPresent(file -> slots.add(0, new Slot(next, file, Optional.empty(), Optional.empty())));
        }
        slots.replaceAll(slot -> slot.file().size() == 0 ? slot : Slot.read(site, slot.number()));
        committed().ifPresent(plan -> {
            plan.removed().forEach(file -> removed.add(file.location()));
            plan.markersRemoved().forEach(current::remove);
            current.addAll(plan.markersAdded());
        });
    }

    /** Sees the newest entry. */
    public static Look at(Site site) {
        return new Look(site, Long.MAX_VALUE);
    }

    /** Sees every entry from a number on, with the attempt and outcome of each that was there when it began. */
    public static Look since(Site site, long oldest) {
        Look look = new Look(site, oldest);
        long newest = Math.max(look.version(), oldest - 1);
        for (int tries = 1; !look.isComplete(oldest, newest); tries++) {
            if (tries == TRIES) {
                throw new ConflictException("The log of " + site.name()
                        + " lacks entries that it just had. Was the dataset deleted meanwhile?");
            }
            // An entry that is settled while it is being listed shows neither content nor receipt.
            look = new Look(site, oldest);
        }
        return look;
    }

    /** The number of the newest entry; zero if Inlay has never written here. */
    public long version() {
        return slots.isEmpty() ? 0 : slots.get(0).number();
    }

    /**
     * Whether this is the look of a turn that came straight after the other, so that nothing changed in between. The
     * other may have listed the markers just before a settlement moved them, and the entry just after.
     */
    public boolean follows(Look earlier) {
        return earlier.isSettled() && version() == earlier.version() + 1 && current.equals(earlier.current);
    }

    public boolean isSettled() {
        return unsettled().isEmpty();
    }

    /** Whether a writer is at work here, or was when it died. */
    public boolean isBusy() {
        return !isSettled() || !live.isEmpty();
    }

    public boolean hasCommitted(String writeId) {
        return site.storage().find(site.written(writeId)).isPresent();
    }

    /** Files whose footers together give the dataset's shape. Other tools or a deletion may have removed them. */
    public List<Location> currentFiles() {
        return List.copyOf(current);
    }

    /** Whether a listed file was part of the dataset at this look, given that no later entry added it. */
    public boolean shows(FileEntry file) {
        Optional<Attempt> attempt = Attempt.of(file.location());
        return !removed.contains(file.location())
                && attempt.filter(
                                each -> aborted.contains(each) || uncommitted().equals(Optional.of(each)))
                        .isEmpty();
    }

    /** The plan of a commit that is not yet settled, so that storage and catalog may still lag behind it. */
    public Optional<CommitPlan> committed() {
        return unsettled()
                .filter(entry -> entry.state() == Entry.State.COMMITTED)
                .map(Entry::plan);
    }

    public Optional<Attempt> uncommitted() {
        return unsettled()
                .filter(entry -> entry.state() != Entry.State.COMMITTED)
                .map(Entry::attempt);
    }

    public Optional<Entry> unsettled() {
        return slots.isEmpty() ? Optional.empty() : slots.get(0).entry();
    }

    /** Newest first. */
    public List<Slot> slots() {
        return slots;
    }

    public Optional<Receipt> standing(long number) {
        return slots.stream()
                .filter(slot -> slot.number() == number)
                .findFirst()
                .flatMap(Slot::standing);
    }

    public Set<Attempt> aborted() {
        return aborted;
    }

    public List<FileEntry> abortedMarkers() {
        return abortedMarkers;
    }

    public List<FileEntry> live() {
        return live;
    }

    public boolean isFormatted() {
        return formatted;
    }

    private boolean isComplete(long oldest, long newest) {
        return version() >= newest
                && slots.stream()
                                .filter(slot -> slot.number() >= oldest
                                        && slot.number() <= newest
                                        && slot.standing().isPresent())
                                .count()
                        == newest - oldest + 1;
    }

    /** Returns false once the listing has passed everything of interest. */
    private boolean note(String name, FileEntry file, long oldest) {
        Matcher log = LOG_NAME.matcher(name);
        if (log.matches()) {
            return noteLog(Site.LAST_ENTRY - Long.parseLong(log.group(1)), log.group(2), file, oldest);
        }
        if (name.startsWith(Site.ABORTED)) {
            aborted.add(new Attempt(file.location().name()));
            abortedMarkers.add(file);
        } else if (name.startsWith(Site.CURRENT)) {
            ShapeMarkers.target(site, name).ifPresent(current::add);
        } else if (name.startsWith(Site.FORMAT)) {
            EntryJson.requireKnownVersion(site.root(), name.substring(Site.FORMAT.length()));
            formatted = true;
        } else if (name.startsWith(Site.LIVE)
                && !HiveNames.isHidden(file.location().name(), false)) {
            live.add(file);
        }
        return name.compareTo(Site.OLD) < 0;
    }

    private boolean noteLog(long number, String suffix, FileEntry file, long oldest) {
        int last = slots.size() - 1;
        if (last >= 0 && slots.get(last).number() == number) {
            Slot slot = slots.get(last);
            slots.set(
                    last,
                    new Slot(
                            number,
                            slot.file(),
                            Optional.empty(),
                            Receipt.parse(suffix).or(slot::receipt)));
        } else if (last >= 0 && number < oldest) {
            return false;
        } else if (suffix.isEmpty()) {
            slots.add(new Slot(number, file, Optional.empty(), Optional.empty()));
        }
        return true;
    }
}
