package dev.inlay.internal.parquet.read.column;

import dev.inlay.batch.ByteStrings;
import dev.inlay.batch.BytesColumn;
import dev.inlay.batch.Column;
import dev.inlay.internal.model.batch.Columns;
import dev.inlay.internal.model.bytes.Words;
import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Refusals;
import dev.inlay.internal.parquet.read.bytes.Scratch;
import dev.inlay.internal.parquet.read.page.RleDecoder;
import dev.inlay.internal.parquet.read.schema.Conversion;
import dev.inlay.internal.parquet.read.schema.Mapping;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Byte strings. Those from a dictionary stay ids into it. */
final class BytesValues extends ValueBuffer {
    private static final int[] NONE = {};

    private final Scratch data = new Scratch();
    private final boolean keepsLengths;
    private int capacity;
    private int[] offsets = NONE;
    private int plainCount;

    /** Of the plain values so far. The guess at first is that they are short. */
    private int longest = 2 * Long.BYTES;

    private int[] ids = NONE;

    /** Set once this batch has ids. Plain values in such a batch are numbered on from the dictionary's end. */
    private @Nullable ByteStrings dictionary;

    /** A first value that fills a huge page, with its length in front. It is copied only if others join it. */
    private @Nullable ByteCursor lone;

    BytesValues(Mapping mapping) {
        super(mapping);
        keepsLengths = mapping.conversion() == Conversion.KEEP_LENGTHS;
    }

    @Override
    void reserve(int capacity) {
        this.capacity = Math.max(this.capacity, capacity);
    }

    @Override
    void addPlain(ByteCursor page, int count) {
        if (size == 0 && lone == null && count == 1 && width == 0 && !keepsLengths && page.isHuge()) {
            ByteCursor value = page.take((long) Integer.BYTES + page.copy().readInt());
            lone = value;
            if (!value.isHuge()) {
                copyLone();
            }
        } else {
            copyLone();
            copy(page, count);
        }
    }

    private void copyLone() {
        if (lone != null) {
            copy(lone, 1);
            lone = null;
        }
    }

    private void copy(ByteCursor page, int count) {
        reserveOffsets();
        if (width > 0) {
            copyFixed(page, count);
        } else if (keepsLengths) {
            copyWithLengths(page, count);
        } else {
            copyVarying(page, count);
        }
        notePlain(count);
    }

    /** Adds values whose bytes follow each other, and whose lengths are elsewhere. */
    void addJoined(ByteCursor lengths, ByteCursor page, int count) {
        copyLone();
        reserveOffsets();
        int[] ends = offsets;
        lengths.take((long) count * Integer.BYTES).buffer().asIntBuffer().get(ends, plainCount + 1, count);
        int start = ends[plainCount];
        long end = start;
        int signs = 0;
        for (int index = plainCount + 1, last = plainCount + count; index <= last; index++) {
            signs |= ends[index];
            end += ends[index];
            ends[index] = (int) end;
        }
        int from = page.advance(signs < 0 ? -1 : end - start);
        System.arraycopy(page.data(), from, data.grow(end, start), start, (int) end - start);
        notePlain(count);
    }

    static void skipJoined(ByteCursor lengths, ByteCursor page, int count) {
        long bytes = 0;
        for (int position = lengths.advance((long) count * Integer.BYTES);
                position < lengths.position();
                position += Integer.BYTES) {
            bytes += Integer.toUnsignedLong(Words.getInt(lengths.data(), position));
        }
        page.advance(bytes);
    }

    private void notePlain(int count) {
        if (dictionary != null) {
            number(dictionary, size, plainCount, count);
        }
        plainCount += count;
        size += count;
    }

    @Override
    void addEntries(Column column, RleDecoder decoder, int count, int[] scratch) {
        copyLone();
        ByteStrings entries = ((BytesColumn) column).entries();
        if (dictionary == null) {
            dictionary = entries;
            number(entries, 0, 0, size);
        }
        reserveIds();
        int[] read = ids;
        decoder.read(read, size, count);
        int highest = entries.count() - 1;
        int signs = 0;
        for (int index = size, end = size + count; index < end; index++) {
            signs |= read[index] | (highest - read[index]);
        }
        if (signs < 0) {
            throw Refusals.damaged("a value points outside its dictionary");
        }
        size += count;
    }

