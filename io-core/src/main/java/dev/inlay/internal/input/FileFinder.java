package dev.inlay.internal.input;

import dev.inlay.error.InvalidInputException;
import dev.inlay.error.NotFoundException;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.HiveNames;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the files that a path, a folder or a glob means. */
final class FileFinder {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    private static final Pattern GLOB_PART =
            Pattern.compile("\\*+|\\?|\\[(!?)([^\\]]+)]|\\{([^{}]*)}|[^*?\\[{]+|.", Pattern.DOTALL);
    private static final Pattern DELIMITED = Pattern.compile("\\.[ct]sv(?:\\.gz)?$");
    private static final int PAGE = 1_000;

    private final Storage storage;

    FileFinder(Storage storage) {
        this.storage = storage;
    }

    /** At least one file, in name order. A name that exists is never taken as a glob. */
    Found find(Location location) {
        Optional<FileEntry> file = location.path().isEmpty() ? Optional.empty() : storage.find(location);
        if (file.isPresent()) {
            return new Found(location.parent(), List.of(file.get()));
        }
        List<FileEntry> files = inFolder(location);
        Location base = location;
        boolean isGlob = WILDCARD.matcher(location.path()).find();
        if (files.isEmpty() && isGlob) {
            while (WILDCARD.matcher(base.path()).find()) {
                base = base.parent();
            }
            Map<Location, FileEntry> matches = new TreeMap<>();
            expand(base, List.of(base.relativize(location).split("/", -1)), matches);
            files = List.copyOf(matches.values());
        }
        if (files.isEmpty()) {
            throw new NotFoundException(
                    isGlob ? "No file matches " + location + "." : "There is no file at or under " + location + ".");
        }
        return new Found(base, files);
    }

    private List<FileEntry> inFolder(Location folder) {
        List<FileEntry> files = new ArrayList<>();
        boolean dataset = false;
        for (Iterator<FileEntry> all = storage.walk(folder, PAGE); all.hasNext(); ) {
            FileEntry file = all.next();
            List<String> folders = foldersBetween(folder, file);
            dataset |= folders.indexOf(HiveNames.OWN_FOLDER) == 0;
            if (!HiveNames.isHidden(file.location().name(), false)
                    && folders.stream().noneMatch(name -> HiveNames.isHidden(name, true))) {
                files.add(file);
            }
        }
        if (dataset
                && files.stream()
                        .anyMatch(file ->
                                DELIMITED.matcher(file.location().name()).find())) {
            throw new InvalidInputException(
                    folder + " is a dataset in Hive's text format, whose nulls and escapes plain"
                            + " CSV lacks. Register it as a table, and read that (--table).");
        }
        return files;
    }

    /** Lists only the folders that the glob can enter. */
    private void expand(Location folder, List<String> glob, Map<Location, FileEntry> matches) {
        Storage.Children children = storage.list(folder);
        boolean anyDepth = glob.get(0).equals("**");
        if (anyDepth) {
            children.folders().stream()
                    .filter(child -> !HiveNames.isHidden(child.name(), true))
                    .forEach(child -> expand(child, glob, matches));
        }
        List<String> here = anyDepth && glob.size() > 1 ? glob.subList(1, glob.size()) : glob;
        Pattern pattern = pattern(here.get(0));
        Predicate<Location> wanted =
                child -> (HiveNames.isHidden(here.get(0), false) || !HiveNames.isHidden(child.name(), here.size() > 1))
                        && pattern.matcher(child.name()).matches();
        if (here.size() == 1) {
            children.files().stream()
                    .filter(file -> wanted.test(file.location()))
                    .forEach(file -> matches.put(file.location(), file));
        } else {
            children.folders().stream()
                    .filter(wanted)
                    .forEach(child -> expand(child, here.subList(1, here.size()), matches));
        }
    }

    private static Pattern pattern(String glob) {
        try {
            return Pattern.compile(regex(glob), Pattern.DOTALL);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("'" + glob + "' is not a valid glob.", e);
        }
    }

    private static String regex(String glob) {
        return GLOB_PART.matcher(glob).replaceAll(part -> {
            String text = part.group();
            String regex = text.startsWith("*") ? ".*" : text.equals("?") ? "." : Pattern.quote(text);
            if (part.group(2) != null) {
                regex = (part.group(1).isEmpty() ? "[" : "[^") + part.group(2).replaceAll("[\\\\\\[&^]", "\\\\$0")
                        + "]";
            } else if (part.group(3) != null) {
                regex = Arrays.stream(part.group(3).split(",", -1))
                        .map(FileFinder::regex)
                        .collect(Collectors.joining("|", "(?:", ")"));
            }
            return Matcher.quoteReplacement(regex);
        });
    }

    /** Files, and the folder in which the search for them began. */
    record Found(Location base, List<FileEntry> files) {}

    /** The names of the folders between a folder and a file below it. */
    static List<String> foldersBetween(Location base, FileEntry file) {
        List<String> path = List.of(base.relativize(file.location()).split("/", -1));
        return path.subList(0, path.size() - 1);
    }
}
