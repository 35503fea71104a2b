package dev.inlay.internal.parquet.write;

import dev.inlay.batch.Column;
import dev.inlay.format.Compression;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.model.bytes.ByteSink;
import dev.inlay.internal.parquet.codec.PageCompression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Cuts one leaf of one row group into pages. */
final class ChunkEncoder {
    private static final int PAGE_ROWS = 20_000;
    private static final int PAGE_BYTES = 1 << 20;

    /** Rows are added in steps that stay in the first-level cache, and between which the limits are checked. */
    private static final int STEP_ROWS = 1_024;

    private static final int STEP_BYTES = PAGE_BYTES / 4;
    private static final double FALSE_POSITIVES = 0.01;
    private static final int LARGEST_BLOOM_FILTER = 16 << 20;

    private final LeafColumn leaf;
    private final Compression compression;
    private final boolean wantsBloomFilter;
    private final EncoderBuffers scratch;
    private final PageValues values;
    private final Shredder shredder;
    private final PageIndex index;
    private final Map<Encoding, Integer> pages = new EnumMap<>(Encoding.class);
    private final DictionaryPolicy policy = new DictionaryPolicy();
    private @Nullable BloomFilter bloomFilter;
    private int totalRows;
    private int rows;
    private int pageStart;
    private @Nullable PageEncoding chosen;
    private long levelsWritten;
    private long valuesWritten;
    private long uncompressedBytes;

    ChunkEncoder(
            LeafColumn leaf,
            Compression compression,
            boolean wantsBloomFilter,
            boolean smallest,
            EncoderBuffers scratch) {
        this.chosen = smallest ? null : PageEncoding.PLAIN;
        this.leaf = leaf;
        this.compression = compression;
        this.wantsBloomFilter = wantsBloomFilter;
        this.scratch = scratch;
        this.values = scratch.start(leaf);
        this.shredder = new Shredder(leaf, scratch.repetitions, scratch.definitions, values);
        this.index = new PageIndex(leaf);
    }

    /** The result is valid until the scratch is used again. */
    EncodedChunk encode(List<Slice> slices) throws IOException {
        totalRows = Slice.rows(slices);
        int position = leaf.column();
        for (Slice slice : slices) {
            Column column = slice.batch().column(position);
            for (int from = slice.from(); from < slice.to(); ) {
                int step = step(column, from, slice.to());
                shredder.add(column, from, from + step);
                from += step;
                rows += step;
                if (values.usesDictionary
                        && !leaf.stored().categorical()
                        && policy.isHopeless(values, expectedValues())) {
                    values.abandonDictionary();
                }
                if (rows == totalRows || isPageFull()) {
                    writeDataPage();
                }
            }
        }
        return finish();
    }

    private int step(Column column, int from, int to) {
        int step = Math.min(to - from, Math.min(STEP_ROWS, PAGE_ROWS - (rows - pageStart)));
        while ((leaf.isBytes() || leaf.repetition() > 0)
                && step > 1
                && shredder.plainSize(column, from, from + step) > STEP_BYTES) {
            step /= 2;
        }
        return step;
    }

    private boolean isPageFull() {
        return rows - pageStart == PAGE_ROWS
                || values.pageBytes() >= PAGE_BYTES
                || scratch.definitions.count() >= PAGE_BYTES / Integer.BYTES;
    }

    private long expectedValues() {
        return (long) ((double) (valuesWritten + values.count) * totalRows / rows);
    }

