package dev.inlay.internal.log;

import dev.inlay.internal.schema.Limits;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import java.util.Optional;

/**
 * One place in the log.
 *
 * @param entry the content, while it is unsettled
 * @param receipt the outcome, once it is settled
 */
public record Slot(long number, FileEntry file, Optional<Entry> entry, Optional<Receipt> receipt) {
    /** Reads the content and its version together. */
    public static Slot read(Site site, long number) {
        Storage.Tail whole = site.storage().readTail(site.entry(number), Limits.ARRAY_BYTES);
        Optional<Entry> entry = whole.bytes().length == 0
                ? Optional.empty()
                : Optional.of(new EntryJson(site.root()).read(site.entry(number), whole.bytes()));
        return new Slot(number, whole.file(), entry, Optional.empty());
    }

    /** Whose it is, and what has come of it so far: a pending entry counts as aborted. */
    public Optional<Receipt> standing() {
        return entry.map(Entry::receipt).or(() -> receipt);
    }
}
