package dev.inlay.internal.log;

import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.TableUpdate;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.Optional;

/**
 * Everything a commit changes, recorded before any of it happens.
 *
 * @param markersAdded files whose footers will give the dataset's shape
 * @param markersRemoved files that will no longer be pointed at
 */
public record CommitPlan(
        List<Location> added,
        List<FileEntry> removed,
        Optional<String> writeId,
        List<Location> markersAdded,
        List<Location> markersRemoved,
        Optional<TablePlan> table) {
    public static final CommitPlan NOTHING = removing(List.of());

    public static CommitPlan removing(List<FileEntry> files) {
        return new CommitPlan(List.of(), files, Optional.empty(), List.of(), List.of(), Optional.empty());
    }

    /** Whether a reader that began before this commit may miss rows, and so has to list again. */
    boolean takesAway() {
        return !removed.isEmpty() || table.filter(TablePlan::replaces).isPresent();
    }

    /**
     * The catalog's share of a plan.
     *
     * @param replaces whether partitions may be moved or dropped, not merely added to
     * @param redirected registered partitions that point at a copy of their old files while the commit runs
     */
    public record TablePlan(
            String name, String catalog, TableUpdate update, boolean replaces, List<PartitionFolder> redirected) {}
}
