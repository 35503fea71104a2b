package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.UsageException;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
        customSynopsis = "[bash | zsh]",
        description = "Print the completion script for bash and zsh.",
        footer = "source <(inlay completion)")
final class CompletionCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh, which share one script.")
    private String shell = "bash";

    @Override
    void run(Invocation invocation) {
        if (!shell.matches("bash|zsh")) {
            throw new UsageException("There is completion only for bash and zsh.");
        }
        CommandLine all = new CommandLine(CommandSpec.create().name("inlay").mixinStandardHelpOptions(true));
        Commands.NAMES.forEach(name -> all.addSubcommand(name, Commands.parser(name)));
        invocation.terminal().print(AutoComplete.bash("inlay", all));
    }
}
