package dev.inlay.internal.parquet.codec;

import dev.inlay.internal.model.bytes.ByteSink;
import java.io.IOException;

/** Builds a page's Snappy stream, which is its length and then the literals and copies that make it. */
final class SnappyPages {
    /** Snappy's compressor itself looks for repeats only within blocks of this size. */
    private static final int LONG_BLOCK = 64 << 10;

    private static final int SHORT_BLOCK = 8 << 10;

    /** Bytes count as random if they keep more than this share of their size. */
    private static final double RANDOM = 0.8;

    /** Above this share Snappy has skipped ahead, so the block does not tell whether the bytes repeat. */
    private static final double SKIPPED = 0.96;

    /** How much larger than a long block, byte for byte, a short one may come out. */
    private static final double ALLOWANCE = 1.05;

    /** The tag of a literal whose length, less one, follows in four bytes. */
    private static final int LONG_LITERAL = 63 << 2;

    private SnappyPages() {}

    /**
     * In a long block of random text, such as UUIDs, most repeats are four bytes that match by chance. They save next to
     * nothing, and slow the writer and every reader. Short blocks have few of them.
     */
    static void compress(ByteSink source, ByteSink target) throws IOException {
        target.writeVarint(source.size());
        boolean isShort = false;
        double limit = 0;
        for (int from = 0, length; from < source.size(); from += length) {
            length = Math.min(source.size() - from, isShort ? SHORT_BLOCK : LONG_BLOCK);
            double share = (double) append(source.array(), from, length, target) / length;
            limit = isShort ? limit : Math.min(SKIPPED, share * ALLOWANCE);
            isShort = share > RANDOM && share <= limit;
        }
    }

    /** As one literal, which a reader only copies. The source is not empty. */
    static void store(ByteSink source, ByteSink target) {
        target.writeVarint(source.size());
        target.write(LONG_LITERAL);
        target.writeInt(source.size() - 1);
        target.write(source.array(), 0, source.size());
    }

    /** Adds a block's stream without the length in front, and returns how many bytes that leaves. */
    private static int append(byte[] source, int from, int length, ByteSink target) throws IOException {
        // Snappy's documented bound: the native code does not check the room it is given.
        int room = 32 + length + length / 6;
        byte[] bytes = target.reserve(room);
        int start = target.size();
        int end = start + NativeCodec.SNAPPY_COMPRESS.apply(source, from, length, bytes, start, room);
        int body = start + 1;
        while (bytes[body - 1] < 0) {
            body++;
        }
        System.arraycopy(bytes, body, bytes, start, end - body);
        target.resize(start + end - body);
        return end - body;
    }
}
