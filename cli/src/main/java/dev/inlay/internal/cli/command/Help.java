package dev.inlay.internal.cli.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The text of {@code --help}. */
public final class Help {
    private static final int WIDTH = 100;
    private static final int OPTION_WIDTH = 32;

    private Help() {}

    public static String version() {
        return Objects.requireNonNullElse(Help.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    public static String overview() {
        StringBuilder commands = new StringBuilder();
        for (String name : Commands.NAMES) {
            String purpose = Commands.type(name).getAnnotation(Command.class).description()[0];
            commands.append(String.format(Locale.ROOT, "  %-12s%s\n", name, purpose));
        }
        return """
                Inlay writes Hive-partitioned Parquet, reads it back filtered, and keeps Glue and Athena in step.

                Usage: inlay COMMAND [OPTION]...

                Commands:
                %s
                Examples:
                  inlay write flights.csv --to s3://bucket/flights --partition-by 'month(date)'
                  inlay read s3://bucket/flights --where 'delay > 60' --limit 10
                  inlay write flights.csv --catalog lake --table travel.flights

                'inlay COMMAND --help' shows a command's options and examples, and 'inlay --version' the version.""".formatted(commands);
    }

    /** Examples come before the options, and each mixin's options stand under its name. */
    public static String of(CommandLine parser) {
        CommandSpec command = parser.getCommandSpec();
        command.usageMessage().width(WIDTH).longOptionsMaxWidth(OPTION_WIDTH).sortOptions(false);
        var help = new CommandLine.Help(command, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
        StringBuilder text = new StringBuilder("Usage: inlay " + command.name() + " ")
                .append(String.join("", command.usageMessage().customSynopsis()))
                .append("\n\n")
                .append(help.description())
                .append("\nExamples:\n");
        for (String example : command.usageMessage().footer()) {
            text.append("  ").append(example).append('\n');
        }
        Map<String, List<OptionSpec>> sections = new LinkedHashMap<>();
        List<OptionSpec> own = new ArrayList<>(command.options());
        sections.put("Options", own);
        command.mixins().forEach((name, mixin) -> {
            if (Character.isUpperCase(name.charAt(0))) {
                own.removeAll(mixin.options());
                sections.put(name, mixin.options());
            }
        });
        for (String last : List.of(Subcommand.CONNECTIONS, Subcommand.GENERAL)) {
            sections.put(last, requireNonNull(sections.remove(last)));
        }
        text.append(command.positionalParameters().isEmpty() ? "" : "\nArguments:\n" + help.parameterList());
        sections.forEach((name, options) ->
                text.append(options.isEmpty() ? "" : "\n" + name + ":\n" + help.optionListExcludingGroups(options)));
        return text.toString().replace("\r", "").stripTrailing();
    }
}
