package dev.inlay.internal.survey;

import dev.inlay.error.InvalidInputException;
import dev.inlay.format.Compression;
import dev.inlay.format.Format;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.layout.Formats;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.schema.Widening;
import dev.inlay.internal.snapshot.Snapshot;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The union of the columns in existing Parquet files. */
final class ParquetColumns {
    private ParquetColumns() {}

    static FileColumns of(Site site, Snapshot snapshot, Schema keys, Schema declared) {
        List<FileEntry> files = Attempt.representatives(snapshot.partitions());
        Map<Schema, Schema> shared = new ConcurrentHashMap<>();
        List<Schema> schemas = site.map(
                files,
                file -> shared.computeIfAbsent(
                        Formats.PARQUET.open(site.storage(), file).schema(), schema -> schema.minus(keys)));
        Schema union = schemas.get(0);
        for (int index = 1; index < schemas.size(); index++) {
            Schema next = schemas.get(index);
            Location earlier = Widening.conflict(union, next)
                    .flatMap(field -> IntStream.range(0, schemas.size())
                            .filter(each -> schemas.get(each).indexOf(field.name()) >= 0)
                            .mapToObj(files::get)
                            .findFirst())
                    .orElse(files.get(0))
                    .location();
            union = Widening.union(
                    union, earlier.toString(), next, files.get(index).location().toString());
        }
        Schema columns = Survey.declare(union, declared);
        for (int index = 0; index < schemas.size(); index++) {
            requireReadable(files.get(index), schemas.get(index), columns);
        }
        return new FileColumns(columns, Format.PARQUET, Compression.SNAPPY, Optional.empty());
    }

    private static void requireReadable(FileEntry file, Schema stored, Schema columns) {
        HiveTypes.unreadable(stored, columns).ifPresent(field -> {
            throw new InvalidInputException(
                    "The column '" + field.name() + "' is " + field.type() + " in " + file.location()
                            + ", which queries cannot read as "
                            + columns.find(field.name()).orElseThrow().type()
                            + ". Write the files to a table instead, which converts it.");
        });
    }
}
