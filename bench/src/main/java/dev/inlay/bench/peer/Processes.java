package dev.inlay.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.runtime.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The tools that run outside this JVM. */
public final class Processes {
    public static final String INLAY = System.getProperty("bench.launcher", "bin/inlay");
    public static final String PYTHON = System.getProperty("bench.python", "python3");

    private Processes() {}

    /** What a command printed. It must succeed. */
    public static String run(String... command) {
        try {
            Process process = new ProcessBuilder(command).start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            String messages = new String(process.getErrorStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed: " + messages);
            }
            return printed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw Threads.interrupted(e);
        }
    }
}
