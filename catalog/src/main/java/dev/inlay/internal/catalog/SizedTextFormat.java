package dev.inlay.internal.catalog;

import dev.inlay.batch.Batch;
import dev.inlay.format.Compression;
import dev.inlay.format.Format;
import dev.inlay.internal.format.DataFile;
import dev.inlay.internal.format.EncoderOptions;
import dev.inlay.internal.format.FileEncoder;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Storage;
import dev.inlay.schema.Schema;
import java.io.OutputStream;
import java.util.List;

/** A table's format, which refuses to write text that is too long for its column, and reads a {@code char} padded. */
record SizedTextFormat(FileFormat inner, SizedText sized) implements FileFormat {
    static FileFormat around(FileFormat format, SizedText sized) {
        return sized.sizes().isEmpty() ? format : new SizedTextFormat(format, sized);
    }

    @Override
    public Format format() {
        return inner.format();
    }

    @Override
    public Compression compression() {
        return inner.compression();
    }

    @Override
    public String extension() {
        return inner.extension();
    }

    @Override
    public boolean isPositional() {
        return inner.isPositional();
    }

    @Override
    public DataFile open(Storage storage, FileEntry file) {
        DataFile stored = inner.open(storage, file);
        return sized.padsAny() ? new PaddedFile(stored, sized) : stored;
    }

    @Override
    public FileEncoder create(OutputStream output, Schema schema, EncoderOptions options) {
        FileEncoder encoder = inner.create(output, schema, options);
        return new FileEncoder() {
            @Override
            public void write(List<Batch> rows) {
                rows.forEach(sized::requireFits);
                encoder.write(rows);
            }

            @Override
            public void finish() {
                encoder.finish();
            }
        };
    }
}
