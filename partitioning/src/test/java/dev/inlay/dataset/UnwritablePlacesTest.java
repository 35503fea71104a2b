package dev.inlay.dataset;

import static dev.inlay.dataset.WriteMode.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.InlayException;
import dev.inlay.error.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write that cannot go where it should is refused, and does not stand in the way of the next. */
class UnwritablePlacesTest {
    record Visit(int id, String page) {}

    @TempDir
    Path root;

    @Test
    void aValueTooLongForAFolder() {
        assertThatThrownBy(() -> append("é".repeat(150))).isInstanceOf(InlayException.class);
        assertThat(append("é".repeat(125)).rows()).isOne();
        assertThatThrownBy(() -> append("x".repeat(251))).hasMessageContaining("255 bytes");
        assertThat(Dataset.open(root).scan().count()).isOne();
    }

    @Test
    void aValueTooLongInADryRun() {
        Write write = Dataset.open(root).write().partitionBy("page").dryRun();
        assertThatThrownBy(() -> write.records(Visit.class, List.of(new Visit(1, "x".repeat(251)))))
                .hasMessageContaining("255 bytes");
    }

    @Test
    void aFolderThatReadersWouldSkip() {
        Write write = Dataset.open(root).write().partition(".run", 1);
        assertThatThrownBy(() -> write.records(Visit.class, List.of(new Visit(1, "home"))))
                .hasMessageContaining(".run=1");
        assertThatThrownBy(() -> append("a_$folder$")).hasMessageContaining("would skip");
    }

    /** The link stands in for a file system that ignores letter case. */
    @Test
    void aFolderThatIsAnotherValuesToo() throws IOException {
        append("home");
        Path alias = Files.createSymbolicLink(root.resolve("page=HOME"), root.resolve("page=home"));
        assertThatThrownBy(() -> append("HOME")).hasMessageContainingAll("page=HOME", "page=home");
        Files.delete(alias);
        assertThat(Dataset.open(root).scan().count()).isOne();
    }

    @Test
    void aFileWhereAFolderShouldBe() throws IOException {
        append("home");
        Files.createFile(root.resolve("page=blocked"));
        assertThatThrownBy(() -> append("blocked")).hasMessageContaining("page=blocked");
        append("home");
        assertThat(Dataset.open(root).scan().count()).isEqualTo(2);
    }

    @Test
    void aFolderBehindADanglingLink() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("link"), root.resolve("unmounted"));
        Write write = Dataset.open(link.resolve("visits")).write();
        assertThatThrownBy(() -> write.records(Visit.class, List.of(new Visit(1, "home"))))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("link/visits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gs://bucket/visits", "abfs://container/visits"})
    void aStoreThatCannotReplaceAFileAtomically(String location) {
        try (Dataset dataset = Dataset.open(location)) {
            assertThatThrownBy(() -> dataset.write().records(Visit.class, List.of(new Visit(1, "home"))))
                    .hasMessageContainingAll(location, "can be read but not written");
        }
    }

    private WriteResult append(String page) {
        return Dataset.open(root)
                .write()
                .mode(APPEND)
                .partitionBy("page")
                .records(Visit.class, List.of(new Visit(1, page)));
    }
}