    private void writeDataPage() throws IOException {
        // A page of nulls in a chunk that has a dictionary uses it too, so that readers can still prune by it.
        boolean ids = values.usesDictionary
                && (values.dictionarySize() > 0 || leaf.stored().categorical());
        PageEncoding encoding = ids ? new PageEncoding(Encoding.RLE_DICTIONARY, true) : withoutDictionary();
        pages.put(encoding.encoding(), pages.getOrDefault(encoding.encoding(), 0) + 1);
        ByteSink page = scratch.page;
        page.resize(0);
        if (leaf.repetition() > 0) {
            scratch.repetitions.write(leaf.repetition(), page);
        }
        if (leaf.definition() > 0) {
            scratch.definitions.write(leaf.definition(), page);
        }
        Bounds bounds = values.count == 0 || !leaf.hasBounds() ? Bounds.NONE : values.bounds();

        if (ids) {
            values.writeIds(page);
        } else {
            values.write(encoding.encoding(), values.count, page);
            if (wantsBloomFilter && values.count > 0) {
                values.addPageTo(bloomFilter(values.keptEntries + values.count + remainingValues()));
            }
        }
        int levels = scratch.definitions.count();
        int offset = scratch.chunk.size();
        writePage(
                new PageHeader()
                        .setType(PageType.DATA_PAGE)
                        .setData_page_header(
                                new DataPageHeader(levels, encoding.encoding(), Encoding.RLE, Encoding.RLE)),
                encoding.compresses());
        index.add(new PageIndex.Page(offset, scratch.chunk.size() - offset, pageStart, levels - values.count, bounds));
        levelsWritten += levels;
        valuesWritten += values.count;
        pageStart = rows;
        values.clearPage();
        scratch.repetitions.clear();
        scratch.definitions.clear();
    }

    private PageEncoding withoutDictionary() throws IOException {
        if (values.count == 0) {
            return PageEncoding.PLAIN;
        }
        if (chosen == null) {
            chosen = PageEncoding.smallest(values, compression, scratch);
        }
        return chosen;
    }

    /** Errs high, as a filter that is too small rules nothing out. */
    private long remainingValues() {
        return Math.max(totalRows - rows, expectedValues() - valuesWritten - values.count);
    }

    private void writePage(PageHeader header, boolean compresses) throws IOException {
        ByteSink stored = scratch.compressed;
        if (compresses) {
            PageCompression.compress(compression, scratch.page, stored);
        } else {
            PageCompression.store(compression, scratch.page, stored);
        }
        CRC32 checksum = new CRC32();
        checksum.update(stored.array(), 0, stored.size());
        header.setUncompressed_page_size(scratch.page.size())
                .setCompressed_page_size(stored.size())
                .setCrc((int) checksum.getValue());
        int start = scratch.chunk.size();
        Util.writePageHeader(header, scratch.chunk);
        uncompressedBytes += (long) scratch.chunk.size() - start + scratch.page.size();
        scratch.chunk.write(stored.array(), 0, stored.size());
    }

    private EncodedChunk finish() throws IOException {
        int dataBytes = scratch.chunk.size();
        if (pages.containsKey(Encoding.RLE_DICTIONARY)) {
            scratch.page.resize(0);
            values.writeDictionary(scratch.page);
            writePage(
                    new PageHeader()
                            .setType(PageType.DICTIONARY_PAGE)
                            .setDictionary_page_header(new DictionaryPageHeader(values.keptEntries, Encoding.PLAIN)),
                    true);
            if (wantsBloomFilter) {
                values.addDictionaryTo(bloomFilter(values.keptEntries));
            }
        }
        return new EncodedChunk(scratch.chunk, dataBytes, metadata(), index, wantsBloomFilter ? bloomFilter(1) : null);
    }

    private ColumnMetaData metadata() {
        List<PageEncodingStats> counts = new ArrayList<>();
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        if (pages.containsKey(Encoding.RLE_DICTIONARY)) {
            counts.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
            encodings.add(Encoding.PLAIN);
        }
        for (Map.Entry<Encoding, Integer> used : pages.entrySet()) {
            counts.add(new PageEncodingStats(PageType.DATA_PAGE, used.getKey(), used.getValue()));
            encodings.add(used.getKey());
        }
        return new ColumnMetaData()
                .setType(leaf.physical())
                .setPath_in_schema(leaf.path())
                .setCodec(PageCompression.codec(compression))
                .setEncodings(List.copyOf(encodings))
                .setEncoding_stats(counts)
                .setNum_values(levelsWritten)
                .setTotal_uncompressed_size(uncompressedBytes)
                .setTotal_compressed_size(scratch.chunk.size())
                .setStatistics(index.statistics());
    }

    private BloomFilter bloomFilter(long distinctValues) {
        if (bloomFilter == null) {
            int bytes = BlockSplitBloomFilter.optimalNumOfBits(distinctValues, FALSE_POSITIVES) / Byte.SIZE;
            bloomFilter = new BlockSplitBloomFilter(bytes, LARGEST_BLOOM_FILTER);
        }
        return bloomFilter;
    }
}
