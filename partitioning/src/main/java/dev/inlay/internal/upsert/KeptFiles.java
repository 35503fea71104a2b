package dev.inlay.internal.upsert;

import dev.inlay.internal.format.EncoderOptions;
import dev.inlay.internal.format.FileEncoder;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.ForwardingFormat;
import dev.inlay.internal.format.OpenFile;
import dev.inlay.internal.parquet.read.ParquetFile;
import dev.inlay.internal.runtime.Reservation;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import dev.inlay.schema.Schema;
import java.io.OutputStream;
import java.util.Map;

/** A format that reads each footer once, as far as there is room. An upsert opens a file for its keys, columns and rows. */
record KeptFiles(FileFormat inner, Reservation room, Map<FileEntry, OpenFile> kept) implements ForwardingFormat {
    @Override
    public OpenFile open(Storage storage, FileEntry entry) {
        OpenFile file = kept.get(entry);
        if (file == null) {
            file = inner.open(storage, entry);
            // Only these know their size at once; an Iceberg file fetches its footer later.
            if (file.stored() instanceof ParquetFile && room.tryReserve(file.retainedBytes())) {
                kept.put(entry, file);
            }
        }
        return file;
    }

    @Override
    public FileEncoder create(OutputStream output, Schema schema, EncoderOptions options) {
        return inner.create(output, schema, options);
    }
}
