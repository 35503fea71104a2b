package dev.inlay.internal.survey;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.input.Packing;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.schema.Names;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import java.util.List;
import java.util.Map;

/** Athena picks a text file's codec by the extension alone, and would return compressed bytes as lines. */
public final class CodecNames {
    private static final Map<String, Packing> EXTENSIONS =
            Map.of("gz", Packing.GZIP, "bz2", Packing.BZIP2, "zst", Packing.ZSTD, "zstd", Packing.ZSTD);

    private CodecNames() {}

    /** Refuses a file whose content disagrees with its name. */
    public static void require(Site site, List<FileEntry> files) {
        site.map(files, file -> requireNamedForCodec(site.storage(), file));
    }

    private static FileEntry requireNamedForCodec(Storage storage, FileEntry file) {
        byte[] head = new byte[(int) Math.min(file.size(), Packing.SIGNATURE_BYTES)];
        if (head.length == 0) {
            return file;
        }
        storage.read(file, 0, head, 0, head.length);
        String name = file.location().name();
        Packing named = EXTENSIONS.getOrDefault(name.substring(name.lastIndexOf('.') + 1), Packing.NONE);
        Packing actual = Packing.of(head);
        if (named != actual) {
            throw new InvalidInputException(
                    file.location()
                            + (actual == Packing.NONE
                                    ? " is not compressed"
                                    : " is compressed with " + Names.fold(actual.name()))
                            + ", but Athena goes by the extension and would misread it. Write it to a table instead, with write().files or 'inlay write', which go by the content.");
        }
        return file;
    }
}
