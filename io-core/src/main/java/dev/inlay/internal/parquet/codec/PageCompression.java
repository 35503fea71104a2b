package dev.inlay.internal.parquet.codec;

import com.github.luben.zstd.Zstd;
import dev.inlay.format.Compression;
import dev.inlay.internal.model.bytes.ByteSink;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** Compresses pages. */
public final class PageCompression {
    private PageCompression() {}

    public static CompressionCodec codec(Compression compression) {
        return switch (compression) {
            case NONE -> CompressionCodec.UNCOMPRESSED;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case ZSTD -> CompressionCodec.ZSTD;
        };
    }

    /** Replaces the target's content with the source's, compressed. */
    public static void compress(Compression compression, ByteSink source, ByteSink target) throws IOException {
        byte[] bytes = source.array();
        int length = source.size();
        target.resize(0);
        switch (compression) {
            case NONE -> target.write(bytes, 0, length);
            case SNAPPY -> SnappyPages.compress(source, target);
            case GZIP -> {
                try (GZIPOutputStream gzip = new GZIPOutputStream(target, 8_192)) {
                    gzip.write(bytes, 0, length);
                }
            }
            case ZSTD -> {
                long bound = Zstd.compressBound(length);
                target.resize(NativeCodec.ZSTD_COMPRESS.apply(bytes, 0, length, target.reserve(bound), 0, (int) bound));
            }
        }
    }

    /** As {@link #compress} for bytes that would hardly shrink. Snappy holds them as one literal, which is only copied. */
    public static void store(Compression compression, ByteSink source, ByteSink target) throws IOException {
        if (compression != Compression.SNAPPY || source.size() == 0) {
            compress(compression, source, target);
            return;
        }
        target.resize(0);
        SnappyPages.store(source, target);
    }
}