    @Override
    void skipPlain(ByteCursor page, int count) {
        if (width > 0) {
            super.skipPlain(page, count);
            return;
        }
        // A wrong length ends beyond the page or the array, and either is reported as damage.
        byte[] bytes = page.data();
        long position = page.position();
        for (; count > 0 && position < page.end(); count--) {
            position += Integer.BYTES + Integer.toUnsignedLong(Words.getInt(bytes, (int) position));
        }
        page.advance(position + (long) count * Integer.BYTES - page.position());
    }

    @Override
    Column finish(int rows, boolean @Nullable [] nulls) {
        if (rows > 1) {
            copyLone();
        }
        Column column;
        if (lone != null) {
            int[] ends = {lone.position() + Integer.BYTES, lone.end()};
            column = new BytesColumn(type, 1, new ByteStrings(1, ends, lone.data()), null, null);
            lone = null;
        } else if (dictionary == null) {
            reserveOffsets();
            byte[] bytes = data.keep(offsets[plainCount]);
            for (int row = rows, value = last() + 1; nulls != null && value < row; row--) {
                offsets[row] = offsets[value];
                value -= nulls[row - 1] ? 0 : 1;
            }
            column = new BytesColumn(type, rows, new ByteStrings(rows, offsets, bytes), null, nulls);
        } else {
            reserveIds();
            spread(ids, last(), rows, nulls);
            column = new BytesColumn(type, rows, plainCount == 0 ? dictionary : extend(dictionary), ids, nulls);
        }
        offsets = NONE;
        ids = NONE;
        dictionary = null;
        plainCount = 0;
        capacity = 0;
        return column;
    }

    @Override
    public void close() {
        data.close();
    }

    private void copyFixed(ByteCursor page, int count) {
        int end = offsets[plainCount];
        int start = page.advance((long) count * width);
        System.arraycopy(page.data(), start, data.grow(end + (long) count * width, end), end, count * width);
        for (int index = 1; index <= count; index++) {
            offsets[plainCount + index] = end + index * width;
        }
    }

    private void copyWithLengths(ByteCursor page, int count) {
        int[] ends = offsets;
        int start = ends[plainCount];
        byte[] from = page.data();
        long position = page.position();
        int shift = start - page.position();
        // As in skipPlain, a wrong length ends beyond the page or the array.
        for (int index = plainCount + 1, last = plainCount + count; index <= last; index++) {
            position += Integer.BYTES + Integer.toUnsignedLong(Words.getInt(from, (int) position));
            ends[index] = (int) position + shift;
        }
        long bytes = position - page.position();
        System.arraycopy(from, page.advance(bytes), data.grow(start + bytes, start), start, (int) bytes);
    }

    private void copyVarying(ByteCursor page, int count) {
        int[] ends = offsets;
        int end = ends[plainCount];
        byte[] from = page.data();
        byte[] into = data.grow(end, end);
        int position = page.position();
        int limit = page.end();
        int reach = Words.reach(longest);
        int greatest = 0;
        for (int index = plainCount + 1, last = plainCount + count; index <= last; index++) {
            int length = Words.getInt(from, position);
            position += Integer.BYTES;
            if (length < 0 || length > limit - position) {
                throw Refusals.damaged("a page is shorter than its contents");
            }
            if (length > into.length - end) {
                into = data.grow((long) end + length, end);
            }
            Words.copy(from, position, length, into, end, into.length, reach);
            greatest = Math.max(greatest, length);
            position += length;
            end += length;
            ends[index] = end;
        }
        longest = Math.max(longest, greatest);
        page.advance(position - page.position());
    }

    private void number(ByteStrings entries, int position, int firstPlain, int count) {
        reserveIds();
        for (int index = 0; index < count; index++) {
            ids[position + index] = entries.count() + firstPlain + index;
        }
    }

    /** The dictionary and then the plain values. Spelling out its entries instead could take any amount of memory. */
    private ByteStrings extend(ByteStrings entries) {
        ByteStrings plain = new ByteStrings(plainCount, offsets, data.keep(offsets[plainCount]));
        List<Column> both = List.of(
                new BytesColumn(type, entries.count(), entries, null, null),
                new BytesColumn(type, plainCount, plain, null, null));
        return ((BytesColumn) Columns.concatenate(type, both)).entries();
    }

    private void reserveOffsets() {
        offsets = offsets.length > capacity ? offsets : Arrays.copyOf(offsets, capacity + 1);
    }

    private void reserveIds() {
        ids = ids.length >= capacity ? ids : Arrays.copyOf(ids, capacity);
    }
}
