package dev.inlay.table;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.WriteMode;
import dev.inlay.format.Format;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.table.CatalogWarehouse;
import dev.inlay.testing.Fault;
import dev.inlay.testing.Fault.Kind;
import dev.inlay.testing.MemoryGlue;
import dev.inlay.testing.MemoryStorage;
import dev.inlay.testing.MemoryWorld;
import dev.inlay.testing.Scenario;
import dev.inlay.testing.StrictGlue;
import dev.inlay.testing.Sweep;
import dev.inlay.testing.World;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;

/** The sweeps for tables, in which every single call to Glue is a place to stop. */
class GlueSweepTest {
    @ParameterizedTest
    @EnumSource
    void aKilledOrFailedWriterLeavesEachPartitionOldOrNew(Scenario scenario) {
        sweep(scenario).stop(Kind.KILL_AFTER, Kind.ERROR, Kind.LOST_RESPONSE, Kind.INTERRUPT);
    }

    @ParameterizedTest
    @EnumSource(names = {"CREATE", "APPEND", "OVERWRITE", "OVERWRITE_UNPARTITIONED", "CHANGE_KEYS", "COMPACT"})
    void recoveryMayItselfBeKilled(Scenario scenario) {
        sweep(scenario).killRecovery();
    }

    @ParameterizedTest
    @EnumSource
    void aWriterThatStallsAndResumesDamagesNothing(Scenario scenario) {
        sweep(scenario).stallBeside(WriteMode.APPEND, WriteMode.OVERWRITE_PARTITIONS, WriteMode.OVERWRITE);
    }

    private static Sweep sweep(Scenario scenario) {
        return new Sweep(scenario, new GlueWorld(new MemoryStorage(), new MemoryGlue()));
    }

    private static final class GlueWorld extends MemoryWorld {
        private final MemoryGlue glue;
        private final StrictGlue strict;

        GlueWorld(MemoryStorage storage, MemoryGlue glue) {
            super(storage, null);
            this.glue = glue;
            this.strict = new StrictGlue(glue);
        }

        @Override
        public World copy() {
            return new GlueWorld(storage.copy(), glue.copy());
        }

        @Override
        public Dataset dataset(Fault fault) {
            GlueOptions options =
                    GlueOptions.defaults().base("s3://bucket").client(fault.around(GlueClient.class, strict));
            return CatalogWarehouse.glue(options, context(fault))
                    .table("lake.rows")
                    .allowNewKeys();
        }

        @Override
        protected Optional<List<Registered>> registered() {
            try {
                var table = glue.getTable(
                                request -> request.databaseName("lake").name("rows"))
                        .table();
                return Optional.of(
                        table.partitionKeys().isEmpty()
                                ? List.of(registered(List.of(), table.storageDescriptor()))
                                : glue
                                        .getPartitions(request ->
                                                request.databaseName("lake").tableName("rows"))
                                        .partitions()
                                        .stream()
                                        .map(partition -> registered(partition.values(), partition.storageDescriptor()))
                                        .toList());
            } catch (EntityNotFoundException noTable) {
                return Optional.of(List.of());
            }
        }

        private static Registered registered(List<String> values, StorageDescriptor stored) {
            return new Registered(
                    values.toString(),
                    Location.parse(stored.location()),
                    stored.inputFormat().contains("Parquet") ? Format.PARQUET : Format.CSV);
        }
    }
}
