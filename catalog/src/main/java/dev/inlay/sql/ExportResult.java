package dev.inlay.sql;

import java.util.List;

/**
 * What an export did; or for a dry run, would do.
 *
 * @param location the folder or file
 * @param rows the rows written
 * @param files the files written
 * @param bytes their size
 * @param removedFiles the files deleted or replaced
 */
public record ExportResult(
        boolean dryRun,
        String location,
        Export.Format format,
        long rows,
        long files,
        long bytes,
        List<String> removedFiles,
        QueryStatistics statistics) {}
