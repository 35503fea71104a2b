package dev.inlay.bench.wide;

import dev.inlay.batch.Batch;
import dev.inlay.bench.data.Answer;
import dev.inlay.bench.data.Samples;
import dev.inlay.bench.data.Workspace;
import dev.inlay.bench.workload.Workload;
import dev.inlay.table.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Finds 20,000 partitions that a local catalog lacks, and adds them. No peer in a JVM keeps a catalog. */
@SuppressWarnings("NullAway.Init")
public class RepairTable extends Workload {
    private Path partitions;
    private List<Batch> first;

    @Override
    protected void prepare(String tool) {
        partitions = Samples.named("tiny").dataset();
        first = Samples.named("ten").batches();
    }

    @Override
    protected void arrange() {
        Stored.as("parquet").write(output, first);
        Workspace.link(partitions, Stored.folder(output));
    }

    @Benchmark
    public void inlay() {
        try (Warehouse warehouse = Warehouse.local(output)) {
            answer = new Answer(Stored.table(warehouse).repair().added().size(), 0);
        }
    }

    /** The table began with one of the partitions. */
    @Override
    protected void conclude() {
        if (answer.rows() != Workspace.files(partitions).size() - 1) {
            throw new IllegalStateException(answer.rows() + " partitions were added");
        }
    }
}
