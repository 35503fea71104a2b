package dev.inlay.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.cli.terminal.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest extends CommandFixture {
    private static final String HOSTILE = "\u001B[2J" + (char) 0x202E + "\u009B";
    private static final String TAMED = "\\u001b[2J\\u202e\\u009b";

    @Test
    void neutralisesDataOnAScreenAndInTablesOnly() {
        Path input = file("a.csv", "a,b" + HOSTILE + "\n1,\"x\ny" + HOSTILE + "\"\n");
        assertThat(inlay("read", input, "--format", "csv").data()).contains("y" + HOSTILE);
        assertThat(inlay("read", input).data())
                .contains("b" + TAMED, "x\\ny" + TAMED)
                .hasLineCount(3);
        assertThat(Outcome.of(Terminal.Kind.SCREEN, Map.of(), "read", input, "--format", "csv")
                        .data())
                .contains("b" + TAMED, "x\ny" + TAMED);
        inlay("read", input, "--columns", "q\nq" + HOSTILE).assertRefused(1, TAMED);
    }

    @Test
    void keepsCharactersWholeAcrossWrites() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        try (Terminal terminal = new Terminal(screen, screen, Terminal.Kind.SCREEN, false, 0)) {
            for (byte each : ("東\n" + HOSTILE).getBytes(UTF_8)) {
                terminal.output().write(each);
            }
        }
        assertThat(screen.toString(UTF_8)).isEqualTo("東\n" + TAMED);
    }

    @Test
    void cutsTextOnlyOnAScreenAndSaysSo() {
        Path input = file("a.csv", "n,text,more,last\n12345678901234567," + "東".repeat(30) + ",abcdefgh,x\n");
        Outcome screen = Outcome.of(Terminal.Kind.SCREEN, Map.of(), "read", input);
        assertThat(screen.data()).endsWith("\n12345678901234567  " + "東".repeat(10) + "…\n");
        assertThat(screen.errors()).contains("1 row. No room for more, last.");
        assertThat(inlay("read", input).data()).endsWith("東".repeat(30) + "  abcdefgh  x\n");
    }

    @Test
    void streamsALongTableWithoutCuttingLateValues() {
        inlay("write", file("a.csv", "a,b\n" + "x,1\n".repeat(50_000) + "y".repeat(99) + ",2\n"), "--to", dataset)
                .said();
        assertThat(inlay("read", dataset).data()).hasLineCount(50_003).endsWith("y".repeat(99) + "  2\n");
    }

    @ParameterizedTest
    @CsvSource({
        "PIPE, Broken pipe, 0, ''",
        "PIPE, Try again, 1, 'inlay: Standard output cannot be written: Try again.'",
        "FILE, No space, 1, 'inlay: Standard output cannot be written: No space.'"
    })
    void isQuietOnlyOnAClosedPipe(Terminal.Kind kind, String reason, int status, String message) {
        OutputStream broken = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(reason);
            }
        };
        for (String format : List.of("table", "csv", "jsonl")) {
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            assertThat(Inlay.run(
                            Outcome.words("read", sales, "--format", format),
                            Map.of(),
                            new Terminal(broken, errors, kind, false, 0)))
                    .isEqualTo(status);
            assertThat(errors.toString(UTF_8).strip()).isEqualTo(message);
        }
    }
}
