package dev.inlay.internal.text.chunk;

import org.jspecify.annotations.Nullable;

/**
 * A record that is no row.
 *
 * @param line counted from its chunk's first, which is zero
 * @param text the record, or null if the file cannot be read beyond it
 */
public record RecordFault(int line, String reason, @Nullable String text) {}
