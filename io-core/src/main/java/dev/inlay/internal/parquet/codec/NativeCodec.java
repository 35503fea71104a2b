package dev.inlay.internal.parquet.codec;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * The calls into native code, which get copies outside the heap. Arrays would hold off the collector, and with that
 * Java 17 and 21 fail other threads' allocations with a false {@link OutOfMemoryError}. Thread-safe.
 */
public enum NativeCodec {
    SNAPPY_COMPRESS,
    SNAPPY_DECOMPRESS,
    ZSTD_COMPRESS,
    ZSTD_DECOMPRESS;

    private static final int ZSTD_LEVEL = 3;

    /** Enough for a usual page in both forms. Larger ones are rare, and stay in the heap. */
    private static final int LARGEST = 4 << 20;

    /** Weak, so that the collector frees them when anything else runs out of direct memory. */
    private static final Deque<WeakReference<ByteBuffer>> IDLE = new ConcurrentLinkedDeque<>();

    /** Some containers allow only a few megabytes of direct memory, and each refusal takes a full collection. */
    private static volatile boolean refused;

    /** Writes at most {@code room} bytes from {@code start} on, and returns how many. Snappy relies on the room to suffice. */
    public int apply(byte[] source, int offset, int length, byte[] target, int start, int room) throws IOException {
        ByteBuffer buffer = refused || (long) length + room >= LARGEST ? null : borrow(length + room);
        if (buffer == null) {
            return inHeap(source, offset, length, target, start, room);
        }
        int size = outsideHeap(buffer.put(0, source, offset, length).slice(0, length), buffer.slice(length, room));
        buffer.get(length, target, start, size);
        IDLE.push(new WeakReference<>(buffer));
        return size;
    }

    private static @Nullable ByteBuffer borrow(int bytes) {
        WeakReference<ByteBuffer> idle = IDLE.poll();
        ByteBuffer buffer = idle == null ? null : idle.get();
        try {
            return buffer != null && buffer.capacity() >= bytes
                    ? buffer
                    : ByteBuffer.allocateDirect(2 * Integer.highestOneBit(bytes));
        } catch (OutOfMemoryError e) {
            refused = true;
            return null;
        }
    }

    private int outsideHeap(ByteBuffer source, ByteBuffer target) throws IOException {
        return switch (this) {
            case SNAPPY_COMPRESS -> Snappy.compress(source, target);
            case SNAPPY_DECOMPRESS -> Snappy.uncompress(source, target);
            case ZSTD_COMPRESS -> Zstd.compress(target, source, ZSTD_LEVEL);
            case ZSTD_DECOMPRESS -> Zstd.decompress(target, source);
        };
    }

    private int inHeap(byte[] source, int offset, int length, byte[] target, int start, int room) throws IOException {
        return switch (this) {
            case SNAPPY_COMPRESS -> Snappy.compress(source, offset, length, target, start);
            case SNAPPY_DECOMPRESS -> Snappy.uncompress(source, offset, length, target, start);
            case ZSTD_COMPRESS -> (int) Zstd.compressByteArray(target, start, room, source, offset, length, ZSTD_LEVEL);
            case ZSTD_DECOMPRESS -> (int) Zstd.decompressByteArray(target, start, room, source, offset, length);
        };
    }
}
