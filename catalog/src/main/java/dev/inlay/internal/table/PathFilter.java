package dev.inlay.internal.table;

import dev.inlay.error.InvalidInputException;
import dev.inlay.filter.Filter;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.catalog.KeyLiterals;
import dev.inlay.internal.catalog.PaddedFilter;
import dev.inlay.internal.catalog.SizedText;
import dev.inlay.internal.catalog.TableEntry;
import dev.inlay.internal.filter.BoundFilter;
import dev.inlay.internal.filter.ColumnFacts;
import dev.inlay.internal.filter.Filters;
import dev.inlay.internal.layout.DatasetShape;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.schema.Names;
import dev.inlay.schema.Schema;
import java.util.function.Predicate;

/** Filters as tests on partition paths, which may still lack their inner levels. */
final class PathFilter {
    private PathFilter() {}

    /** The filter may name any column. */
    static Predicate<PartitionPath> mayMatch(Filter filter, DatasetShape shape) {
        return test(BoundFilter.bindKeys(filter, name -> KeyLiterals.key(shape, name), Schema.of()), shape.keys());
    }

    /** Refuses a filter that names anything but partition keys. */
    static Predicate<PartitionPath> matches(Filter filter, TableEntry table) {
        Schema keys = HiveTypes.shape(table).keys();
        for (String name : Filters.names(filter)) {
            if (Names.match(keys, name) < 0) {
                throw new InvalidInputException("'" + name + "' is not a partition key of " + table.name() + ". "
                        + Names.hint(name, keys.names()));
            }
        }
        SizedText sizes = SizedText.of(table.keys());
        Predicate<PartitionPath> test = test(BoundFilter.bind(PaddedFilter.of(filter, table), keys), keys);
        return path -> test.test(sizes.pad(path));
    }

    private static Predicate<PartitionPath> test(BoundFilter filter, Schema keys) {
        return path -> {
            // Only the values that the filter reads need to parse, so that it can leave a malformed partition out.
            PartitionPath read = PartitionPath.ROOT;
            for (int level = 0; level < path.keys().size(); level++) {
                if (filter.columns().indexOf(path.keys().get(level)) >= 0) {
                    read = read.plus(path.keys().get(level), path.values().get(level));
                }
            }
            return filter.given(read.parse(keys)).judge(column -> ColumnFacts.UNKNOWN) != BoundFilter.Verdict.NONE;
        };
    }
}
