package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.terminal.SafeText;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        customSynopsis = "[OPTION]...",
        description = "List databases.",
        footer = "inlay databases --catalog-id 123456789012")
final class DatabasesCommand extends Subcommand {
    @Override
    void run(Invocation invocation) {
        List<String> databases = invocation.warehouse().databases();
        if (invocation.wantsJson()) {
            invocation.printJson(Map.of("databases", databases));
        } else {
            databases.forEach(name -> invocation.terminal().print(SafeText.line(name)));
        }
    }
}
