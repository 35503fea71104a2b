package dev.inlay.internal.storage.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.runtime.Threads;
import dev.inlay.internal.storage.Listings;
import dev.inlay.internal.storage.Storage.Condition;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Conditional writes, made atomic across threads and processes by one empty lock file in each folder. */
final class SmallFiles {

    /** One name for all writers, so that the folder's next write uses up what a killed one left. */
    private static final String NEXT = Listings.PRIVATE + "next";

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration POLL = Duration.ofMillis(2);

    /** A file lock belongs to the whole process, so its threads take turns before they open the lock file. */
    private static final Set<Path> BUSY_FOLDERS = ConcurrentHashMap.newKeySet();

    private SmallFiles() {}

    static Optional<String> put(Path file, byte[] content, Condition condition) throws IOException {
        if (content.length == 0 && condition instanceof Condition.Always) {
            Optional<String> touched = touch(file);
            if (touched.isPresent()) {
                return touched;
            }
        }
        Path lock = file.resolveSibling(Listings.LOCK);
        if (!Files.exists(lock)) {
            Disk.creating(lock, SmallFiles::createIfAbsent);
        }
        Path folder = requireNonNull(file.getParent()).toRealPath();
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); Threads.pause(POLL)) {
            if (BUSY_FOLDERS.add(folder)) {
                try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
                    if (channel.tryLock() != null) {
                        return replace(file, content, condition);
                    }
                } finally {
                    BUSY_FOLDERS.remove(folder);
                }
            }
        }
        throw new IOException("another process has held " + lock + " for a minute. Resume or end that process");
    }

    /** Creates or freshens an empty file. It is neither replaced nor opened, since either would end a hold on it. */
    private static Optional<String> touch(Path file) throws IOException {
        if (Disk.creating(file, SmallFiles::createIfAbsent)) {
            Disk.syncFolderOf(file);
        } else if (file.toFile().length() > 0 || !file.toFile().setLastModified(System.currentTimeMillis())) {
            return Optional.empty();
        }
        return Optional.ofNullable(Disk.stat(file))
                .filter(found -> found.isRegularFile() && found.size() == 0)
                .map(Disk::version);
    }

    /** Synchronized, or closing the new file could drop a lock that another thread has just taken on it. */
    private static boolean createIfAbsent(Path file) throws IOException {
        synchronized (SmallFiles.class) {
            try {
                Files.createFile(file);
                return true;
            } catch (FileAlreadyExistsException e) {
                return false;
            }
        }
    }

    private static Optional<String> replace(Path file, byte[] content, Condition condition) throws IOException {
        BasicFileAttributes old = Disk.stat(file);
        if (!Condition.allows(condition, Optional.ofNullable(old).map(Disk::version))) {
            return Optional.empty();
        }
        Path next = file.resolveSibling(NEXT);
        try (FileChannel channel = FileChannel.open(next, CREATE, TRUNCATE_EXISTING, WRITE)) {
            Disk.write(channel, 0, content, 0, content.length);
            String version = stamp(
                    next, old == null ? Instant.EPOCH : old.lastModifiedTime().toInstant());
            channel.force(true);
            Disk.rename(next, file);
            return Optional.of(version);
        } catch (IOException e) {
            Files.deleteIfExists(next);
            throw e;
        }
    }

    /** Dates a file after the one it replaces, however coarse the disk's clock, so that no version comes twice. */
    private static String stamp(Path file, Instant previous) throws IOException {
        Instant now = Instant.now();
        for (Duration step = Duration.ofNanos(1000); step.toMinutes() == 0; step = step.multipliedBy(10)) {
            Files.setLastModifiedTime(file, FileTime.from((now.isAfter(previous) ? now : previous).plus(step)));
            BasicFileAttributes stamped = Files.readAttributes(file, BasicFileAttributes.class);
            if (stamped.lastModifiedTime().toInstant().isAfter(previous)) {
                return Disk.version(stamped);
            }
        }
        throw new IOException("the file system does not keep modification times");
    }
}
