package dev.inlay.internal.parquet.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.model.bytes.ByteSink;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

class SnappyPagesTest {
    private static final int ROWS = 20_000;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 127, 128, 16_384, 65_535, 65_536, 65_537, 73_728, 73_729, 700_000})
    void twoDecodersReadEveryLength(int length) throws IOException {
        byte[] page = Arrays.copyOf(page(row -> row / 5_000 == 2 ? "the same" + " words".repeat(5) : uuid()), length);
        byte[] stored = compress(page);
        byte[] decoded = new byte[length];

        assertThat(Snappy.uncompress(stored)).isEqualTo(page);
        assertThat(new SnappyDecompressor().decompress(stored, 0, stored.length, decoded, 0, length))
                .isEqualTo(length);
        assertThat(decoded).isEqualTo(page);
    }

    @Test
    void whatShrinksWellIsAsTheLibraryWritesIt() throws IOException {
        byte[] page = page(row -> "/pages/" + random.nextInt(50_000));

        assertThat(compress(page)).isEqualTo(Snappy.compress(page));
    }

    @Test
    void randomTextGetsShortBlocksForAFewMoreBytes() throws IOException {
        byte[] page = page(row -> uuid());
        int usual = Snappy.compress(page).length;

        assertThat(compress(page).length).isBetween(usual * 101 / 100, usual * 105 / 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 2_000, 4_000, 8_000, 30_000})
    void randomTextThatRepeatsFarApartKeepsItsSaving(int distinct) throws IOException {
        String[] ids = new String[distinct];
        Arrays.setAll(ids, index -> uuid());
        byte[] page = page(row -> ids[random.nextInt(distinct)]);

        assertThat(compress(page).length).isLessThan(Snappy.compress(page).length * 105 / 100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void repeatsThatBeginLateInAPageKeepTheirSaving(boolean inOrder) throws IOException {
        String[] ids = new String[inOrder ? 400 : 4_000];
        Arrays.setAll(ids, index -> uuid());
        byte[] page = page(row -> row < 4_000 ? uuid() : ids[inOrder ? row % ids.length : random.nextInt(ids.length)]);

        assertThat(compress(page).length).isLessThan(Snappy.compress(page).length * 105 / 100);
    }

    /** With its length in front, as a page has it. */
    private String uuid() {
        return "$\0\0\0" + new UUID(random.nextLong(), random.nextLong()).toString();
    }

    private static byte[] page(IntFunction<String> values) {
        return IntStream.range(0, ROWS).mapToObj(values).collect(joining()).getBytes(UTF_8);
    }

    private static byte[] compress(byte[] page) throws IOException {
        ByteSink source = new ByteSink();
        source.write(page, 0, page.length);
        ByteSink target = new ByteSink();
        SnappyPages.compress(source, target);
        return Arrays.copyOf(target.array(), target.size());
    }
}
