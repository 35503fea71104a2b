package dev.inlay.internal.change;

import dev.inlay.error.ConflictException;
import dev.inlay.internal.layout.FileWalk;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.HiveNames;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells a dataset's own files from those of another that lies in its folder, before any is removed.
 *
 * @param keys the dataset's partition keys
 * @param registered the folders that a catalog gives to its partitions, whatever they are named
 */
public record Ownership(Site site, List<String> keys, Set<Location> registered) {
    /** Refuses unless each file is in a partition's folder, or in a plain subfolder of one that is no dataset itself. */
    public void require(List<PartitionFiles> partitions) {
        Map<Location, FileEntry> subfolders = new TreeMap<>();
        for (PartitionFiles partition : partitions) {
            for (FileEntry file : partition.files()) {
                Location home = FileWalk.upTo(site.root(), file.location().parent())
                        .filter(registered::contains)
                        .findFirst()
                        .orElseGet(() -> namedHome(partition.folder(), file));
                FileWalk.upTo(home, file.location().parent()).forEach(folder -> subfolders.putIfAbsent(folder, file));
            }
        }
        site.forEach(List.copyOf(subfolders.entrySet()), entry -> {
            Location folder = entry.getKey();
            if (HiveNames.key(folder.name()).isPresent()) {
                throw refusal(site, entry.getValue(), "is partitioned further than by " + String.join(", ", keys));
            }
            if (Look.at(site.at(folder)).version() > 0) {
                throw refusal(site, entry.getValue(), "belongs to the dataset " + folder);
            }
        });
    }

    static ConflictException refusal(Site site, FileEntry file, String reason) {
        return new ConflictException(site.root() + " does not look like one dataset, so nothing in it was removed: "
                + file.location() + " " + reason + ". Check the location, or move that file away.");
    }

    /** A plain folder above the partitions suggests a whole lake, or somebody's home folder, rather than one dataset. */
    private Location namedHome(PartitionFolder folder, FileEntry file) {
        if (keys.isEmpty() && !file.location().parent().equals(site.root())) {
            throw refusal(site, file, "is in a subfolder");
        }
        if (!folder.path().hasKeys(keys)
                || FileWalk.upTo(site.root(), folder.location()).count() != keys.size()) {
            throw refusal(site, file, "is not in a folder partitioned by " + String.join(", ", keys));
        }
        return folder.location();
    }
}
