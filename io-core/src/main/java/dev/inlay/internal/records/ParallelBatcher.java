package dev.inlay.internal.records;

import dev.inlay.batch.Batch;
import dev.inlay.internal.batch.Batches;
import dev.inlay.internal.batch.StructBuilder;
import dev.inlay.internal.runtime.Context;
import dev.inlay.internal.runtime.Task;
import dev.inlay.schema.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Sets immutable records aside, and converts them on every core. */
final class ParallelBatcher<T> extends Batcher<T> {
    /** Measuring every record would cost the adding thread a cache miss for each string. Prime, to follow no pattern in the data. */
    private static final int SAMPLED = 31;

    private final Type.Struct type;
    private final Adder adder;
    private final Context context;
    private final Consumer<Batch> sink;
    private final JavaShape.Struct shape;
    private final Deque<Task<List<Batch>>> running = new ArrayDeque<>();
    private Object[] waiting = new Object[Batches.ROWS];
    private int count;
    private long first;
    private long bytes;
    private long typicalBytes;

    ParallelBatcher(JavaShape.Struct shape, Adder adder, Context context, Consumer<Batch> sink) {
        this.shape = shape;
        this.type = shape.type();
        this.adder = adder;
        this.context = context;
        this.sink = sink;
    }

    @Override
    void accept(Object row, long position) {
        if (count % SAMPLED == 0) {
            typicalBytes = shape.textLength(row);
        }
        waiting[count++] = row;
        bytes += typicalBytes;
        if (count == waiting.length || bytes >= Batches.BYTES) {
            start();
            deliver(2 * context.settings().parallelism());
        }
    }

    @Override
    void drain() {
        if (count > 0) {
            start();
        }
        deliver(0);
    }

    @Override
    void discard() {
        running.descendingIterator().forEachRemaining(Task::cancel);
        running.clear();
    }

    private void start() {
        Object[] rows = waiting;
        int size = count;
        long position = first;
        running.add(Task.start(context.compute(), () -> convert(rows, size, position)));
        waiting = new Object[Batches.ROWS];
        first += count;
        count = 0;
        bytes = 0;
    }

    private void deliver(int mayRemain) {
        while (running.size() > mayRemain
                || (!running.isEmpty() && running.element().isDone())) {
            running.element().join().forEach(sink);
            running.remove();
        }
    }

    private List<Batch> convert(Object[] rows, int size, long position) {
        List<Batch> batches = new ArrayList<>(1);
        int row = 0;
        while (row < size) {
            StructBuilder builder = new StructBuilder(type, size - row);
            do {
                adder.addRow(builder, rows[row], position + row);
            } while (++row < size && !builder.isFull());
            batches.add(builder.buildBatch());
        }
        return batches;
    }
}
