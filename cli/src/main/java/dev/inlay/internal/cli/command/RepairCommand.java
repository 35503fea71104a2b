package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.FilterOptions;
import dev.inlay.internal.cli.options.Given;
import dev.inlay.internal.cli.report.CatalogReports;
import dev.inlay.internal.cli.report.Summaries;
import dev.inlay.table.Repair;
import dev.inlay.table.RepairResult;
import dev.inlay.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        customSynopsis = "--table DB.NAME [OPTION]...",
        description = "Bring a table's partitions in line with storage.",
        footer = {
            "inlay repair --table travel.flights",
            "inlay repair --table web.logs --where \"day >= '2024-06-01'\" --drop-missing --dry-run"
        })
final class RepairCommand extends Subcommand {
    @Option(names = "--table", required = true, paramLabel = "DB.NAME", description = "The table to repair.")
    private String name = "";

    @Mixin
    private FilterOptions filter = new FilterOptions();

    @Option(names = "--drop-missing", description = "Also drop the partitions whose files are gone.")
    private boolean dropMissing;

    @Option(names = "--dry-run", description = "Show the difference, and change nothing.")
    private boolean dryRun;

    @Override
    void run(Invocation invocation) {
        Table table = invocation.table(name);
        RepairResult result = new Given<>(table.newRepair().where(filter.filter()))
                .when(dropMissing, Repair::dropMissing)
                .when(dryRun, Repair::dryRun)
                .value()
                .run();
        invocation.report(Summaries.of(table.name(), result), CatalogReports.repair(table.name(), result));
    }
}
