package dev.inlay.internal.log;

import dev.inlay.error.InvalidInputException;
import dev.inlay.format.Compression;
import dev.inlay.format.Format;
import dev.inlay.internal.json.Json;
import dev.inlay.internal.layout.DatasetShape;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.layout.TableUpdate;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.schema.Schema;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The stored form of a log entry. Paths are relative to the dataset where they can be, so that it may be moved. */
record EntryJson(Location root) {
    byte[] write(Entry entry) {
        CommitPlan plan = entry.plan();
        Map<String, Object> json = new TreeMap<>(Map.of(
                "version", Site.FORMAT_VERSION,
                "attempt", entry.attempt().id(),
                "state", lowerCase(entry.state()),
                "owner", entry.owner().id(),
                "revision", entry.revision(),
                "released", entry.released(),
                "add", paths(plan.added()),
                "remove",
                        plan.removed().stream()
                                .map(file -> Map.of(
                                        "path",
                                        path(file.location()),
                                        "size",
                                        file.size(),
                                        "version",
                                        file.version(),
                                        "modified",
                                        file.modified().toString()))
                                .toList(),
                "mark", paths(plan.markersAdded()),
                "unmark", paths(plan.markersRemoved())));
        plan.writeId().ifPresent(id -> json.put("writeId", id));
        plan.table().ifPresent(table -> json.put("table", write(table)));
        return Json.write(json);
    }

    Entry read(Location file, byte[] content) {
        try {
            Json json = Json.parse(content);
            requireKnownVersion(file, Long.toString(json.number("version")));
            CommitPlan plan = new CommitPlan(
                    locations(json, "add"),
                    json.objects("remove").stream()
                            .map(removed -> new FileEntry(
                                    location(removed.string("path")),
                                    removed.number("size"),
                                    removed.string("version"),
                                    Instant.parse(removed.string("modified"))))
                            .toList(),
                    json.has("writeId") ? Optional.of(json.string("writeId")) : Optional.empty(),
                    locations(json, "mark"),
                    locations(json, "unmark"),
                    json.has("table") ? Optional.of(table(json.object("table"))) : Optional.empty());
            Entry entry = new Entry(
                    new Attempt(json.string("attempt")),
                    constant(Entry.State.class, json.string("state")),
                    plan,
                    new Attempt(json.string("owner")),
                    json.number("revision"),
                    json.flag("released"));
            // Settling deletes these, so a damaged entry must not be able to name anybody else's files.
            if (!plan.removed().stream().allMatch(removed -> root.contains(removed.location()))
                    || !plan.added().stream()
                            .allMatch(added -> Attempt.of(added).equals(Optional.of(entry.attempt())))) {
                throw new IllegalArgumentException("it names files that are not this dataset's");
            }
            return entry;
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new InvalidInputException(
                    "The log entry " + file + " is damaged: " + e.getMessage()
                            + ". Restore it from a backup or an earlier object version.",
                    e);
        }
    }

    static void requireKnownVersion(Location file, String version) {
        if (!version.equals(Integer.toString(Site.FORMAT_VERSION))) {
            throw new InvalidInputException(file + " is in format version " + version
                    + ", but this Inlay knows only version " + Site.FORMAT_VERSION + ". Upgrade Inlay.");
        }
    }

    private Map<String, Object> write(CommitPlan.TablePlan table) {
        TableUpdate update = table.update();
        Map<String, Object> json = new TreeMap<>(Map.of(
                "name",
                table.name(),
                "catalog",
                table.catalog(),
                "replaces",
                table.replaces(),
                "redirect",
                folders(table.redirected())));
        json.putAll(Map.of(
                "columns", update.shape().columns().toString(),
                "keys", update.shape().keys().toString(),
                "format", lowerCase(update.format()),
                "compression", lowerCase(update.compression()),
                "redefine", update.redefine(),
                "register", folders(update.written()),
                "drop", update.dropped().stream().map(PartitionPath::toString).toList(),
                "details", update.details()));
        return json;
    }

    private CommitPlan.TablePlan table(Json json) {
        TableUpdate update = new TableUpdate(
                root,
                new DatasetShape(Schema.parse(json.string("columns")), Schema.parse(json.string("keys"))),
                constant(Format.class, json.string("format")),
                constant(Compression.class, json.string("compression")),
                json.flag("redefine"),
                folders(json, "register"),
                json.strings("drop").stream().map(PartitionPath::fromFolders).toList(),
                json.stringMap("details"));
        return new CommitPlan.TablePlan(
                json.string("name"), json.string("catalog"), update, json.flag("replaces"), folders(json, "redirect"));
    }

    private List<Map<String, String>> folders(List<PartitionFolder> folders) {
        return folders.stream()
                .map(folder -> Map.of("partition", folder.path().toString(), "path", path(folder.location())))
                .toList();
    }

    private List<PartitionFolder> folders(Json json, String name) {
        return json.objects(name).stream()
                .map(folder -> new PartitionFolder(
                        PartitionPath.fromFolders(folder.string("partition")), location(folder.string("path"))))
                .toList();
    }

    private List<String> paths(List<Location> locations) {
        return locations.stream().map(this::path).toList();
    }

    private List<Location> locations(Json json, String name) {
        return json.strings(name).stream().map(this::location).toList();
    }

    private String path(Location location) {
        return root.contains(location) ? "./" + root.relativize(location) : location.toString();
    }

    private Location location(String path) {
        if (List.of(path.split("/", -1)).contains("..")) {
            throw new IllegalArgumentException("it names " + path);
        }
        return path.startsWith("./") ? root.resolve(path.substring(2)) : Location.parse(path);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }
}
