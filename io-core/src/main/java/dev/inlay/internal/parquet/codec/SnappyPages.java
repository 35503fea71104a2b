package dev.inlay.internal.parquet.codec;

import dev.inlay.internal.model.bytes.ByteSink;
import dev.inlay.internal.model.bytes.Words;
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

    /** How much larger than the page's first block, byte for byte, later ones may come out and count as random. */
    private static final double ALLOWANCE = 1.05;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** The tag of a literal whose length, less one, follows in four bytes. */
    private static final int LONG_LITERAL = 63 << 2;

    private SnappyPages() {}

    /**
     * In a long block of random text, such as UUIDs, most repeats are four bytes that match by chance. They save next to
     * nothing, and slow the writer and every reader. Short blocks have few of them, so a page whose first long block is
     * random goes on in short ones, for as long as it stays so.
     */
    static void compress(ByteSink source, ByteSink target) throws IOException {
        target.writeVarint(source.size());
        byte[] bytes = source.array();
        boolean random = true;
        double limit = 0;
        for (int from = 0, length; from < source.size(); from += length) {
            length = Math.min(source.size() - from, LONG_BLOCK);
            int block = from > 0 && random && !showsRepeats(bytes, from, length) ? SHORT_BLOCK : LONG_BLOCK;
            int start = target.size();
            for (int done = 0; done < length; done += block) {
                append(bytes, from + done, Math.min(block, length - done), target);
            }
            double share = (double) (target.size() - start) / length;
            limit = from > 0 ? limit : Math.min(SKIPPED, share * ALLOWANCE);
            random &= share > RANDOM && share <= limit;
        }
    }

    /** As one literal, which a reader only copies. The source is not empty. */
    static void store(ByteSink source, ByteSink target) {
        target.writeVarint(source.size());
        target.write(LONG_LITERAL);
        target.writeInt(source.size() - 1);
        target.write(source.array(), 0, source.size());
    }

    /**
     * Whether two samples of twelve bytes are the same, which is too many for chance. Short blocks would hide such
     * repeats. The steps are uneven, so that any distance is found, at about one in a thousand of the repeated bytes.
     */
    private static boolean showsRepeats(byte[] bytes, int from, int length) {
        int[] seen = new int[1 << 12];
        for (int at = 0; at <= length - Long.BYTES - Integer.BYTES; ) {
            long mixed = Words.getLong(bytes, from + at) * MIXER;
            mixed = (mixed ^ (mixed >>> 32) ^ Words.getInt(bytes, from + at + Long.BYTES)) * MIXER;
            int hash = (int) (mixed >>> 32);
            if (seen[hash >>> 20] == hash) {
                return true;
            }
            seen[hash >>> 20] = hash;
            at += 1 + (hash & 63);
        }
        return false;
    }

    /** Adds a block's stream without the length in front. */
    private static void append(byte[] source, int from, int length, ByteSink target) throws IOException {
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
    }
}
