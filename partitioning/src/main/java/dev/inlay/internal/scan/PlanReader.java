package dev.inlay.internal.scan;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.batch.Row;
import dev.inlay.dataset.Explanation;
import dev.inlay.error.NotFoundException;
import dev.inlay.internal.batch.Batches;
import dev.inlay.internal.filter.BoundFilter;
import dev.inlay.internal.format.DataFile;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.Piece;
import dev.inlay.internal.format.ReadTally;
import dev.inlay.internal.layout.PartitionFiles;
import dev.inlay.internal.layout.PartitionFolder;
import dev.inlay.internal.layout.PartitionPath;
import dev.inlay.internal.runtime.Context;
import dev.inlay.internal.runtime.Task;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.Storage;
import dev.inlay.internal.storage.Traffic;
import dev.inlay.schema.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plan's files in order. Ahead of the consumer, some files are being opened and some pieces decoded; only the
 * consumer starts either, so work ends by itself when the consumer stops asking.
 */
public final class PlanReader implements BatchReader {
    private final ScanPlan plan;
    private final Lanes lanes;
    private final Schema fromFiles;
    private final int openWindow;
    private final ReadTally tally = new ReadTally();
    private final Iterator<ScanPlan.Selected> partitions;
    private final Deque<Supplier<List<Piece>>> unopened = new ArrayDeque<>();
    private final Deque<Task<List<Piece>>> opening = new ArrayDeque<>();
    private final Deque<Piece> waiting = new ArrayDeque<>();
    private final Deque<Piece> reading = new ArrayDeque<>();
    private final Deque<Batch> ready = new ArrayDeque<>();
    private long readingBytes;
    private long rowsLeft;
    private int filesRead;
    private int filesSkipped;
    private @Nullable RuntimeException failure;

    /** Under a limit, reading ahead starts with one piece, and grows with each that was not enough. */
    private int reach;

    PlanReader(ScanPlan plan) {
        this.plan = plan;
        lanes = plan.opener().lanes();
        fromFiles = plan.output().minus(plan.keys());
        openWindow = lanes.openWindow(plan.files());
        partitions = plan.partitions().iterator();
        rowsLeft = plan.limit();
        reach = rowsLeft == Long.MAX_VALUE ? lanes.partWindow() : 1;
    }

    /** All rows of the files, in the given order and schema. A file that has gone is a {@code ConflictException}. */
    public static BatchReader of(
            Context context, Storage storage, FileFormat format, List<FileEntry> files, Schema schema) {
        if (files.isEmpty()) {
            return BatchReader.of(schema, List.of());
        }
        Location folder = files.get(0).location().parent();
        var all = new ScanPlan.Selected(
                new PartitionFiles(new PartitionFolder(PartitionPath.ROOT, folder), files),
                Row.of(Schema.of()),
                BoundFilter.all());
        ScanFiles opener = new ScanFiles(context, storage, format, folder);
        return new PlanReader(new ScanPlan(folder, format, opener, schema, Schema.of(), List.of(all), Long.MAX_VALUE));
    }

    @Override
    public Schema schema() {
        return plan.output();
    }

    @Override
    public @Nullable Batch next() {
        if (failure != null) {
            throw failure;
        }
        try {
            while (rowsLeft > 0 && ready.isEmpty() && startPieces()) {
                takeStretch();
            }
        } catch (RuntimeException e) {
            failure = e instanceof NotFoundException missing ? ScanFiles.lost(missing) : e;
            close();
            throw failure;
        }
        Batch batch = ready.poll();
        if (batch != null && batch.size() < rowsLeft) {
            rowsLeft -= batch.size();
            return batch;
        }
        Batch last = batch == null ? null : Batches.slice(batch, 0, (int) rowsLeft);
        close();
        return last;
    }

    @Override
    public void close() {
        rowsLeft = 0;
        reading.forEach(Piece::stop);
        opening.descendingIterator().forEachRemaining(Task::cancel);
        reading.forEach(Piece::close);
        List.of(unopened, opening, waiting, reading, ready).forEach(Deque::clear);
    }

    /** What has been read so far. */
    Explanation explain(long rows, long allPartitions, Traffic traffic) {
        return new Explanation(
                rows,
                allPartitions,
                plan.partitions().size(),
                plan.files().count(),
                filesRead,
                filesSkipped,
                tally.rowGroups.sum(),
                tally.rowGroupsSkippedByStatistics.sum(),
                tally.rowGroupsSkippedByDictionary.sum(),
                tally.rowGroupsSkippedByBloomFilter.sum(),
                tally.pagesDecoded.sum(),
                tally.rowsSkippedByPageIndex.sum(),
                traffic.requests(),
                traffic.bytesRead());
    }

    private void takeStretch() {
        Piece first = reading.getFirst();
        ready.addAll(first.take(rowsLeft));
        if (!first.hasMore()) {
            reading.removeFirst().close();
            readingBytes -= first.cost();
            widenReach();
        }
    }

    /** Starts as many pieces as memory allows, and at least one; false if none is left. */
    private boolean startPieces() {
        while (reading.size() < reach && findPiece()) {
            Piece piece = waiting.getFirst();
            if (!reading.isEmpty() && readingBytes + piece.cost() > lanes.readingBytes()) {
                break;
            }
            reading.add(waiting.removeFirst());
            readingBytes += piece.cost();
            piece.start(rowsLeft);
        }
        return !reading.isEmpty();
    }

    private boolean findPiece() {
        while (waiting.isEmpty()) {
            while (opening.size() < Math.min(reach, openWindow) && findFile()) {
                opening.add(Task.start(lanes.waiting(), unopened.removeFirst()));
            }
            if (opening.isEmpty()) {
                return false;
            }
            waiting.addAll(opening.getFirst().join());
            opening.removeFirst();
            if (waiting.isEmpty()) {
                filesSkipped++;
                widenReach();
            } else {
                filesRead++;
            }
        }
        return true;
    }

    private boolean findFile() {
        while (unopened.isEmpty() && partitions.hasNext()) {
            ScanPlan.Selected partition = partitions.next();
            partition.listed().files().forEach(file -> unopened.add(() -> pieces(file, partition)));
        }
        return !unopened.isEmpty();
    }

    private void widenReach() {
        reach = Math.min(reach + 1, lanes.partWindow());
    }

    private List<Piece> pieces(FileEntry entry, ScanPlan.Selected partition) {
        DataFile file = plan.opener().open(entry);
        List<DataFile.Part> parts = file.parts(fromFiles, partition.residual(), tally, lanes.requests());
        return parts.stream()
                .map(part -> new Piece(
                        () -> KeyedReader.of(part.open(), partition.values(), plan.output()),
                        lanes.decoding(entry),
                        part.bytes() + file.retainedBytes() / parts.size(),
                        lanes.allowance(part.bytes())))
                .toList();
    }
}
