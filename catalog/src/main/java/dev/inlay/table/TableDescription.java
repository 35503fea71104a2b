package dev.inlay.table;

import java.util.List;

/**
 * A table and the files that a scan of it would read.
 *
 * @param partitions the partitions that hold files; none if the table is not partitioned
 * @param smallFiles the files below 16 MiB that share a partition with another such file
 * @param warnings what slows queries down, each with its remedy
 */
public record TableDescription(
        TableDefinition definition, long partitions, long files, long bytes, long smallFiles, List<String> warnings) {}
