package dev.inlay.bench.data;

import dev.inlay.batch.Batch;
import dev.inlay.batch.BatchReader;
import dev.inlay.batch.LongColumn;
import dev.inlay.batch.Results;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What a read returned: enough to show that two tools saw the same rows. */
public record Answer(long rows, long sum) {
    public static final Answer NONE = new Answer(0, 0);

    /** Reads every batch, and adds up one integer column. */
    public static Answer of(Results results, String summed) {
        Answer answer = NONE;
        try (BatchReader batches = results.batches()) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                answer = answer.plus(of(((LongColumn) batch.column(summed)).values(), batch.size()));
            }
        }
        return answer;
    }

    public static Answer of(long[] values, int rows) {
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            sum += values[row];
        }
        return new Answer(rows, sum);
    }

    public static <T> Answer of(Stream<T> rows, ToLongFunction<T> summed) {
        var values = rows.mapToLong(summed).summaryStatistics();
        return new Answer(values.getCount(), values.getSum());
    }

    /** Fails unless the rows were numbered from zero, and all are there. */
    public Answer requireNumbered(long count) {
        if (!equals(new Answer(count, count * (count - 1) / 2))) {
            throw new IllegalStateException(count + " rows came back as " + this);
        }
        return this;
    }

    public Answer plus(Answer other) {
        return new Answer(rows + other.rows, sum + other.sum);
    }

    @Override
    public String toString() {
        return rows + " " + sum;
    }
}
