package dev.inlay.internal.filter;

import dev.inlay.batch.BytesColumn;
import org.jspecify.annotations.Nullable;

/** Narrows a selection: the first {@code count} of some ascending row positions. Each call returns the new count. */
final class RowSelection {
    private static final byte KEPT = 1;
    private static final byte DROPPED = 2;

    /** A dictionary this many times larger than the selection is not worth a table of answers. */
    private static final int SPARSE = 16;

    private RowSelection() {}

    interface BytesTest {
        boolean test(byte[] data, int start, int end);
    }

    /** Selects the first {@code count} rows. */
    static int[] all(int[] rows, int count) {
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        return rows;
    }

    static int keepFlagged(boolean @Nullable [] flags, boolean wanted, int[] rows, int count) {
        if (flags == null) {
            return wanted ? 0 : count;
        }
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += flags[row] == wanted ? 1 : 0;
        }
        return kept;
    }

    /** Tests each dictionary entry at most once. */
    static int keepBytes(BytesColumn column, BytesTest test, int[] rows, int count) {
        int[] offsets = column.entries().offsets();
        byte[] data = column.data();
        int entries = column.entries().count();
        int[] ids = column.ids();
        byte[] answers = ids != null && entries / SPARSE < count ? new byte[entries] : null;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            int entry = ids == null ? row : ids[row];
            byte answer = answers == null ? 0 : answers[entry];
            if (answer == 0) {
                answer = test.test(data, offsets[entry], offsets[entry + 1]) ? KEPT : DROPPED;
                if (answers != null) {
                    answers[entry] = answer;
                }
            }
            rows[kept] = row;
            kept += answer & KEPT;
        }
        return kept;
    }
}
