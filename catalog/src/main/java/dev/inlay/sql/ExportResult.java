package dev.inlay.sql;

import java.util.List;
import java.util.OptionalLong;

/**
 * What an export did; or for a dry run, would do.
 *
 * @param location the folder or file
 * @param rows the rows written; absent for Avro or ORC if Athena does not report them
 * @param files the files written
 * @param bytes their size
 * @param removedFiles the files deleted or replaced
 */
public record ExportResult(
        boolean dryRun,
        String location,
        Export.Format format,
        OptionalLong rows,
        long files,
        long bytes,
        List<String> removedFiles,
        QueryStatistics statistics) {}
