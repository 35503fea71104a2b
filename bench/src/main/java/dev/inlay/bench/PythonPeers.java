package dev.inlay.bench;

import dev.inlay.bench.data.Flights;
import dev.inlay.bench.data.Lineitem;
import dev.inlay.bench.data.Remote;
import dev.inlay.bench.data.Sample;
import dev.inlay.bench.data.Samples;
import dev.inlay.bench.peer.Processes;
import java.util.List;
import java.util.Set;

/** Runs Polars and pyarrow through {@code peers.py}, one process for each trial. */
final class PythonPeers {
    static final List<String> TOOLS = List.of("polars", "pyarrow");

    private static final Set<String> WORKLOADS =
            Set.of("WriteColumns", "ScanBatches", "FilteredRead", "ConvertCsv", "S3Write", "S3ReadAll", "S3ReadFew");

    private PythonPeers() {}

    static boolean canRun(String workload) {
        return WORKLOADS.contains(workload);
    }

    /** The median time in seconds. */
    static double run(Trial trial) {
        Sample table = trial.workload().startsWith("S3")
                ? Flights.table()
                : trial.variant().isEmpty() ? Lineitem.table() : Samples.named(trial.variant());
        Object source = switch (trial.workload()) {
            case "ScanBatches", "FilteredRead" -> table.dataset();
            case "ConvertCsv" -> table.csv();
            case "S3ReadAll", "S3ReadFew" -> Remote.FLIGHTS;
            default -> table.file();
        };
        Object output = trial.workload().equals("S3Write") ? trial.remotePrefix() : trial.output();
        return Double.parseDouble(Processes.run(
                Processes.PYTHON,
                System.getProperty("bench.peers", "bench/peers.py"),
                trial.workload(),
                trial.tool(),
                source.toString(),
                output.toString(),
                String.join(",", table.keys()),
                table.summed(),
                System.getProperty("bench.proxy", ""),
                trial.note().toString()));
    }
}
