package dev.inlay.internal.model.dictionary;

import dev.inlay.batch.ByteStrings;
import dev.inlay.batch.BytesColumn;
import dev.inlay.internal.model.bytes.ByteSink;
import dev.inlay.internal.model.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct byte strings. For one thread. */
public final class BytesDictionary extends Slots {
    /** An entry is known by three words of its bytes and by its length; only a longer one needs the rest compared. */
    private static final int HEAD_BYTES = 3 * Long.BYTES;

    private static final int HEAD_WORDS = 4;
    private static final int LARGEST_REMAPPED = 1 << 18;

    private final ByteSink entries = new ByteSink();
    private int[] starts = new int[64];
    private long[] heads = new long[64 * HEAD_WORDS];

    /** For each entry of the latest input dictionary: the turn in which it was looked up, and then its id here. */
    private long[] remapped = new long[0];

    private @Nullable ByteStrings remappedSource;
    private long turn;

    /** The entries in order, each after its length in four bytes, as Parquet stores them. */
    public ByteSink entries() {
        return entries;
    }

    /** Where an entry's bytes start in {@link #entries}. */
    public int start(int id) {
        return starts[id];
    }

    public int length(int id) {
        return (int) heads[id * HEAD_WORDS + 3];
    }

    @Override
    public void clear() {
        super.clear();
        entries.resize(0);
        remappedSource = null;
    }

    /** Puts the ids of a range's values, without its nulls, into {@code ids} from a position on. Returns their end. */
    public int encode(BytesColumn column, int from, int to, int[] ids, int position) {
        return encode(column, 0, from, to, ids, position);
    }

    /** The same, without the first {@code skip} bytes of each value. */
    public int encode(BytesColumn column, int skip, int from, int to, int[] ids, int position) {
        int[] sourceIds = column.ids();
        boolean[] nulls = column.nulls();
        byte[] data = column.data();
        int[] offsets = column.entries().offsets();
        if (sourceIds != null && column.entries().count() <= LARGEST_REMAPPED) {
            return remap(column.entries(), skip, sourceIds, nulls, from, to, ids, position);
        }
        for (int row = from; row < to; row++) {
            if (nulls == null || !nulls[row]) {
                int entry = sourceIds == null ? row : sourceIds[row];
                int start = offsets[entry] + skip;
                int length = offsets[entry + 1] - start;
                int id = length <= Long.BYTES ? findShort(Words.head(data, start, length), length) : -1;
                ids[position++] = id >= 0 ? id : idOf(data, start, length);
            }
        }
        return position;
    }

    /** The commonest case, small enough to be inlined: a value of one word in its own slot. Otherwise negative. */
    private int findShort(long word, int length) {
        int id = slots[(int) (hash(word, 0, 0, length) >>> shift)] - 1;
        return id >= 0 && ((heads[id * HEAD_WORDS] ^ word) | (heads[id * HEAD_WORDS + 3] ^ length)) == 0 ? id : -1;
    }

    private int remap(
            ByteStrings source,
            int skip,
            int[] sourceIds,
            boolean @Nullable [] nulls,
            int from,
            int to,
            int[] ids,
            int position) {
        if (source != remappedSource) {
            remappedSource = source;
            turn += 1L << Integer.SIZE;
            if (remapped.length < source.count() || turn == 0) {
                remapped = new long[Math.max(source.count(), Math.min(2 * remapped.length, LARGEST_REMAPPED))];
                turn = 1L << Integer.SIZE;
            }
        }
        long[] known = remapped;
        long current = turn;
        int[] offsets = source.offsets();
        for (int row = from; row < to; row++) {
            if (nulls == null || !nulls[row]) {
                int entry = sourceIds[row];
                if ((known[entry] ^ current) >>> Integer.SIZE != 0) {
                    int start = offsets[entry] + skip;
                    known[entry] = current | idOf(source.data(), start, offsets[entry + 1] - start);
                }
                ids[position++] = (int) known[entry];
            }
        }
        return position;
    }

    /** Changes nothing, so threads may share a dictionary that is complete. */
    public boolean contains(byte[] data, int start, int end) {
        return slots[slotOf(data, start, end - start)] != 0;
    }

    /** Numbers a value, unless it has its number. */
    public int idOf(byte[] data, int start, int length) {
        int slot = slotOf(data, start, length);
        return slots[slot] == 0 ? add(slot, data, start, length) : slots[slot] - 1;
    }

    /** The slot that holds a value, or else the empty one where it belongs. */
    private int slotOf(byte[] data, int start, int length) {
        long first = Words.head(data, start, length);
        long second = Words.head(data, start + 8, length - 8);
        long third = Words.head(data, start + 16, length - 16);
        long hash = hash(first, second, third, length);
        if (length > HEAD_BYTES) {
            hash = hashRest(hash, data, start, length);
        }
        for (int slot = (int) (hash >>> shift); ; slot = (slot + 1) & mask) {
            int id = slots[slot] - 1;
            if (id < 0) {
                return slot;
            }
            int at = id * HEAD_WORDS;
            long difference =
                    (heads[at] ^ first) | (heads[at + 1] ^ second) | (heads[at + 2] ^ third) | (heads[at + 3] ^ length);
            if (difference == 0 && (length <= HEAD_BYTES || holds(id, data, start, length))) {
                return slot;
            }
        }
    }

    private boolean holds(int id, byte[] data, int start, int length) {
        return Arrays.equals(entries.array(), starts[id], starts[id] + length, data, start, start + length);
    }

    private int add(int slot, byte[] data, int start, int length) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size * 2);
            heads = Arrays.copyOf(heads, size * 2 * HEAD_WORDS);
        }
        entries.writeInt(length);
        starts[size] = entries.size();
        entries.write(data, start, length);
        int at = size * HEAD_WORDS;
        heads[at] = Words.head(data, start, length);
        heads[at + 1] = Words.head(data, start + 8, length - 8);
        heads[at + 2] = Words.head(data, start + 16, length - 16);
        heads[at + 3] = length;
        return occupy(slot);
    }

    @Override
    long hashOf(int id) {
        int at = id * HEAD_WORDS;
        long hash = hash(heads[at], heads[at + 1], heads[at + 2], length(id));
        return hashRest(hash, entries.array(), starts[id], length(id));
    }

    private static long hash(long first, long second, long third, int length) {
        return mix(first * 0xD6E8FEB86659FD93L
                + Long.rotateLeft(second * MIXER, 23)
                + Long.rotateLeft(third * MIXER, 43)
                + length);
    }

    private static long hashRest(long hash, byte[] data, int start, int length) {
        for (int done = HEAD_BYTES; done < length; done += Long.BYTES) {
            hash = mix(hash + Words.head(data, start + done, length - done));
        }
        return hash;
    }

    private static long mix(long value) {
        return (value ^ (value >>> 32)) * MIXER;
    }
}
