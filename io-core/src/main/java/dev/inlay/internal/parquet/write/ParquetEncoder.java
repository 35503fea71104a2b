package dev.inlay.internal.parquet.write;

import dev.inlay.batch.Batch;
import dev.inlay.error.InvalidInputException;
import dev.inlay.error.StorageException;
import dev.inlay.format.Compression;
import dev.inlay.internal.format.ColumnBounds;
import dev.inlay.internal.format.EncoderOptions;
import dev.inlay.internal.format.FileEncoder;
import dev.inlay.internal.format.OpenFile;
import dev.inlay.internal.format.PartCopy;
import dev.inlay.internal.model.Names;
import dev.inlay.internal.model.batch.Casts;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.model.bytes.ByteSink;
import dev.inlay.internal.parquet.codec.PageCompression;
import dev.inlay.internal.parquet.read.StoredChunks;
import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.page.LeafChunk;
import dev.inlay.internal.parquet.read.prune.FileStatistics;
import dev.inlay.internal.runtime.Parallel;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.XxHash;

/** Writes one Parquet file, a row group at a time. */
public final class ParquetEncoder implements FileEncoder {
    /** With fewer values than this in a row group, handing columns to other threads costs more than it saves. */
    private static final long PARALLEL_VALUES = 100_000;

    private final OutputStream output;
    private final Schema schema;
    private final Compression compression;
    private final EncoderOptions options;
    private final List<LeafColumn> leaves;
    private final BitSet bloomFilters = new BitSet();
    private final FooterWriter footer;
    private long position;

    public ParquetEncoder(OutputStream output, Schema schema, Compression compression, EncoderOptions options) {
        this.output = output;
        this.schema = schema;
        this.compression = compression;
        this.options = options;
        FileSchema fileSchema = new FileSchema(schema, options.stored());
        leaves = fileSchema.leaves();
        footer = new FooterWriter(schema, fileSchema, options);
        options.bloomFilters().forEach(name -> bloomFilters.set(Names.require(schema, name)));
    }

    @Override
    public void write(List<Batch> rows) {
        writeSlices(rows.stream().map(Slice::of).toList());
    }

    @Override
    public void writeSlices(List<Slice> slices) {
        writeGroup(slices, leaves, (leaf, group) -> {});
    }

    @Override
    public Optional<PartCopy> copy(OpenFile.Part part, BitSet unchanged, long bytes) {
        return StoredChunks.of(part, schema, bytes).map(stored -> new RowGroupCopy(this, stored, leaves, unchanged));
    }

    /** Whether a leaf's chunk is stored as this file would store its values, but for the encoding. */
    boolean canCopy(LeafChunk chunk, LeafColumn leaf) {
        return leaf.route().size() == 1
                && chunk.leaf().element().equals(leaf.element())
                && chunk.metadata().codec == PageCompression.codec(compression)
                && StoredValues.conversion(leaf) == null
                && !leaf.stored().categorical()
                && !wantsBloomFilter(leaf);
    }

    /** Encodes some of the leaves, given in their order, and leaves the rest to {@code others}. */
    void writeGroup(List<Slice> slices, List<LeafColumn> encoded, BiConsumer<LeafColumn, RowGroup> others) {
        int rows = Slice.rows(slices);
        if (rows == 0) {
            return;
        }
        start();
        RowGroup group = new RowGroup().setNum_rows(rows).setFile_offset(position);
        List<EncodedChunk> chunks = new ArrayList<>();
        if (options.parallelism() > 1 && (long) rows * encoded.size() >= PARALLEL_VALUES) {
            ToLongFunction<LeafColumn> cost =
                    leaf -> slices.get(0).batch().column(leaf.column()).byteSize();
            chunks.addAll(Parallel.mapCostliestFirst(options.compute(), options.parallelism(), encoded, cost, leaf -> {
                try (EncoderBuffers scratch = EncoderBuffers.borrow()) {
                    return encode(leaf, slices, scratch).detached();
                }
            }));
        }
        try (EncoderBuffers scratch = EncoderBuffers.borrow()) {
            int next = 0;
            for (LeafColumn leaf : leaves) {
                if (next == encoded.size() || !encoded.get(next).route().equals(leaf.route())) {
                    others.accept(leaf, group);
                    continue;
                }
                if (next == chunks.size()) {
                    chunks.add(encode(encoded.get(next), slices, scratch));
                }
                writePages(chunks.get(next++), group);
            }
        }
        footer.addRowGroup(group.setTotal_compressed_size(position - group.getFile_offset()));
        // Bloom filters follow their row group, so that a long file does not hold them all in memory.
        chunks.forEach(this::writeBloomFilter);
    }

