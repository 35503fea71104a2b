package dev.inlay.bench.wide;

import dev.inlay.batch.Row;
import dev.inlay.bench.data.Samples;
import dev.inlay.bench.peer.DuckDb;
import dev.inlay.bench.workload.Workload;
import dev.inlay.dataset.Dataset;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/** Writes a dataset from rows of Java objects, which DuckDB takes through its appender. */
@SuppressWarnings("NullAway.Init")
public class WriteRows extends Workload {
    private Path file;
    private List<Row> rows;

    @Override
    protected void prepare(String tool) {
        file = Samples.named("events").file();
        try (Dataset source = Dataset.open(file);
                Stream<Row> all = source.scan().rows()) {
            rows = all.toList();
        }
    }

    @Benchmark
    public void inlay() {
        try (Dataset dataset = Dataset.open(output)) {
            dataset.write().partitionBy("part").rows(rows.get(0).schema(), rows);
        }
    }

    @Benchmark
    public void duckdb() throws SQLException {
        duckDb().firstRow("CREATE OR REPLACE TABLE appended AS FROM " + DuckDb.quote(file) + " LIMIT 0");
        duckDb().append("appended", rows);
        duckDb().write("appended", List.of("part"), output, "");
    }
}
