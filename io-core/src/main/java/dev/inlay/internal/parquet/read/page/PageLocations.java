package dev.inlay.internal.parquet.read.page;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Fetcher;
import dev.inlay.internal.parquet.read.bytes.Range;
import dev.inlay.internal.parquet.read.bytes.Thrift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;

/** A chunk's offset index: where each data page lies, and which rows it holds. */
public final class PageLocations {
    private final LeafChunk chunk;
    private final List<PageLocation> pages;
    private final long[] firstRows;

    public PageLocations(LeafChunk chunk, Fetcher fetcher) {
        this.chunk = chunk;
        ByteCursor bytes = fetcher.read(requireNonNull(chunk.offsetIndex()));
        pages = Thrift.read(new OffsetIndex(), bytes, "an offset index").page_locations;
        firstRows = pages.stream().mapToLong(page -> page.first_row_index).toArray();
    }

    /** Whether the pages follow each other through the chunk, each with some rows. If not, the index is of no use. */
    public boolean isSound() {
        long end = chunk.bytes().start();
        for (int page = 0; page < count(); page++) {
            if (rows(page).length() <= 0 || !new Range(end, chunk.bytes().end()).contains(bytes(page))) {
                return false;
            }
            end = bytes(page).end();
        }
        return count() > 0 && firstRows[0] == 0;
    }

    public int count() {
        return firstRows.length;
    }

    public int pageOf(long row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : -found - 2;
    }

    public Range rows(int page) {
        return new Range(firstRows[page], page + 1 < count() ? firstRows[page + 1] : chunk.rows());
    }

    Range bytes(int page) {
        return Range.sized(pages.get(page).offset, pages.get(page).compressed_page_size);
    }

    /** The dictionary and the pages that hold any of the rows. */
    List<Range> bytesOf(List<Range> rows) {
        List<Range> ranges = new ArrayList<>();
        ranges.add(new Range(chunk.bytes().start(), bytes(0).start()));
        for (Range range : rows) {
            Range.append(
                    ranges,
                    new Range(
                            bytes(pageOf(range.start())).start(),
                            bytes(pageOf(range.end() - 1)).end()));
        }
        return ranges;
    }
}
