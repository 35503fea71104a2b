package dev.inlay.table;

import dev.inlay.dataset.WriteResult;
import dev.inlay.sql.QueryStatistics;

/**
 * What a load did.
 *
 * @param write the rows, files and partitions that changed
 * @param statistics what the query took
 */
public record LoadResult(WriteResult write, QueryStatistics statistics) {}
