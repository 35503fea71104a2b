package dev.inlay.internal.text.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.text.Bytes;
import dev.inlay.internal.text.chunk.ChunkResult;
import dev.inlay.internal.text.chunk.RecordFault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The rows of one chunk, as ranges of its bytes, and the records that are no rows. Lines count from the chunk's, 0. */
public final class CellGrid {
    /** The start and the end of a null cell. */
    public static final int NULL = -1;

    private static final int PLACE = 3;

    byte[] data = {};

    private byte[] original = {};
    private List<RecordFault> faults = new ArrayList<>();
    private int stride;
    private int[] bounds = {};
    private int[] places = {};
    private int rows;
    private int lines;
    private int blankRows;

    /** Starts on another chunk, in the same arrays. Splitting may change its bytes, so bad rows are quoted from a copy. */
    void reset(byte[] bytes, byte[] copy, int width) {
        data = bytes;
        original = copy;
        stride = 2 * width;
        faults = new ArrayList<>();
        rows = 0;
        lines = 0;
        blankRows = 0;
    }

    /** Adds the record that lies from {@code start} to {@code end}; the ranges hold each cell's start and end. */
    public void addRow(int[] ranges, int start, int end) {
        if ((rows + 1) * stride > bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * (rows + 1) * stride);
        }
        if (rows * PLACE == places.length) {
            places = Arrays.copyOf(places, 2 * (rows + 1) * PLACE);
        }
        System.arraycopy(ranges, 0, bounds, rows * stride, stride);
        places[rows * PLACE] = lines;
        places[rows * PLACE + 1] = start;
        places[rows * PLACE + 2] = end;
        rows++;
    }

    /** Notes a bad row. */
    public void addBadRow(String reason, int start, int end) {
        faults.add(new RecordFault(lines, reason, Bytes.text(original, start, end)));
    }

    /** Notes that the rest of the file cannot be understood. */
    public void addFatal(String reason) {
        faults.add(new RecordFault(lines, reason, null));
    }

    /** Notes a record of only delimiters. */
    public void skipBlankRow() {
        blankRows++;
    }

    /** Moves on by the lines that the last record took. */
    public void advance(int taken) {
        lines += taken;
    }

    /** Makes null of every cell that holds exactly this text. */
    public void markNull(String marker) {
        byte[] text = marker.getBytes(UTF_8);
        for (int index = 0; index < rows * stride; index += 2) {
            int start = bounds[index];
            if (bounds[index + 1] - start == text.length
                    && start != NULL
                    && Arrays.equals(data, start, start + text.length, text, 0, text.length)) {
                bounds[index] = NULL;
                bounds[index + 1] = NULL;
            }
        }
    }

    int rows() {
        return rows;
    }

    int start(int row, int column) {
        return bounds[row * stride + 2 * column];
    }

    int end(int row, int column) {
        return bounds[row * stride + 2 * column + 1];
    }

    int line(int row) {
        return places[row * PLACE];
    }

    String text(int row, int column) {
        return Bytes.text(data, start(row, column), end(row, column));
    }

    /** Notes that a row is bad after all. */
    void refuse(int row, String reason) {
        faults.add(new RecordFault(
                line(row), reason, Bytes.text(original, places[row * PLACE + 1], places[row * PLACE + 2])));
    }

    void remove(int row) {
        rows--;
        System.arraycopy(bounds, (row + 1) * stride, bounds, row * stride, (rows - row) * stride);
        System.arraycopy(places, (row + 1) * PLACE, places, row * PLACE, (rows - row) * PLACE);
    }

    <T> ChunkResult<T> result(T value) {
        return new ChunkResult<>(value, lines, faults, blankRows);
    }
}
