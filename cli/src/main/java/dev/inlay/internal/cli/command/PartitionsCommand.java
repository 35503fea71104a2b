package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.DatasetArgument;
import dev.inlay.internal.cli.options.FilterOptions;
import dev.inlay.internal.cli.report.StoredPartition;
import dev.inlay.internal.cli.terminal.Grid;
import dev.inlay.internal.cli.terminal.Wording;
import dev.inlay.table.TablePartition;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        customSynopsis = "(LOCATION | --table DB.NAME) [OPTION]...",
        description = {
            "List partitions.",
            "A table's are those that its catalog has; a location's are those in storage."
        },
        footer = {
            "inlay partitions s3://bucket/flights",
            "inlay partitions --table travel.flights --where 'month >= 6' --json"
        })
final class PartitionsCommand extends Subcommand {
    @Mixin
    private DatasetArgument dataset = new DatasetArgument();

    @Mixin
    private FilterOptions filter = new FilterOptions();

    @Override
    void run(Invocation invocation) {
        if (dataset.isTable()) {
            List<TablePartition> partitions = invocation.table(dataset.name()).partitions(filter.filter());
            show(
                    invocation,
                    partitions,
                    Grid.of("partition", "location")
                            .rows(partitions, partition -> List.of(partition.name(), partition.location())));
        } else {
            List<StoredPartition> partitions = StoredPartition.of(
                    invocation.dataset(dataset).scan().where(filter.filter()).partitions());
            show(
                    invocation,
                    partitions,
                    Grid.of("partition", "files", "size")
                            .alignRight(1, 2)
                            .rows(
                                    partitions,
                                    partition -> List.of(
                                            partition.name(),
                                            Wording.number(partition.files()),
                                            Wording.size(partition.bytes()))));
        }
    }

    private static void show(Invocation invocation, List<?> partitions, Grid grid) {
        if (invocation.wantsJson()) {
            invocation.printJson(Map.of("partitions", partitions));
        } else {
            grid.print(invocation.terminal());
        }
    }
}
