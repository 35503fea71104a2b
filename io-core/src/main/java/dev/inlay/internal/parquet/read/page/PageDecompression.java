package dev.inlay.internal.parquet.read.page;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.parquet.codec.NativeCodec;
import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Refusals;
import dev.inlay.internal.parquet.read.bytes.Scratch;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages, and believes the size that a header states only as far as the codec could deliver it. */
public final class PageDecompression {
    /** The most that deflate can expand, which is more than snappy, LZ4 and LZO can. */
    private static final long RATIO = 1_032;

    private static final int ALWAYS_PLAUSIBLE = 8 << 20;

    private PageDecompression() {}

    /** The result lies in the scratch, unless nothing was compressed. */
    public static ByteCursor apply(CompressionCodec codec, ByteCursor stored, int size, Scratch scratch) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return stored;
        }
        if (size == 0) {
            return stored.take(0);
        }
        try {
            if (size > 0 && isPlausible(codec, stored, size)) {
                byte[] into = scratch.reserve(size);
                if (decompress(codec, stored, into, size) == size) {
                    return new ByteCursor(into, 0, size);
                }
            }
        } catch (IOException | RuntimeException e) {
            throw Refusals.damaged("a page is not valid " + codec, e);
        }
        throw Refusals.damaged("a page does not have the size that its header states");
    }

    private static boolean isPlausible(CompressionCodec codec, ByteCursor stored, int size) throws IOException {
        if (codec == CompressionCodec.SNAPPY
                && Snappy.uncompressedLength(stored.data(), stored.position(), stored.remaining()) != size) {
            // The native code writes as much as the stream says, whatever the room.
            return false;
        }
        if (size <= ALWAYS_PLAUSIBLE || size <= RATIO * stored.remaining()) {
            return true;
        }
        if (codec != CompressionCodec.ZSTD && codec != CompressionCodec.BROTLI) {
            return false;
        }
        // These two have no such bound, so they prove the size before it is allocated.
        try (InputStream stream = stream(codec, stored)) {
            byte[] discarded = new byte[1 << 16];
            long seen = 0;
            for (int read = 0; read >= 0 && seen < size; read = stream.read(discarded)) {
                seen += read;
            }
            return seen >= size;
        }
    }

    private static long decompress(CompressionCodec codec, ByteCursor stored, byte[] into, int size)
            throws IOException {
        byte[] data = stored.data();
        return switch (codec) {
            case SNAPPY ->
                NativeCodec.SNAPPY_DECOMPRESS.apply(data, stored.position(), stored.remaining(), into, 0, size);
            case ZSTD -> NativeCodec.ZSTD_DECOMPRESS.apply(data, stored.position(), stored.remaining(), into, 0, size);
            case LZ4_RAW -> block(new Lz4Decompressor(), stored, into, 0, size);
            case LZ4 -> framedOrBare(new Lz4Decompressor(), stored, into, size);
            case LZO -> framedOrBare(new LzoDecompressor(), stored, into, size);
            case GZIP, BROTLI, UNCOMPRESSED -> {
                try (InputStream stream = stream(codec, stored)) {
                    // Asking for one more byte reaches gzip's own checksum.
                    yield stream.readNBytes(into, 0, size + 1);
                }
            }
        };
    }

    private static InputStream stream(CompressionCodec codec, ByteCursor stored) throws IOException {
        InputStream bytes = new ByteArrayInputStream(stored.data(), stored.position(), stored.remaining());
        return switch (codec) {
            case GZIP -> new GZIPInputStream(bytes, 16 << 10);
            case BROTLI -> new BrotliInputStream(bytes);
            case ZSTD -> new ZstdInputStreamNoFinalizer(bytes);
            default -> bytes;
        };
    }

    /** Under one codec's name, Hadoop wrote blocks with their sizes in front, and others a bare block. */
    private static int framedOrBare(Decompressor codec, ByteCursor stored, byte[] into, int size) {
        try {
            ByteCursor frames = stored.copy();
            int done = 0;
            while (done < size) {
                long end = done + Integer.toUnsignedLong(Integer.reverseBytes(frames.readInt()));
                while (done < end) {
                    done += block(codec, frames.take(Integer.reverseBytes(frames.readInt())), into, done, size);
                }
            }
            return done;
        } catch (InvalidInputException | MalformedInputException notFramed) {
            return block(codec, stored, into, 0, size);
        }
    }

    private static int block(Decompressor codec, ByteCursor stored, byte[] into, int offset, int end) {
        int size = codec.decompress(stored.data(), stored.position(), stored.remaining(), into, offset, end - offset);
        if (size < 0) {
            throw Refusals.damaged("a compressed block overruns its page");
        }
        return size;
    }
}
