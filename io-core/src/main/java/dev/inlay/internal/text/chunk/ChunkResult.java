package dev.inlay.internal.text.chunk;

import java.util.List;

/**
 * What came of one chunk.
 *
 * @param value what its good records made
 * @param faults its bad records, in any order
 * @param blankRows how many records of only delimiters it skipped
 */
public record ChunkResult<T>(T value, int lines, List<RecordFault> faults, int blankRows) {}
