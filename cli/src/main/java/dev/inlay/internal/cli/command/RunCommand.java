package dev.inlay.internal.cli.command;

import dev.inlay.error.InlayException;
import dev.inlay.internal.cli.options.EngineOptions;
import dev.inlay.internal.cli.options.VariableOptions;
import dev.inlay.internal.cli.report.SqlReports;
import dev.inlay.internal.cli.terminal.ClosedPipe;
import dev.inlay.internal.cli.terminal.Terminal;
import dev.inlay.sql.PipelineException;
import dev.inlay.sql.SqlPipeline;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        customSynopsis = "DIRECTORY [OPTION]...",
        description = {
            "Run a folder of SQL views, checks and loads.",
            "Steps run in name order. A JSON summary goes to standard output, even after a failure."
        },
        footer = "inlay run pipeline --var ds=2024-06-01 --var env=prod --to s3://bucket/lake")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "DIRECTORY", description = "The folder of SQL files.")
    private Path folder = Path.of("");

    @Mixin
    private VariableOptions variables = new VariableOptions();

    @Option(names = "--to", paramLabel = "LOCATION", description = "The base under which new tables in Glue go.")
    private @Nullable String to;

    @Option(names = "--dry-run", description = "Check the files, show what each step would do, and run nothing.")
    private boolean dryRun;

    @Mixin(name = "SQL engine")
    private EngineOptions engine = new EngineOptions();

    @Override
    void run(Invocation invocation) {
        Terminal terminal = invocation.terminal();
        try {
            SqlPipeline pipeline = invocation
                    .warehouse(engine, to)
                    .pipeline(folder)
                    .with(variables.values())
                    .progress(step -> terminal.say(SqlReports.step(step)));
            terminal.print((dryRun ? pipeline.dryRun() : pipeline).run().toJson());
        } catch (PipelineException failure) {
            try {
                terminal.print(failure.result().toJson());
            } catch (ClosedPipe | InlayException unprinted) {
                // The run must be seen to fail, whatever became of standard output.
                failure.addSuppressed(unprinted);
            }
            throw failure;
        }
    }
}
