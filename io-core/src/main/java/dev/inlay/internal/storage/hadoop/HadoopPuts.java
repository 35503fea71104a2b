package dev.inlay.internal.storage.hadoop;

import dev.inlay.internal.runtime.Threads;
import dev.inlay.internal.storage.Listings;
import dev.inlay.internal.storage.Storage.Condition;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Conditional writes: the store's own where the connector offers them, and otherwise under a lock file. */
final class HadoopPuts {
    private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";
    private static final String IF_VERSION = IF_ABSENT + ".etag";

    /** Nothing releases a dead writer's lock file, so one that stays the same for this long is removed. */
    private static final Duration STALE = Duration.ofSeconds(30);

    private static final Duration POLL = Duration.ofMillis(10);

    private HadoopPuts() {}

    static Optional<String> put(FileSystem system, Path file, byte[] content, Condition condition) throws IOException {
        if (system.hasPathCapability(file, IF_VERSION)) {
            return putNatively(system, file, content, condition);
        } else if (system.getUri().getScheme().equals("s3a")) {
            throw new IOException(
                    "this s3a connector has no conditional writes. Use s3://, or hadoop-aws 3.4.2 or later");
        }
        Path lock = new Path(file.getParent(), Listings.LOCK);
        acquire(system, lock);
        try {
            return replace(system, file, content, condition);
        } finally {
            system.delete(lock, false);
        }
    }

    private static Optional<String> putNatively(FileSystem system, Path file, byte[] content, Condition condition)
            throws IOException {
        FSDataOutputStreamBuilder<?, ?> builder =
                system.createFile(file).recursive().overwrite(true);
        if (condition instanceof Condition.IfVersion expected) {
            builder.must(IF_VERSION, expected.version());
        } else if (condition instanceof Condition.IfAbsent) {
            builder.must(IF_ABSENT, true);
        }
        try (OutputStream out = builder.build()) {
            out.write(content);
        } catch (IOException e) {
            // The connector's jar is optional too, so its exception is known only by name.
            boolean conditionFalse = e.getClass().getSimpleName().equals("RemoteFileChangedException")
                    || e instanceof FileAlreadyExistsException
                    || e instanceof FileNotFoundException;
            if (conditionFalse && !(condition instanceof Condition.Always)) {
                return Optional.empty();
            }
            throw e;
        }
        // The write does not tell its version, and a later writer's must not be taken for it.
        String version = HadoopConnection.version(system.getFileStatus(file));
        try (InputStream in = system.open(file)) {
            return Optional.of(Arrays.equals(in.readNBytes(content.length + 1), content) ? version : "superseded");
        }
    }

    private static void acquire(FileSystem system, Path lock) throws IOException {
        String holder = "";
        long since = System.nanoTime();
        for (int unexplained = 0; ; Threads.pause(POLL)) {
            try {
                system.create(lock, false).close();
                return;
            } catch (IOException e) {
                // File systems report "it exists" in many ways, so the lock itself is asked.
                String seen = HadoopConnection.status(system, lock)
                        .map(HadoopConnection::version)
                        .orElse("");
                if (seen.isEmpty() && ++unexplained == 20) {
                    throw e;
                } else if (!seen.equals(holder)) {
                    holder = seen;
                    since = System.nanoTime();
                } else if (System.nanoTime() - since > STALE.toNanos()) {
                    system.delete(lock, false);
                    since = System.nanoTime();
                }
            }
        }
    }

    private static Optional<String> replace(FileSystem system, Path file, byte[] content, Condition condition)
            throws IOException {
        Optional<FileStatus> old = HadoopConnection.status(system, file);
        if (!Condition.allows(condition, old.map(HadoopConnection::version))) {
            return Optional.empty();
        }
        Path next = new Path(file.getParent(), Listings.PRIVATE + "next");
        try (OutputStream out = system.create(next, true)) {
            out.write(content);
        }
        long previous = old.map(FileStatus::getModificationTime).orElse(0L);
        if (system.getFileStatus(next).getModificationTime() <= previous) {
            system.setTimes(next, previous + 1, -1);
        }
        HadoopConnection.rename(system, next, file);
        return Optional.of(HadoopConnection.version(system.getFileStatus(file)));
    }
}
