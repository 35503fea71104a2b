package dev.inlay.internal.sql;

import dev.inlay.batch.BatchReader;
import dev.inlay.internal.sql.text.SqlDialect;
import dev.inlay.internal.sql.text.SqlStatement;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.sql.Export;
import java.util.List;
import java.util.OptionalLong;

/** What runs SQL. Thread-safe. An engine tells the job what it scans, how to stop it, and what to remove afterwards. */
public interface Engine {
    /** How the engine will read this text. */
    SqlDialect dialect(String text);

    /** Runs a statement, once. Its rows can be read until the job is closed. */
    BatchReader run(SqlStatement statement, Job job);

    /** Has the engine write a query's rows, in a format that Inlay does not write, to files that last as long as the job. */
    Unloaded unload(SqlStatement query, Export.Format format, Job job);

    /** Files that an engine wrote, and their rows if it told. */
    record Unloaded(List<FileEntry> files, OptionalLong rows) {}
}
