package dev.inlay.internal.write;

import dev.inlay.batch.BatchReader;
import dev.inlay.dataset.Scan;
import dev.inlay.format.Input;
import dev.inlay.format.InputFormat;
import dev.inlay.internal.format.Source;
import dev.inlay.internal.input.CombinedReader;
import dev.inlay.internal.layout.FileWalk;
import dev.inlay.internal.layout.Formats;
import dev.inlay.internal.layout.Target;
import dev.inlay.internal.runtime.Context;
import dev.inlay.internal.scan.DatasetScan;
import dev.inlay.internal.schema.Widening;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.Storage;
import dev.inlay.schema.Schema;
import java.util.List;
import java.util.Optional;

/** Parquet datasets as the input of a write. They are scanned, so that partition values come along. */
record DatasetSource(List<Scan> scans, List<String> names) implements Source {
    /** Empty unless one of the locations is a folder of Parquet files. */
    static Optional<Source> of(Input input, Context context, Storage storage) {
        boolean datasets = input.format().orElse(InputFormat.PARQUET) == InputFormat.PARQUET
                && input.locations().stream()
                        .filter(text -> !text.equals("-"))
                        .map(Location::parse)
                        .anyMatch(location -> FileWalk.first(storage, location, file -> true)
                                .filter(file -> Formats.isParquet(storage, file))
                                .isPresent());
        return datasets
                ? Optional.of(new DatasetSource(
                        input.locations().stream()
                                .<Scan>map(text -> new DatasetScan(new Target.Folder(context, Location.parse(text))))
                                .toList(),
                        input.locations()))
                : Optional.empty();
    }

    @Override
    public BatchReader open(Hints hints) {
        if (scans.size() == 1) {
            return scans.get(0).batches();
        }
        Schema union = Schema.of();
        for (int index = 0; index < scans.size(); index++) {
            union = Widening.union(
                    union,
                    String.join(", ", names.subList(0, index)),
                    scans.get(index).schema(),
                    names.get(index));
        }
        return new CombinedReader<>(scans.stream().map(Scan::batches).iterator(), union);
    }
}
