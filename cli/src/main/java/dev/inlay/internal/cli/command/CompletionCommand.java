package dev.inlay.internal.cli.command;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
        customSynopsis = "",
        description = "Print the completion script for bash and zsh.",
        footer = "source <(inlay completion)")
final class CompletionCommand extends Subcommand {
    @Override
    void run(Invocation invocation) {
        CommandLine all = new CommandLine(CommandSpec.create().name("inlay").mixinStandardHelpOptions(true));
        Commands.NAMES.forEach(name -> all.addSubcommand(name, Commands.parser(name)));
        invocation.terminal().print(AutoComplete.bash("inlay", all));
    }
}
