package dev.inlay.internal.log;

import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Copies of the files being replaced, at which a table points meanwhile so that Athena never sees old and new together. */
public final class Copies {
    private static final Pattern COPY =
            Pattern.compile("(?:(.*?)/)?" + Site.HIDDEN + "/" + Site.OLD + "[0-9a-f]+(?:/(.*))?", Pattern.DOTALL);

    private Copies() {}

    /** The folder that a copy stands in for; any other location is returned as it is. */
    public static Location original(Location location) {
        Matcher copy = COPY.matcher(location.path());
        return copy.matches()
                ? new Location(location.scheme(), location.authority(), Objects.requireNonNullElse(copy.group(1), ""))
                        .resolve(Objects.requireNonNullElse(copy.group(2), ""))
                : location;
    }

    /** Copies the folders' files, and returns where each partition should now point. */
    public static List<PartitionFolder> make(Site site, Look look, Attempt attempt, List<PartitionFolder> folders) {
        UnaryOperator<Location> copyOf =
                location -> folder(site, attempt).resolve(site.root().relativize(location));
        List<FileEntry> files = PartitionFiles.allFiles(site.filesIn(folders)).stream()
                .filter(look::shows)
                .distinct()
                .toList();
        site.forEach(files, file -> site.storage().copy(file, copyOf.apply(file.location())));
        return folders.stream()
                .map(folder -> new PartitionFolder(folder.path(), copyOf.apply(folder.location())))
                .toList();
    }

    public static void delete(Site site, Attempt attempt) {
        site.deleteBelow(folder(site, attempt));
    }

    private static Location folder(Site site, Attempt attempt) {
        return site.hidden(Site.OLD + attempt.id());
    }
}
