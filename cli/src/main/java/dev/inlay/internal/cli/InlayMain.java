package dev.inlay.internal.cli;

import dev.inlay.internal.cli.terminal.Logs;
import dev.inlay.internal.cli.terminal.Terminal;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.nio.channels.Channels;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The process: its streams, its signals and its exit status. */
public final class InlayMain {
    private static final int CLEAN_UP_SECONDS = 10;

    private InlayMain() {}

    public static void main(String[] arguments) {
        // Each of these would only slow the start.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");

        // A channel, unlike the usual stream, can be interrupted while it waits for input.
        System.setIn(Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()));
        Terminal terminal = Terminal.ofProcess();
        Logs.sendTo(terminal);
        CountDownLatch finished = new CountDownLatch(1);
        Thread command = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(command, finished, terminal)));
        int status = Inlay.run(arguments, System.getenv(), terminal);
        finished.countDown();
        System.exit(status);
    }

    /** Writes and queries clean up when their thread is interrupted. */
    private static void stop(Thread command, CountDownLatch finished, Terminal terminal) {
        if (finished.getCount() > 0) {
            command.interrupt();
            try {
                if (!finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
                    terminal.say(
                            "inlay: Stopped before the clean-up ended. The next write, or inlay recover, ends it.");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
