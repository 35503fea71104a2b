package dev.inlay.testing;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Starts other JVMs on this one's class path. */
public final class Jvm {
    private Jvm() {}

    /** Runs a class with the class path's chosen entries. Its errors join its output. */
    public static ProcessBuilder of(Class<?> main, Predicate<String> jars, List<String> options, String... arguments) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jars)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:-UsePerfData"));
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** Runs a class with the whole class path. */
    public static ProcessBuilder of(Class<?> main, List<String> options, String... arguments) {
        return of(main, entry -> true, options, arguments);
    }
}
