package dev.inlay.internal.parquet.read.page;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.read.bytes.Block;
import dev.inlay.internal.parquet.read.bytes.ByteCursor;
import dev.inlay.internal.parquet.read.bytes.Fetcher;
import dev.inlay.internal.parquet.read.bytes.Range;
import dev.inlay.internal.parquet.read.bytes.Refusals;
import dev.inlay.internal.parquet.read.bytes.Thrift;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Steps through the stored pages of a chunk, holding only a bounded piece of a huge one at a time. */
public final class ChunkInput {
    /** Early parquet-mr left the dictionary page's header out of a chunk's size. */
    private static final int SIZE_SLACK = 100;

    private static final int HEADER_GUESS = 1_024;
    private static final int HEADER_LIMIT = 16 << 20;

    private final LeafChunk chunk;
    private final Fetcher fetcher;
    private List<Range> plan;
    private long pieceBytes = 1 << 20;
    private long position;
    private @Nullable Block block;
    private @Nullable PageLocations locations;

    public ChunkInput(LeafChunk chunk, Fetcher fetcher) {
        this.chunk = chunk;
        this.fetcher = fetcher;
        plan = List.of(chunk.bytes());
        position = chunk.bytes().start();
    }

    public LeafChunk chunk() {
        return chunk;
    }

    public boolean isLocated() {
        return locations != null;
    }

    /** Reads the offset index, so that pages can be passed over without being fetched. */
    public void locate() {
        PageLocations read = new PageLocations(chunk, fetcher);
        locations = read.isSound() ? read : null;
    }

    /** Notes which rows will be read, and returns the first piece of their bytes. */
    public List<Range> plan(List<Range> rows, long pieceBytes) {
        this.pieceBytes = Math.min(pieceBytes, fetcher.largestPiece());
        if (locations != null) {
            plan = locations.bytesOf(rows);
        }
        return piece();
    }

    /** Whether a dictionary page may come next. */
    public boolean mayBeAtDictionary() {
        return position == chunk.bytes().start()
                && (locations == null || locations.bytes(0).start() > position);
    }

    /** Moves ahead to the page that holds a row and returns that page's first row; or returns -1 and stays. */
    public long jumpTo(long row) {
        if (locations == null) {
            return -1;
        }
        int page = locations.pageOf(row);
        if (locations.bytes(page).start() < position) {
            return -1;
        }
        position = locations.bytes(page).start();
        return locations.rows(page).start();
    }

    /** Reads the next header. Then comes either {@link #body} or {@link #skipBody}. */
    public PageHeader header() {
        long left = Math.min(HEADER_LIMIT, chunk.bytes().end() + SIZE_SLACK - position);
        for (long length = 1; length <= left; ) {
            ByteCursor bytes = atLeast(length);
            int available = bytes.remaining();
            PageHeader header = new PageHeader();
            if (Thrift.readIfWhole(header, bytes, "a page header")) {
                position += available - bytes.remaining();
                if (header.compressed_page_size < 0
                        || header.compressed_page_size > chunk.bytes().end() + SIZE_SLACK - position) {
                    throw Refusals.damaged("a page runs past the end of its column");
                }
                return header;
            }
            length = Math.max(available + 1L, Math.min(left, 2L * available + HEADER_GUESS));
        }
        throw Refusals.damaged("a column ends before its last row");
    }

    /** The page as stored, with its checksum verified. Valid until the next header is read. */
    public ByteCursor body(PageHeader header) {
        ByteCursor body = atLeast(header.compressed_page_size).take(header.compressed_page_size);
        skipBody(header);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body.data(), body.position(), body.remaining());
            if ((int) checksum.getValue() != header.crc) {
                throw Refusals.damaged("a page does not match its checksum");
            }
        }
        return body;
    }

    public void skipBody(PageHeader header) {
        position += header.compressed_page_size;
    }

    private ByteCursor atLeast(long length) {
        Range needed = Range.sized(position, length);
        Block current = block;
        if (current == null || !current.range().contains(needed)) {
            Block next = fetcher.pin(needed);
            if (next == null) {
                List<Range> ranges = piece();
                ranges.add(needed);
                fetcher.fetch(ranges);
                next = requireNonNull(fetcher.pin(needed));
            }
            if (current != null) {
                fetcher.unpin(current, new Range(chunk.bytes().start(), position));
            }
            block = current = next;
        }
        return current.from(position);
    }

    private List<Range> piece() {
        List<Range> ranges = new ArrayList<>();
        long room = pieceBytes;
        for (Range range : plan) {
            long start = Math.max(position, range.start());
            long length = Math.min(room, range.end() - start);
            if (length > 0) {
                ranges.add(Range.sized(start, length));
                room -= length;
            }
        }
        return ranges;
    }
}
