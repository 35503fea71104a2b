package dev.inlay.table;

import static dev.inlay.dataset.WriteMode.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.batch.Row;
import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.RecoveryResult;
import dev.inlay.schema.Schema;
import dev.inlay.testing.Folder;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens what version 0.1.0 left on disk, as every later version must. The fixture's README tells what that is. */
class StoredFormatTest {
    private static final Schema POINT = Schema.parse("x:int,labels:array<string>");
    private static final LocalDateTime NOON = LocalDateTime.of(2024, 2, 29, 12, 0);
    static final Schema TABLE = Schema.parse("id:int,region:string,day:date,flag:boolean,tiny:tinyint,small:smallint,"
            + "big:bigint,single:float,twice:double,price:decimal(7,2),total:decimal(18,4),huge:decimal(38,10),"
            + "text:string,bytes:binary,moment:timestamp,numbers:array<int>,counts:map<string,bigint>,"
            + "points:array<struct<x:int,labels:array<string>>>");
    static final Schema DATASET = Schema.parse(
            TABLE + ",uid:uuid,clock:time,millis:timestamp(3),nanos:timestamp(9),instant:timestamp with time zone");

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheFixture() throws IOException, URISyntaxException {
        Path fixture = Path.of(getClass().getResource("/format-1").toURI());
        for (String file : Folder.files(fixture)) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.copy(fixture.resolve(file), folder.resolve(file));
        }
    }

    @ParameterizedTest
    @CsvSource({"pending, false", "committed, true"})
    void readsRecoversAndAppendsToADataset(String name, boolean committed) {
        try (Dataset dataset = Dataset.open(folder.resolve(name))) {
            assertUsable(dataset, DATASET, folder.resolve(name), committed);
        }
    }

    @ParameterizedTest
    @CsvSource({"pending, false", "committed, true"})
    void readsRecoversAndAppendsToATable(String name, boolean committed) {
        try (Warehouse lake = Warehouse.local(folder.resolve("lake"))) {
            assertThat(lake.tables("shop"))
                    .extracting(TableDefinition::name)
                    .containsExactly("shop.committed", "shop.pending");
            Table table = lake.table("shop." + name);
            Path home = folder.resolve("lake/shop").resolve(name);

            assertUsable(table, TABLE, home, committed);

            assertThat(table.definition().comment()).hasValue("Every type");
            assertThat(table.definition().columns().get(0))
                    .isEqualTo(new TableDefinition.Column("id", "int", Optional.of("The key")));
            assertThat(table.definition().properties()).containsEntry("owner", "ops");
            assertThat(table.partitions())
                    .hasSize(4)
                    .allMatch(partition -> partition.location().startsWith(home + "/region="));
        }
    }

    private static void assertUsable(Dataset dataset, Schema schema, Path home, boolean committed) {
        List<Row> expected = new ArrayList<>(
                List.of(full(schema, 1, "a/b=c"), sparse(schema), full(schema, committed ? 4 : 3, "eu")));
        assertRows(dataset, schema, expected);

        RecoveryResult recovery = dataset.recover().run();
        assertThat(recovery.finished()).isEqualTo(committed ? 1 : 0);
        assertThat(recovery.undone()).isEqualTo(committed ? 0 : 1);
        assertRows(dataset, schema, expected);
        assertThat(Folder.files(home))
                .filteredOn(file -> home.resolve(file).toFile().length() > 0)
                .hasSize(3);

        Row fifth = full(schema, 5, "us");
        dataset.write().mode(APPEND).writeId("first").rows(schema, List.of(fifth));
        assertRows(dataset, schema, expected);

        dataset.write().mode(APPEND).writeId(committed ? "fourth" : "third").rows(schema, List.of(fifth));
        dataset.write().mode(APPEND).writeId("third").rows(schema, List.of(fifth));
        expected.add(fifth);
        assertRows(dataset, schema, expected);
        assertThat(home.resolve("region=us/year=2024")).isDirectory();
    }

    private static void assertRows(Dataset dataset, Schema schema, List<Row> expected) {
        try (Stream<Row> rows =
                dataset.scan().select(schema.names().toArray(String[]::new)).rows()) {
            assertThat(rows).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    static Row full(Schema schema, int id, String region) {
        Object[] values = {
            id,
            region,
            NOON.toLocalDate(),
            true,
            Byte.MIN_VALUE,
            Short.MAX_VALUE,
            Long.MIN_VALUE,
            1.5f,
            Double.NaN,
            new BigDecimal("-12345.67"),
            new BigDecimal("12345678901234.5678"),
            new BigDecimal("-1234567890123456789012345678.0123456789"),
            "é😀\n",
            new byte[] {0, -1},
            NOON.plusNanos(1_000),
            Arrays.asList(1, null, 3),
            Map.of("a", 1L),
            List.of(Row.of(POINT, 1, List.of("p", "")), Row.of(POINT, null, List.of())),
            new UUID(1, -2),
            LocalTime.of(23, 59, 59, 999_999_000),
            NOON.plusNanos(1_000_000),
            NOON.plusNanos(1),
            Instant.parse("1969-12-31T23:59:59.999999Z")
        };
        return Row.of(schema, Arrays.copyOf(values, schema.size()));
    }

    static Row sparse(Schema schema) {
        return Row.of(schema, Arrays.copyOf(new Object[] {2, null, LocalDate.of(1999, 1, 1)}, schema.size()));
    }
}
