package dev.inlay.internal.parquet.write;

import dev.inlay.batch.ByteStrings;
import dev.inlay.batch.BytesColumn;
import dev.inlay.batch.Column;
import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.model.bytes.ByteSink;
import dev.inlay.internal.model.bytes.Words;
import dev.inlay.internal.model.dictionary.BytesDictionary;
import dev.inlay.internal.parquet.read.schema.Mappings;
import dev.inlay.schema.Type;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;

/** Strings and binary values, as ids or already in the plain encoding; and values of fixed length, always plain. */
final class BytesPageValues extends PageValues {
    private final BytesDictionary dictionary = new BytesDictionary();
    private final ByteSink plain = new ByteSink();
    private Type type = Type.STRING;

    /** The bytes of the length before each plain value: four, or none if it is fixed. */
    private int prefix;

    /** The bytes of each value, if that is fixed. */
    private int width;

    /** The bytes of the length that each added value has in front already. */
    private int given;

    /** The values as a {@link LeafColumn#prefixed} leaf takes them. */
    static Column prefixed(BytesColumn column) {
        ByteSink data = new ByteSink();
        data.reserve(Slice.plainSize(column, 0, column.size()));
        int[] offsets = new int[column.size() + 1];
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                data.writeInt(column.length(row));
                data.write(column.data(), column.start(row), column.length(row));
            }
            offsets[row + 1] = data.size();
        }
        return new BytesColumn(
                column.type(),
                column.size(),
                new ByteStrings(column.size(), offsets, data.array()),
                null,
                column.nulls());
    }

    BytesPageValues start(LeafColumn leaf) {
        given = leaf.prefixed() ? Integer.BYTES : 0;
        type = leaf.type();
        width = Mappings.width(leaf.element());
        usesDictionary = width == 0;
        prefix = usesDictionary ? Integer.BYTES : 0;
        keptEntries = 0;
        dictionary.clear();
        return this;
    }

    @Override
    void add(Column column, int from, int to) {
        BytesColumn strings = (BytesColumn) column;
        if (usesDictionary) {
            reserveIds(to - from);
            count = dictionary.encode(strings, given, from, to, ids, count);
        } else if (given > 0 && strings.ids() == null) {
            int[] offsets = strings.entries().offsets();
            plain.write(strings.data(), offsets[from], offsets[to] - offsets[from]);
            count += to - from;
            for (int row = from; column.nulls() != null && row < to; row++) {
                count -= column.isNull(row) ? 1 : 0;
            }
        } else {
            addPlain(strings, from, to);
        }
    }

    private void addPlain(BytesColumn column, int from, int to) {
        byte[] target = plain.reserve(Slice.plainSize(column, from, to) + Words.COPY_LIMIT);
        byte[] data = column.data();
        int[] offsets = column.entries().offsets();
        int position = plain.size();
        int added = 0;
        for (int row = from; row < to; row++) {
            if (!column.isNull(row)) {
                int entry = column.entry(row);
                int start = offsets[entry] + given;
                int length = offsets[entry + 1] - start;
                if (prefix == 0 && length != width) {
                    throw new InvalidInputException(
                            "A value of a " + type + " column has " + length + " bytes, not " + width + ".");
                }
                Words.putInt(target, position, length);
                position += prefix;
                Words.copy(data, start, length, target, position, target.length, Words.COPY_LIMIT);
                position += length;
                added++;
            }
        }
        plain.resize(position);
        count += added;
    }

    @Override
    void abandonDictionary() {
        super.abandonDictionary();
        for (int index = 0; index < count; index++) {
            plain.write(
                    dictionary.entries().array(),
                    dictionary.start(ids[index]) - prefix,
                    prefix + dictionary.length(ids[index]));
        }
    }

    @Override
    void clearPage() {
        super.clearPage();
        plain.resize(0);
    }

    @Override
    long pageBytes() {
        return usesDictionary ? (long) count * Integer.BYTES : plain.size();
    }

    @Override
    int dictionarySize() {
        return dictionary.size();
    }

    @Override
    long dictionaryBytes() {
        return dictionary.entries().size();
    }

    @Override
    Bounds bounds() {
        if (!usesDictionary) {
            return extremesOf(plain);
        }
        if (keptEntries == 0) {
            return extremesOf(dictionary.entries());
        }
        boolean[] used = new boolean[dictionary.size()];
        for (int index = 0; index < count; index++) {
            used[ids[index]] = true;
        }
        Extremes extremes = new Extremes(type, dictionary.entries().array());
        for (int id = 0; id < used.length; id++) {
            if (used[id]) {
                extremes.add(dictionary.start(id), dictionary.length(id));
            }
        }
        return extremes.bounds();
    }

    private Bounds extremesOf(ByteSink values) {
        byte[] bytes = values.array();
        Extremes extremes = new Extremes(type, bytes);
        for (int position = 0; position < values.size(); ) {
            int length = lengthAt(bytes, position);
            extremes.add(position + prefix, length);
            position += prefix + length;
        }
        return extremes.bounds();
    }

    @Override
    List<Encoding> encodings() {
        return prefix == 0
                ? List.of(Encoding.PLAIN)
                : List.of(Encoding.DELTA_LENGTH_BYTE_ARRAY, Encoding.PLAIN, Encoding.DELTA_BYTE_ARRAY);
    }

    @Override
    void write(Encoding encoding, int first, ByteSink page) {
        if (encoding != Encoding.PLAIN) {
            deltas.writeStrings(plain.array(), first, encoding == Encoding.DELTA_BYTE_ARRAY, page);
            return;
        }
        int end = first == count ? plain.size() : 0;
        for (int index = 0; first < count && index < first; index++) {
            end += prefix + lengthAt(plain.array(), end);
        }
        page.write(plain.array(), 0, end);
    }

    /** A string is several times as long as its id, so even one repeat in two pays. */
    @Override
    double mostDistinct() {
        return 0.6;
    }

    @Override
    void writeDictionary(ByteSink page) {
        page.write(dictionary.entries().array(), 0, keptBytes());
    }

    @Override
    void addPageTo(BloomFilter filter) {
        addTo(filter, plain.array(), plain.size());
    }

    @Override
    void addDictionaryTo(BloomFilter filter) {
        addTo(filter, dictionary.entries().array(), keptBytes());
    }

    @Override
    long retainedBytes() {
        return deltas.retainedBytes()
                + 4L * ids.length
                + plain.array().length
                + 4L * dictionary.entries().array().length;
    }

    /** Lets go of the input that the dictionary refers to. */
    void release() {
        dictionary.clear();
    }

    private void addTo(BloomFilter filter, byte[] bytes, int end) {
        for (int position = 0; position < end; ) {
            int length = lengthAt(bytes, position);
            filter.insertHash(filter.hash(Binary.fromConstantByteArray(bytes, position + prefix, length)));
            position += prefix + length;
        }
    }

    private int keptBytes() {
        return keptEntries == 0 ? 0 : dictionary.start(keptEntries - 1) + dictionary.length(keptEntries - 1);
    }

    private int lengthAt(byte[] bytes, int position) {
        return prefix == 0 ? width : Words.getInt(bytes, position);
    }
}
