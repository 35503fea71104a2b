package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.DetailOptions;
import dev.inlay.internal.cli.options.UsageException;
import dev.inlay.internal.cli.report.Summaries;
import dev.inlay.table.TableDefinition;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        customSynopsis = "--table DB.NAME OPTION...",
        description = "Change a table's comments, properties or partition projection.",
        footer = {
            "inlay alter --table travel.flights --comment 'US flights' --column-comment 'delay=In minutes'",
            "inlay alter --table web.logs --projection day=date:2020-01-01,NOW"
        })
final class AlterCommand extends Subcommand {
    @Option(names = "--table", required = true, paramLabel = "DB.NAME", description = "The table to change.")
    private String table = "";

    @Mixin
    private DetailOptions details = new DetailOptions();

    @Override
    void run(Invocation invocation) {
        if (!details.isGiven()) {
            throw new UsageException("Say what to change, such as --comment, --property or --projection.");
        }
        TableDefinition definition = invocation.table(table).alter(details.details());
        invocation.report(Summaries.of(definition.name(), definition), List.of("Changed " + definition.name() + "."));
    }
}
