package dev.inlay.internal.parquet.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.inlay.testing.Jvm;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

class NativeCodecTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 70_000, 1 << 20, 5 << 20})
    void agreesWithTheLibrariesAtEverySize(int length) throws IOException {
        roundTrip(length);
    }

    @Test
    void worksWhereDirectMemoryIsShort() throws Exception {
        Process child = Jvm.of(NativeCodecTest.class, List.of("-XX:MaxDirectMemorySize=256k"))
                .start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);

        assertThat(child.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) throws IOException {
        roundTrip(1 << 20);
    }

    private static void roundTrip(int length) throws IOException {
        byte[] page = new byte[length];
        new Random(length)
                .ints(length / 3, 0, Math.max(1, length))
                .forEach(position -> page[position] = (byte) position);
        int room = Snappy.maxCompressedLength(length) + 64;

        assertThat(Snappy.uncompress(apply(NativeCodec.SNAPPY_COMPRESS, page, room)))
                .isEqualTo(page);
        assertThat(Zstd.decompress(apply(NativeCodec.ZSTD_COMPRESS, page, room), length))
                .isEqualTo(page);
        assertThat(apply(NativeCodec.SNAPPY_DECOMPRESS, Snappy.compress(page), length))
                .isEqualTo(page);
        assertThat(apply(NativeCodec.ZSTD_DECOMPRESS, Zstd.compress(page), length))
                .isEqualTo(page);
    }

    private static byte[] apply(NativeCodec codec, byte[] bytes, int room) throws IOException {
        byte[] shifted = new byte[bytes.length + 3];
        System.arraycopy(bytes, 0, shifted, 3, bytes.length);
        byte[] target = new byte[5 + room];
        return Arrays.copyOfRange(target, 5, 5 + codec.apply(shifted, 3, bytes.length, target, 5, room));
    }
}
