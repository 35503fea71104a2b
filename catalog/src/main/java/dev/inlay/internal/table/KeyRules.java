package dev.inlay.internal.table;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.batch.ValueText;
import dev.inlay.internal.catalog.Catalog;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.catalog.PartitionEntry;
import dev.inlay.internal.catalog.SizedText;
import dev.inlay.internal.catalog.TableEntry;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.layout.TableUpdate;
import dev.inlay.internal.runtime.Task;
import dev.inlay.schema.Field;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Refuses a commit that an existing table's partition keys rule out. Afterwards, it could never be finished or undone. */
record KeyRules(Catalog catalog, TableEntry table) {
    private static final Pattern NOT_INDEXABLE = Pattern.compile("[\\x00-\\x02]");

    void check(TableUpdate update, boolean allowsNewKeys) {
        Schema keys = HiveTypes.shape(table).keys();
        if (update.redefine() && !keys.equals(update.shape().keys())) {
            requireChangeable(keys, update.shape().keys(), allowsNewKeys);
        } else if (!update.written().isEmpty()) {
            List<PartitionPath> paths =
                    update.written().stream().map(PartitionFolder::path).toList();
            requireIndexable(paths, keys);
            if (!update.redefine()) {
                requireOnePadding(paths);
            }
        }
    }

    /** A table's keys and its partitions change in separate calls, and neither fits the other in between. */
    private void requireChangeable(Schema before, Schema after, boolean allowed) {
        if (catalog.servesEngines() && !allowed) {
            throw new InvalidInputException("This overwrite would change the partition keys of " + table.name()
                    + " from (" + before + ") to (" + after
                    + "), and queries would find the table empty meanwhile. Partition it as before, write to another table,"
                    + " or accept that with Table.allowNewKeys or --allow-new-keys.");
        }
        if (!catalog.indexedKeys(table.name()).isEmpty()) {
            throw new InvalidInputException(
                    "The table " + table.name()
                            + " has a partition index, so Glue keeps its partition keys as they are. Delete the index, or write to another table.");
        }
    }

    /** An index checks each value against its key's type, and Hive's marker for null is only a string. */
    private void requireIndexable(List<PartitionPath> paths, Schema keys) {
        Task<Set<String>> indexed = Task.lazy(() -> catalog.indexedKeys(table.name()));
        for (PartitionPath path : paths) {
            for (int level = 0; level < keys.size(); level++) {
                Field key = keys.field(level);
                String value = path.values().get(level);
                boolean doubtful = value == null
                        ? !key.type().equals(Type.STRING)
                        : NOT_INDEXABLE.matcher(value).find();
                if (doubtful && indexed.join().contains(key.name())) {
                    throw new InvalidInputException(
                            "The table " + table.name() + " has a partition index on '" + key.name()
                                    + "', which cannot hold " + (value == null ? "null" : ValueText.describe(value))
                                    + ". Give those rows another value, or delete the index.");
                }
            }
        }
    }

    /** Queries take {@code k=a} and {@code k=a } for one partition of a {@code char} key, and a write for two. */
    private void requireOnePadding(List<PartitionPath> paths) {
        SizedText sizes = SizedText.of(table.keys());
        Set<List<String>> padded = new LinkedHashSet<>();
        for (PartitionPath path : paths) {
            List<String> values = PartitionEntry.values(path);
            padded.add(IntStream.range(0, values.size())
                    .mapToObj(level -> sizes.pad(table.keys().get(level).name(), values.get(level)))
                    .toList());
        }
        paths.forEach(path -> padded.remove(PartitionEntry.values(path)));
        catalog.findPartitions(table, List.copyOf(padded)).stream().findFirst().ifPresent(other -> {
            throw new InvalidInputException("The table " + table.name() + " spells that partition with padding, as "
                    + other.values().stream().map(ValueText::describe).collect(Collectors.joining(", "))
                    + ". Pad its keys with spaces likewise.");
        });
    }
}
