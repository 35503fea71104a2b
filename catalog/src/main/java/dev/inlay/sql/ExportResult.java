package dev.inlay.sql;

/**
 * What an export did.
 *
 * @param location the folder or file
 * @param rows the rows written
 * @param files the files written
 * @param bytes their size
 */
public record ExportResult(
        String location, ExportFormat format, long rows, long files, long bytes, QueryStatistics statistics) {}
