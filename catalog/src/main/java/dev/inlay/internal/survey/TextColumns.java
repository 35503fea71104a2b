package dev.inlay.internal.survey;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.error.InvalidInputException;
import dev.inlay.format.Compression;
import dev.inlay.format.Format;
import dev.inlay.format.Input;
import dev.inlay.internal.catalog.Serde;
import dev.inlay.internal.catalog.TableFormats;
import dev.inlay.internal.filter.BoundFilter;
import dev.inlay.internal.format.DataFile;
import dev.inlay.internal.format.FileFormat;
import dev.inlay.internal.format.ReadTally;
import dev.inlay.internal.format.Source;
import dev.inlay.internal.input.FileSource;
import dev.inlay.internal.layout.TableLayout;
import dev.inlay.internal.log.Attempt;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.runtime.Parallel;
import dev.inlay.internal.schema.Names;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The columns of existing CSV, TSV or JSON Lines files. They record no types, so every line is read. */
final class TextColumns {
    private static final Pattern EXTENSION =
            Pattern.compile(".*\\.(csv|tsv|json|jsonl|ndjson)(\\.\\w+)?", Pattern.DOTALL);

    private TextColumns() {}

    static FileColumns of(Site site, List<FileEntry> files, Schema keys, Schema declared) {
        Format format = format(files.get(0));
        files.stream().filter(file -> format(file) != format).findFirst().ifPresent(file -> {
            throw new InvalidInputException(file.location() + " has another format than "
                    + files.get(0).location() + ", and a table has one. Move one of them.");
        });
        CodecNames.require(site, files);
        Compression compression = files.get(0).location().name().endsWith(".gz") ? Compression.GZIP : Compression.NONE;
        return format == Format.JSON
                ? json(site, files, keys, declared, compression)
                : delimited(site, files, declared, format, compression);
    }

    static void requireReadable(Site site, TableLayout table, List<FileEntry> files) {
        Parallel.forEach(
                site.context().compute(),
                site.context().settings().parallelism(),
                files,
                file -> read(site, table.format(), file, table.shape().columns(), batch -> {}));
    }

    /** Reads every value of a file on the calling thread. */
    static void read(Site site, FileFormat format, FileEntry file, Schema columns, Consumer<Batch> action) {
        for (DataFile.Part part : format.open(site.storage(), file)
                .parts(
                        columns,
                        BoundFilter.all(),
                        new ReadTally(),
                        site.context().requests())) {
            try (BatchReader batches = part.open()) {
                for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                    action.accept(batch);
                }
            }
        }
    }

    private static FileColumns delimited(
            Site site, List<FileEntry> files, Schema declared, Format format, Compression compression) {
        char separator = format == Format.TSV ? '\t' : ',';
        boolean own =
                files.stream().allMatch(file -> Attempt.of(file.location()).isPresent());
        DelimitedLines all = Parallel.map(
                        site.context().compute(),
                        site.context().settings().parallelism(),
                        files,
                        file -> DelimitedLines.of(site, file, separator, own))
                .stream()
                .reduce(DelimitedLines::merge)
                .orElseThrow();
        Schema columns = Survey.declare(all.columns(), declared);
        Serde serde = all.isQuoted()
                ? TableFormats.text(
                        TableFormats.OPEN_CSV, Map.of("separatorChar", String.valueOf(separator), "quoteChar", "\""))
                : TableFormats.text(TableFormats.LAZY_SIMPLE, Map.of("field.delim", String.valueOf(separator)));
        return new FileColumns(columns, format, compression, Optional.of(serde).filter(any -> !own));
    }

    private static FileColumns json(
            Site site, List<FileEntry> files, Schema keys, Schema declared, Compression compression) {
        Input input =
                Input.of(files.stream().map(file -> file.location().toString()).toArray(String[]::new));
        try (FileSource source = FileSource.inPlace(input, site.context(), site.storage())) {
            while (true) {
                try (BatchReader batches = source.open(new Source.Hints(declared, Schema.of(), List.of()))) {
                    while (batches.next() != null) {
                        // Only the end of the input settles the types.
                    }
                    Schema columns = batches.schema().minus(keys);
                    boolean capitals = !Names.fold(columns.toString()).equals(columns.toString());
                    return new FileColumns(
                            columns,
                            Format.JSON,
                            compression,
                            Optional.of(TableFormats.text(TableFormats.OPENX, Map.of()))
                                    .filter(any -> capitals));
                } catch (Source.StartAgain widened) {
                    // The source has widened a type, and starts over.
                }
            }
        }
    }

    private static Format format(FileEntry file) {
        Matcher name = EXTENSION.matcher(file.location().name());
        if (!name.matches()) {
            throw new InvalidInputException(
                    file.location()
                            + " is not Parquet, and is not named .csv, .tsv or .json. Move it away, or write the files to a table instead.");
        }
        return name.group(1).equals("csv") ? Format.CSV : name.group(1).equals("tsv") ? Format.TSV : Format.JSON;
    }
}
