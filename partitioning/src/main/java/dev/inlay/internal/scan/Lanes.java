package dev.inlay.internal.scan;

import dev.inlay.internal.runtime.Context;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** How one scan spreads over threads and divides its memory. Local files keep cores busy; remote ones mostly wait. */
final class Lanes {
    /** Jobs queued for each core, so that none idles while the consumer is busy. */
    private static final int JOBS_PER_CORE = 4;

    /** How much larger than their stored form rows are expected to be. */
    private static final int EXPANSION = 4;

    private final Context context;
    private final Storage.Tuning tuning;
    private final boolean local;
    private final int cores;
    private final long memory;
    private final Executor compute;

    Lanes(Context context, long memory, Storage.Tuning tuning, boolean local) {
        this.context = context;
        this.tuning = tuning;
        this.local = local;
        cores = context.settings().parallelism();
        this.memory = memory;
        compute = new LimitedExecutor(context.compute(), cores);
    }

    /** For the ranges of one file. Locally, waking a thread costs about as much as the read. */
    Executor requests() {
        return local ? Runnable::run : context.requests();
    }

    /** For jobs that read from storage. */
    Executor waiting() {
        return local ? compute : context.requests();
    }

    /** For decoding a file, which needs no further request if it is small. */
    Executor decoding(FileEntry file) {
        return file.size() <= tuning.smallFile() ? compute : waiting();
    }

    /** Three eighths of the memory hold files that were opened for their schemas. */
    long keptBytes() {
        return memory / 8 * 3;
    }

    /** How many of these files are opened at a time: what a quarter of the memory holds, since small ones come whole. */
    int openWindow(Stream<FileEntry> files) {
        long largest = Math.min(files.mapToLong(FileEntry::size).max().orElse(0), tuning.smallFile());
        return (int) Math.max(1, Math.min(partWindow(), memory / 4 / Math.max(1, largest)));
    }

    /** The rest holds the parts being read, and their rows. */
    long readingBytes() {
        return memory / 8 * 3;
    }

    int partWindow() {
        return Math.max(cores * JOBS_PER_CORE, local ? 0 : tuning.concurrency());
    }

    /** How many bytes of rows a part may decode before it must wait for the consumer. */
    long allowance(long partBytes) {
        long fair = readingBytes() / 2 / partWindow();
        return Math.min(Math.max(fair, partBytes * EXPANSION), readingBytes() / 2 / (cores + 1));
    }
}