    @Override
    public void finish() {
        start();
        emit(bytes -> footer.write(position, bytes));
    }

    @Override
    public ColumnBounds bounds() {
        return footer.bounds();
    }

    /** Of the finished file. */
    public FileStatistics statistics() {
        return footer.statistics();
    }

    private boolean wantsBloomFilter(LeafColumn leaf) {
        return (leaf.stored().bloomFilter() || bloomFilters.get(leaf.column()))
                && leaf.type().kind() != Type.Kind.BOOLEAN;
    }

    private EncodedChunk encode(LeafColumn leaf, List<Slice> slices, EncoderBuffers scratch) {
        try {
            return new ChunkEncoder(leaf, compression, wantsBloomFilter(leaf), options.smallestEncodings(), scratch)
                    .encode(slices);
        } catch (InvalidInputException e) {
            throw Casts.inColumn(leaf.path().get(0), e);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void writePages(EncodedChunk encoded, RowGroup group) {
        int dictionaryBytes = encoded.pages().size() - encoded.dataBytes();
        ColumnMetaData metadata = encoded.metadata().setData_page_offset(position + dictionaryBytes);
        if (dictionaryBytes > 0) {
            metadata.setDictionary_page_offset(position);
            emit(encoded.pages().array(), encoded.dataBytes(), dictionaryBytes);
        }
        emit(encoded.pages().array(), 0, encoded.dataBytes());
        footer.addChunk(
                group, metadata, encoded.index().columnIndex(), encoded.index().offsetIndex(metadata.data_page_offset));
    }

    void copy(StoredChunks stored, LeafChunk chunk, RowGroup group) {
        long shift = position - chunk.bytes().start();
        ColumnMetaData metadata = new ColumnMetaData(chunk.metadata());
        metadata.data_page_offset += shift;
        if (metadata.isSetDictionary_page_offset()) {
            metadata.dictionary_page_offset += shift;
        }
        metadata.unsetBloom_filter_offset();
        metadata.unsetBloom_filter_length();
        OffsetIndex offsets = stored.offsetIndex(chunk);
        offsets.page_locations.forEach(page -> page.offset += shift);
        footer.addChunk(group, metadata, stored.columnIndex(chunk), offsets);
        ByteCursor pages = stored.pages(chunk);
        emit(pages.data(), pages.position(), pages.remaining());
    }

    private void writeBloomFilter(EncodedChunk chunk) {
        BloomFilter filter = chunk.bloomFilter();
        if (filter != null) {
            BloomFilterHeader header = new BloomFilterHeader(
                    filter.getBitsetSize(),
                    BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                    BloomFilterHash.XXHASH(new XxHash()),
                    BloomFilterCompression.UNCOMPRESSED(new Uncompressed()));
            long start = position;
            emit(bytes -> {
                Util.writeBloomFilterHeader(header, bytes);
                filter.writeTo(bytes);
            });
            chunk.metadata().setBloom_filter_offset(start).setBloom_filter_length((int) (position - start));
        }
    }

    private void start() {
        if (position == 0) {
            emit(bytes -> bytes.writeInt(FooterWriter.MAGIC));
        }
    }

    private void emit(Content content) {
        ByteSink bytes = new ByteSink();
        try {
            content.writeTo(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
        emit(bytes.array(), 0, bytes.size());
    }

    private void emit(byte[] bytes, int offset, int length) {
        try {
            output.write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
        position += length;
    }

    private static StorageException failure(IOException cause) {
        return new StorageException("Could not write a Parquet file: " + cause.getMessage(), cause);
    }

    private interface Content {
        void writeTo(ByteSink bytes) throws IOException;
    }
}
