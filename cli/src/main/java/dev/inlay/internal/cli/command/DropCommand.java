package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.FilterOptions;
import dev.inlay.internal.cli.report.CatalogReports;
import dev.inlay.internal.cli.report.Summaries;
import dev.inlay.table.Drop;
import dev.inlay.table.DropResult;
import dev.inlay.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        customSynopsis = "--table DB.NAME [OPTION]...",
        description = {
            "Remove a table from the catalog.",
            "With a filter, remove only the partitions that match. The files stay unless you ask."
        },
        footer = {
            "inlay drop --table travel.flights",
            "inlay drop --table travel.flights --where 'month = 6' --delete-data --dry-run"
        })
final class DropCommand extends Subcommand {
    @Option(names = "--table", required = true, paramLabel = "DB.NAME", description = "The table.")
    private String name = "";

    @Mixin
    private FilterOptions filter = new FilterOptions();

    @Option(names = "--delete-data", description = "Delete the data files too.")
    private boolean deleteData;

    @Option(names = "--dry-run", description = "Show what would be removed, and change nothing.")
    private boolean dryRun;

    @Override
    void run(Invocation invocation) {
        Table table = invocation.table(name);
        Drop drop = filter.isGiven() ? table.drop().where(filter.filter()) : table.drop();
        drop = deleteData ? drop.deleteData() : drop;
        DropResult result = (dryRun ? drop.dryRun() : drop).run();
        invocation.report(Summaries.of(table.name(), result), CatalogReports.drop(table.name(), result, deleteData));
    }
}
