package dev.inlay.internal.layout;

import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A dataset's files wholly before or wholly after each write, even one that is running or was killed.
 *
 * @param root the dataset's folder, or the single file that was named
 * @param datasetSchema a table's; or what Inlay last wrote here, where other tools may since have added files
 * @param declared whether the schema is a table's, so that no file's own schema counts
 * @param partitions those that were kept and hold data, in path order; all have the same partition columns
 * @param foldersSkipped folders, at any level, that were ruled out and not entered
 */
public record FileListing(
        Location root,
        long version,
        Optional<DatasetSchema> datasetSchema,
        boolean declared,
        FileFormat format,
        List<PartitionFiles> partitions,
        long foldersSkipped) {
    /** The files that may be rewritten: those of one partition alone that lie below the dataset's folder, or that its metadata lists. */
    public List<PartitionFiles> unshared() {
        Map<Location, Long> owners = PartitionFiles.allFiles(partitions).stream()
                .collect(Collectors.groupingBy(FileEntry::location, Collectors.counting()));
        boolean listed =
                partitions.stream().anyMatch(partition -> partition.folder().hidden() != null);
        return PartitionFiles.filter(
                partitions,
                file -> (listed || root.contains(file.location())) && Objects.equals(owners.get(file.location()), 1L));
    }

    /** The same files, opened in another way. */
    public FileListing in(FileFormat other) {
        return new FileListing(root, version, datasetSchema, declared, other, partitions, foldersSkipped);
    }

    /** The same version, with only some of its files. */
    public FileListing only(List<PartitionFiles> kept) {
        return new FileListing(
                root, version, datasetSchema, declared, format, kept, foldersSkipped + partitions.size() - kept.size());
    }
}
