package dev.inlay.internal.storage.local;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.InlayException;
import dev.inlay.error.InvalidInputException;
import dev.inlay.error.NotFoundException;
import dev.inlay.error.StorageException;
import dev.inlay.internal.storage.Listings;
import dev.inlay.internal.storage.Location;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The system calls that local storage is made of, and the wording of their failures. */
public final class Disk {
    /** The JDK copies through a native buffer as large as the call, so small calls stay in the processor's cache. */
    private static final int SLICE = 256 * 1024;

    private static final int CREATE_ATTEMPTS = 100;

    private Disk() {}

    /** Work on one path. */
    interface Call<T extends @Nullable Object> {
        T on(Path path) throws IOException;
    }

    /** Work on one path that has no result. */
    interface Action {
        void on(Path path) throws IOException;
    }

    /** Opens a temporary file that loses its name at once, so that not even a kill leaves it behind. */
    public static FileChannel openSpill(Path folder) throws IOException {
        makeFolder(folder.toAbsolutePath());
        return FileChannel.open(
                Files.createTempFile(folder, "inlay-", ".spill"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Fills part of an array from a position in a file. */
    public static void read(FileChannel file, long position, byte[] into, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count =
                    file.read(ByteBuffer.wrap(into, offset + done, Math.min(SLICE, length - done)), position + done);
            if (count < 0) {
                throw new IOException("the file ends early");
            }
            done += count;
        }
    }

    /** Writes part of an array at a position in a file. */
    public static void write(FileChannel file, long position, byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(ByteBuffer.wrap(bytes, offset + done, Math.min(SLICE, length - done)), position + done);
        }
    }

    static <T extends @Nullable Object> T call(String verb, Location location, Call<T> call) {
        try {
            return call.on(location.toPath());
        } catch (IOException e) {
            throw failure(verb, location, e);
        } catch (DirectoryIteratorException e) {
            throw failure(verb, location, requireNonNull(e.getCause()));
        } catch (InvalidPathException e) {
            throw new InvalidInputException(
                    "Cannot " + verb + " /" + location.path() + ": " + e.getReason()
                            + ". Names beyond ASCII need Java to start in a UTF-8 locale, such as LC_ALL=C.UTF-8.",
                    e);
        }
    }

    static void run(String verb, Location location, Action action) {
        call(verb, location, path -> {
            action.on(path);
            return true;
        });
    }

    /** Words a failure of the disk for the user. */
    public static InlayException failure(String verb, Location location, IOException cause) {
        String start = "Cannot " + verb + " " + location + ": ";
        if (Thread.currentThread().isInterrupted()) {
            return new InlayException("Interrupted.", cause);
        } else if (cause instanceof NoSuchFileException && verb.equals("read")) {
            return new NotFoundException(start + "it does not exist, or was replaced.", cause);
        } else if (cause instanceof NoSuchFileException missing) {
            return new StorageException(start + missing.getFile() + " does not exist.", cause);
        } else if (cause instanceof AccessDeniedException denied) {
            return new StorageException(start + "permission denied on " + denied.getFile() + ".", cause);
        } else if (cause instanceof FileAlreadyExistsException taken) {
            return new StorageException(start + taken.getFile() + " is in the way.", cause);
        }
        String reason = cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
        return new StorageException(start + (reason == null ? cause : reason) + ".", cause);
    }

    /** Null when nothing is there. */
    static @Nullable BasicFileAttributes stat(Path path, LinkOption... options) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class, options);
        } catch (NoSuchFileException e) {
            return null;
        } catch (FileSystemException e) {
            // Java has no types for "a parent is a file" and "a link leads back to itself".
            boolean leadsNowhere = path.getParent() != null
                    && !(e instanceof AccessDeniedException)
                    && (!Files.isDirectory(path.getParent()) || Files.isSymbolicLink(path));
            if (leadsNowhere) {
                return null;
            }
            throw e;
        }
    }

    /** Whether there was a file. Nothing is at a path that leads through another file. */
    static boolean delete(Path path) throws IOException {
        return stat(path, LinkOption.NOFOLLOW_LINKS) != null && Files.deleteIfExists(path);
    }

    static String version(BasicFileAttributes file) {
        Instant modified = file.lastModifiedTime().toInstant();
        return modified.getEpochSecond() + "." + modified.getNano() + "-" + file.size() + "-"
                + Objects.hashCode(file.fileKey());
    }

    /** Creates something at a path, making its folders when they are missing, even if others keep removing them. */
    static <T extends @Nullable Object> T creating(Path path, Call<T> create) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                if (attempt > 1) {
                    makeFolder(requireNonNull(path.getParent()));
                }
                return create.on(path);
            } catch (NoSuchFileException e) {
                if (attempt == CREATE_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Renames a synced file into place, durably. */
    static void rename(Path from, Path to) throws IOException {
        creating(to, target -> Files.move(from, target, StandardCopyOption.ATOMIC_MOVE));
        syncFolderOf(to);
    }

    /** Copies by way of a temporary file beside the target, so that the target is never seen in part. */
    static void copy(Path from, Path temporary, Path to) throws IOException {
        try {
            creating(temporary, path -> Files.copy(from, path));
            sync(temporary);
            rename(temporary, to);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    static Path temporaryBeside(Path file) {
        return file.resolveSibling(Listings.PRIVATE + UUID.randomUUID());
    }

    static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    static void syncFolderOf(Path file) throws IOException {
        // Windows cannot open a folder, and journals its entries itself.
        if (File.separatorChar == '/') {
            try (FileChannel folder = FileChannel.open(requireNonNull(file.getParent()))) {
                folder.force(true);
            } catch (NoSuchFileException removedSince) {
                // Nothing is left to sync.
            }
        }
    }

    private static void makeFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.exists(parent)) {
            makeFolder(parent);
        }
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException madeByAnother) {
            return;
        }
        syncFolderOf(folder);
    }
}
