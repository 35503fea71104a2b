package dev.inlay.internal.table;

import dev.inlay.filter.Filter;
import dev.inlay.internal.catalog.Catalog;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.catalog.TableEntry;
import dev.inlay.internal.catalog.TableKind;
import dev.inlay.internal.commit.Commits;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.log.Look;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.runtime.Task;
import dev.inlay.internal.storage.Traffic;
import dev.inlay.schema.Schema;
import dev.inlay.table.RepairOptions;
import dev.inlay.table.RepairResult;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Makes the catalog agree with storage. */
record Repair(TableEntry table, Difference difference) {
    static RepairResult run(CatalogLink link, RepairOptions options) {
        Traffic traffic = new Traffic();
        TableEntry table = TableKind.requireFolders(link.require());
        Site site = link.site(table.folder(), traffic);
        TableKind.requirePlainFolder(site.storage(), site.root());
        Look look = Look.at(site);
        Repair planned = plan(link, site, look, table, options);
        boolean needless = look.isSettled() && !planned.changes(site, options);
        Repair done = options.isDryRun() || needless
                ? planned
                : Commits.inTurn(site, turn -> {
                    Repair repair =
                            turn.follows(look) ? planned : plan(link, site, turn, link.requireAt(site), options);
                    repair.apply(link.store(), site, options);
                    return repair;
                });
        return done.result(site, options, traffic);
    }

    private static Repair plan(CatalogLink link, Site site, Look look, TableEntry table, RepairOptions options) {
        Predicate<PartitionPath> wanted = PathFilter.matches(options.filter(), table);
        Schema keys = HiveTypes.shape(table).keys();
        if (keys.isEmpty()) {
            return new Repair(table, Difference.NONE);
        }
        Task<List<PartitionFolder>> registered =
                Task.start(site.context().requests(), () -> link.registered(table, Filter.all()));
        try {
            FoundPartitions found = FoundPartitions.list(site, look, keys, wanted);
            return new Repair(table, Difference.of(site, look, keys, found, registered.join(), wanted));
        } finally {
            registered.cancel();
        }
    }

    private boolean isMisdirected(Site site) {
        return !table.folder().equals(site.root());
    }

    private boolean changes(Site site, RepairOptions options) {
        return isMisdirected(site)
                || !difference.added().isEmpty()
                || !difference.moved().isEmpty()
                || (options.dropsMissing() && !difference.missing().isEmpty());
    }

    private void apply(Catalog catalog, Site site, RepairOptions options) {
        if (isMisdirected(site)) {
            catalog.updateTable(table.name(), current -> current.at(site.root()));
        }
        difference.apply(catalog, table, options.dropsMissing());
    }

    private RepairResult result(Site site, RepairOptions options, Traffic traffic) {
        List<String> missing = Descriptions.names(difference.missing());
        Map<String, String> skipped = new TreeMap<>();
        difference.skipped().forEach((folder, reason) -> skipped.put(folder.toString(), reason));
        return new RepairResult(
                options.isDryRun(),
                Descriptions.names(difference.added()),
                isMisdirected(site) ? List.of(table.name().toString()) : Descriptions.names(difference.moved()),
                options.dropsMissing() ? missing : List.of(),
                options.dropsMissing() ? List.of() : missing,
                Collections.unmodifiableMap(skipped),
                traffic.requests());
    }
}
