package dev.inlay.internal.table;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.batch.ValueText;
import dev.inlay.internal.catalog.PartitionEntry;
import dev.inlay.internal.layout.FolderWalk;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.schema.Names;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.schema.Field;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The partitions that a table's folder holds, whoever named the folders.
 *
 * @param partitions with the table's keys, and values that Athena parses
 * @param skipped each folder with files that is no partition, and why
 */
record FoundPartitions(List<PartitionFiles> partitions, Map<Location, String> skipped) {
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");

    static FoundPartitions list(Site site, Look look, Schema keys, Predicate<PartitionPath> wanted) {
        FolderWalk walk = FolderWalk.of(site.context(), site.storage(), site.root(), path -> {
            try {
                return wanted.test(spell(path, keys));
            } catch (InvalidInputException noPartition) {
                return true; // If it holds files, it is reported.
            }
        });
        return of(site.root(), PartitionFiles.filter(walk.partitions(), look::shows), keys);
    }

    static FoundPartitions of(Location root, List<PartitionFiles> folders, Schema keys) {
        Map<PartitionFolder, List<FileEntry>> found = new LinkedHashMap<>();
        Map<Location, String> skipped = new TreeMap<>();
        for (PartitionFiles files : folders) {
            Location folder = files.folder().location();
            // Folders below the last key belong to the partition, whatever their names.
            List<String> levels = Arrays.stream(root.relativize(folder).split("/", -1))
                    .limit(keys.size())
                    .toList();
            PartitionPath path = PartitionPath.fromFolders(String.join("/", levels));
            try {
                if (path.keys().size() < keys.size()) {
                    throw notPartitioned(keys);
                }
                PartitionPath spelled = spell(path, keys);
                PartitionEntry.requireStorable(spelled);
                found.computeIfAbsent(
                                new PartitionFolder(spelled, root.resolve(String.join("/", levels))),
                                any -> new ArrayList<>())
                        .addAll(files.files());
            } catch (InvalidInputException e) {
                files.files().forEach(file -> skipped.put(file.location().parent(), String.valueOf(e.getMessage())));
            }
        }
        return new FoundPartitions(
                found.entrySet().stream()
                        .map(each -> new PartitionFiles(each.getKey(), each.getValue()))
                        .toList(),
                skipped);
    }

    /** Padding is kept, since {@code day=6} and {@code day=06} may both hold files, and each needs an entry. */
    private static PartitionPath spell(PartitionPath path, Schema keys) {
        PartitionPath named = PartitionPath.ROOT;
        for (int level = 0; level < Math.min(path.keys().size(), keys.size()); level++) {
            if (Names.match(keys, path.keys().get(level)) != level) {
                throw notPartitioned(keys);
            }
            Field key = keys.field(level);
            String text = path.values().get(level);
            Object value = PartitionPath.ROOT.plus(key.name(), text).parse(keys).get(0);
            boolean padded = key.type().kind().isInteger()
                    && text != null
                    && INTEGER.matcher(text).matches();
            named = named.plus(key.name(), value == null ? null : padded ? text : ValueText.format(value));
        }
        return named;
    }

    private static InvalidInputException notPartitioned(Schema keys) {
        return new InvalidInputException("Its files are not in folders named "
                + keys.names().stream().map(key -> key + "=...").collect(Collectors.joining("/")) + ".");
    }
}
