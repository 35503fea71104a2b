package dev.inlay.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.cli.command.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HelpTest {
    private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--[a-z]+(-[a-z]+)*(?![\\w-])");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+");

    @Test
    void givesEveryCommandExamplesThatParse() {
        String overview = Outcome.of(Map.of(), "--help").data();
        for (String name : Commands.NAMES) {
            String[] examples =
                    Commands.parser(name).getCommandSpec().usageMessage().footer();
            assertThat(overview).contains("\n  " + name + " ");
            assertThat(Outcome.of(Map.of(), name, "--help").data())
                    .isEqualTo(Outcome.of(Map.of(), "help", name).data())
                    .contains(examples);
            for (String example : examples) {
                String arguments = example.replaceAll(".*inlay " + name + "\\)?| > .*\\.csv", "");
                Commands.parser(name)
                        .parseArgs(WORD.matcher(arguments)
                                .results()
                                .map(word -> word.group().replaceAll("^['\"](.*)['\"]$", "$1"))
                                .toArray(String[]::new));
            }
        }
        assertThat(Outcome.of(Map.of()).status()).isEqualTo(2);
    }

    @Test
    void completesCommandsAndOptions() {
        assertThat(Outcome.of(Map.of(), "completion").data()).contains("_picocli_inlay_write", "--partition-by");
    }

    @Test
    void hasEveryOptionThatTheLibraryNames() throws IOException {
        Set<String> named = new TreeSet<>();
        for (String module : List.of("io-core", "partitioning", "catalog")) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Files.readAllLines(file).stream()
                            .filter(line -> line.contains("\""))
                            .forEach(line ->
                                    OPTION.matcher(line).results().forEach(option -> named.add(option.group())));
                }
            }
        }
        named.remove("--add-opens");
        assertThat(named).contains("--mode");
        Commands.NAMES.forEach(name -> named.removeAll(
                Commands.parser(name).getCommandSpec().optionsMap().keySet()));
        assertThat(named).isEmpty();
    }
}
