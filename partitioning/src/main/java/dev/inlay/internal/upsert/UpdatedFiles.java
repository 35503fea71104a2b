package dev.inlay.internal.upsert;

import static java.util.Objects.requireNonNull;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.batch.Row;
import dev.inlay.error.ConcurrentChangeException;
import dev.inlay.error.NotFoundException;
import dev.inlay.format.Format;
import dev.inlay.internal.context.Context;
import dev.inlay.internal.core.Destination;
import dev.inlay.internal.format.FileEncoder;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.OpenFile;
import dev.inlay.internal.format.PartCopy;
import dev.inlay.internal.format.ReadTally;
import dev.inlay.internal.format.ScanResources;
import dev.inlay.internal.model.batch.Batches;
import dev.inlay.internal.model.batch.Slice;
import dev.inlay.internal.model.filter.BoundFilter;
import dev.inlay.internal.partitioner.FileLayout;
import dev.inlay.internal.partitioner.FileSink;
import dev.inlay.internal.partitioner.WrittenFile;
import dev.inlay.internal.runtime.MemoryPool;
import dev.inlay.internal.runtime.Parallel;
import dev.inlay.internal.runtime.Reservation;
import dev.inlay.internal.runtime.Threads;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.StagedFile;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file anew with its {@link Updates}, row group for row group. Every row keeps its place, so the format can
 * copy the columns in which no value changes.
 *
 * @param stored the format of the old files
 * @param columns those of the new files
 * @param key the positions of those in which an update cannot differ from the row that it replaces
 */
record UpdatedFiles(
        Destination destination,
        FileFormat stored,
        Schema columns,
        BitSet key,
        FileFormat format,
        FileLayout layout,
        Map<String, String> metadata,
        FileSink sink) {
    /** About how much more heap a file takes while it is rewritten than it does in storage. */
    private static final int EXPANSION = 8;

    /** Writes them all; or none, if the layout may reorder or divide their rows, or if the memory is not free. */
    List<WrittenFile> write(List<Updates> files, long memory) {
        if (files.isEmpty()
                || format.format() != Format.PARQUET
                || !layout.sortBy().isEmpty()
                || layout.maximumRowsPerFile() < Long.MAX_VALUE) {
            return List.of();
        }
        Context context = destination.context();
        Location root = destination.location();
        ScanResources resources =
                new ScanResources(context, memory, destination.storage().tuning(root), root.isLocal());
        int cores = context.settings().parallelism();
        long largest =
                files.stream().mapToLong(updates -> updates.file().size()).max().orElseThrow();
        long each =
                Math.max(Batches.BYTES, Math.min(EXPANSION * largest, 4 * Math.min(layout.rowGroupBytes(), memory)));
        try (Reservation reserved = MemoryPool.SHARED.optional(memory)) {
            int workers = reserved.reserveUpTo(
                    Math.min(files.size(), root.isLocal() ? cores : resources.splitWindow()), each);
            if (workers == 0 || largest / 2 > layout.targetFileBytes()) {
                return List.of();
            }
            Worker worker = new Worker(resources.requests(), reserved, each / 2, (cores + workers - 1) / workers);
            List<Row> partitions =
                    files.stream().map(Updates::partition).distinct().toList();
            Map<Row, Location> folders = new HashMap<>();
            sink.folders(partitions).forEach(folder -> folders.put(partitions.get(folders.size()), folder));
            return Parallel.map(
                    resources.waiting(),
                    workers,
                    files,
                    updates -> write(updates, requireNonNull(folders.get(updates.partition())), worker));
        } catch (NotFoundException e) {
            throw new ConcurrentChangeException(
                    "The dataset changed during this write. Nothing was written; run it again. " + e.getMessage(), e);
        }
    }

    /** What one file may use. Rows beyond {@code bytes} need more of the reservation. */
    private record Worker(Executor requests, Reservation memory, long bytes, int cores) {}

    private WrittenFile write(Updates updates, Location folder, Worker worker) {
        OpenFile old = stored.open(destination.storage(), updates.file());
        RowUpdater updater = new RowUpdater(updates.rows(), key);
        StagedFile file = sink.create(folder);
        FileEncoder encoder = format.create(
                file,
                columns,
                layout.encoderOptions(metadata, destination.context().compute(), worker.cores));
        for (OpenFile.Part part : old.parts(columns, BoundFilter.all(), new ReadTally(), worker.requests)) {
            write(part, updater, encoder, worker);
        }
        encoder.finish();
        file.close();
        return new WrittenFile(updates.partition(), file, updater.rows());
    }

    /** A part that is far larger than a row group should be, or than the memory, becomes several. */
    private void write(OpenFile.Part part, RowUpdater updater, FileEncoder encoder, Worker worker) {
        int first = updater.rows();
        try (PartCopy copy = encoder.copy(part, key, worker.bytes).orElse(null);
                RowGroup group = new RowGroup(worker)) {
            if (copy != null && group.fill(copy::next, copy::adapt, updater)) {
                copy.write(group.rows, group.changed);
                return;
            }
        }
        updater.rewind(first);
        try (BatchReader batches = part.open()) {
            for (boolean ended = false; !ended; ) {
                try (RowGroup group = new RowGroup(worker)) {
                    ended = group.fill(batches::next, UnaryOperator.identity(), updater);
                    encoder.writeSlices(group.rows);
                }
            }
        }
    }

    /** Updated rows in memory. */
    private final class RowGroup implements AutoCloseable {
        final List<Slice> rows = new ArrayList<>();
        final BitSet changed = new BitSet();
        private final Worker worker;
        private long bytes;
        private long more;

        RowGroup(Worker worker) {
            this.worker = worker;
        }

        /** Returns whether the batches ended before it was full. */
        boolean fill(Supplier<@Nullable Batch> batches, UnaryOperator<Batch> form, RowUpdater updater) {
            for (RowUpdater.Updated updated; (updated = updater.next(batches, form, changed)) != null; ) {
                if (Thread.interrupted()) {
                    throw Threads.interrupted(new InterruptedException());
                }
                rows.addAll(updated.rows());
                long size = updated.bytes();
                bytes += size;
                if (bytes > worker.bytes + more && worker.memory.tryReserve(2 * size)) {
                    more += size;
                }
                if (bytes > worker.bytes + more || bytes / 2 > layout.rowGroupBytes()) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void close() {
            worker.memory.release(2 * more);
        }
    }
}
