package dev.inlay.internal.cli.command;

import dev.inlay.internal.cli.options.ConnectionOptions;
import dev.inlay.internal.cli.options.GeneralOptions;
import dev.inlay.internal.cli.terminal.Terminal;
import java.util.Map;
import picocli.CommandLine.Mixin;

/** What every command takes. Its {@code @Command} gives the synopsis, the purpose and, as the footer, examples. */
public abstract class Subcommand {
    /** A mixin with a name has its own section in the help. */
    static final String CONNECTIONS = "Catalog and AWS";

    static final String GENERAL = "General";

    @Mixin(name = CONNECTIONS)
    private ConnectionOptions connections = new ConnectionOptions();

    @Mixin(name = GENERAL)
    private GeneralOptions general = new GeneralOptions();

    abstract void run(Invocation invocation);

    public final void execute(Map<String, String> environment, Terminal terminal) {
        terminal.setVerbose(general.verbose());
        try (Invocation invocation = new Invocation(general, connections, environment, terminal)) {
            terminal.progress().start();
            run(invocation);
        }
    }
}
