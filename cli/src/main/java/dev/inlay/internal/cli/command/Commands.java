package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.Converters;
import dev.inlay.internal.cli.options.UsageException;
import dev.inlay.internal.schema.Names;
import java.util.List;
import picocli.CommandLine;

/** Finds a command by its name. Only the one that is asked for is built, since building is slow. */
public final class Commands {
    /** In the order of the help. */
    public static final List<String> NAMES = List.of(
            "write",
            "read",
            "describe",
            "partitions",
            "compact",
            "delete",
            "recover",
            "register",
            "repair",
            "alter",
            "drop",
            "tables",
            "databases",
            "query",
            "load",
            "run",
            "completion");

    private Commands() {}

    public static CommandLine parser(String name) {
        CommandLine parser = new CommandLine(create(name)).setCommandName(name).setExpandAtFiles(false);
        Converters.register(parser);
        return parser;
    }

    static Subcommand create(String name) {
        return switch (name) {
            case "write" -> new WriteCommand();
            case "read" -> new ReadCommand();
            case "describe" -> new DescribeCommand();
            case "partitions" -> new PartitionsCommand();
            case "compact" -> new CompactCommand();
            case "delete" -> new DeleteCommand();
            case "recover" -> new RecoverCommand();
            case "register" -> new RegisterCommand();
            case "repair" -> new RepairCommand();
            case "alter" -> new AlterCommand();
            case "drop" -> new DropCommand();
            case "tables" -> new TablesCommand();
            case "databases" -> new DatabasesCommand();
            case "query" -> new QueryCommand();
            case "load" -> new LoadCommand();
            case "run" -> new RunCommand();
            case "completion" -> new CompletionCommand();
            default ->
                throw new UsageException(
                        name.startsWith("-")
                                ? "The command comes first, and its options after it."
                                : "There is no command '" + name + "'. " + Names.hint(name, NAMES));
        };
    }
}
