package dev.inlay.internal.parquet.read.page;

import dev.inlay.internal.parquet.read.bytes.Range;
import dev.inlay.internal.parquet.read.bytes.Refusals;
import dev.inlay.internal.parquet.read.schema.Leaf;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One leaf's pages in one row group, as the footer describes them. */
public record LeafChunk(Leaf leaf, ColumnChunk column, long rows, Range bytes) {
    /** Checks what the footer says against the schema and the row group. */
    public static LeafChunk of(RowGroup group, Leaf leaf) {
        ColumnChunk column = group.columns.get(leaf.index());
        ColumnMetaData metadata = column.meta_data;
        if (column.isSetCrypto_metadata()) {
            throw Refusals.unsupported("encryption for the column '" + leaf.element().name + "'");
        }
        if (column.file_path != null && !column.file_path.isEmpty()) {
            throw Refusals.unsupported("columns that are stored in other files");
        }
        if (metadata == null
                || metadata.type != leaf.physical()
                || metadata.num_values < group.num_rows
                || (leaf.levels().repetition() == 0 && metadata.num_values != group.num_rows)) {
            throw Refusals.damaged("its footer contradicts itself about the column '" + leaf.element().name + "'");
        }
        // Some writers give a dictionary's offset as zero, whether there is one or not.
        long dictionary = metadata.dictionary_page_offset;
        long start = dictionary > 0 && dictionary < metadata.data_page_offset ? dictionary : metadata.data_page_offset;
        return new LeafChunk(leaf, column, group.num_rows, Range.sized(start, metadata.total_compressed_size));
    }

    public ColumnMetaData metadata() {
        return column.meta_data;
    }

    public @Nullable Range offsetIndex() {
        return index(column.offset_index_offset, column.offset_index_length);
    }

    public @Nullable Range columnIndex() {
        return index(column.column_index_offset, column.column_index_length);
    }

    /** The dictionary page; or the whole chunk, if the footer does not say where that page ends. */
    public Range dictionaryBytes() {
        long end = metadata().data_page_offset;
        return end > bytes.start() ? new Range(bytes.start(), end) : bytes;
    }

    /** Whether the footer proves that every value comes from the dictionary. */
    public boolean isAllDictionary() {
        List<Encoding> encodings = new ArrayList<>();
        if (metadata().encoding_stats == null) {
            encodings.addAll(metadata().encodings);
            encodings.removeIf(encoding -> encoding == Encoding.RLE || encoding == Encoding.BIT_PACKED);
        } else {
            dataPages().forEach(pages -> encodings.add(pages.encoding));
        }
        return !encodings.isEmpty() && encodings.stream().allMatch(LeafChunk::isDictionary);
    }

    /** False if the footer shows that there is only one data page. */
    public boolean mayHaveSeveralPages() {
        return metadata().encoding_stats == null
                || dataPages().mapToLong(pages -> pages.count).sum() != 1;
    }

    public static boolean isDictionary(@Nullable Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    private Stream<PageEncodingStats> dataPages() {
        return metadata().encoding_stats.stream().filter(pages -> pages.page_type != PageType.DICTIONARY_PAGE);
    }

    private static @Nullable Range index(long offset, int length) {
        return offset > 0 && length > 0 ? Range.sized(offset, length) : null;
    }
}
