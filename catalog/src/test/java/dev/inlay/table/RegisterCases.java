package dev.inlay.table;

import static dev.inlay.dataset.WriteMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.dataset.Dataset;
import dev.inlay.dataset.WriteMode;
import dev.inlay.error.InlayException;
import dev.inlay.error.NotFoundException;
import dev.inlay.filter.Filter;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

abstract class RegisterCases extends TableFixture {
    record Departure(String origin, int theMonth) {}

    @Test
    void unitesTheFilesColumnsAndTypesKeysThatPrintBack() {
        Path data = folder.resolve("data");
        Fixtures.parquet(data.resolve("Sale Year=2024/zip=01234/a.parquet"), "SELECT 1 AS \"unitPrice\"");
        Fixtures.parquet(
                data.resolve("Sale Year=2025/zip=99999/b.parquet"), "SELECT 2::BIGINT AS \"unitPrice\", 'x' AS note");

        assertThat(flights.register(data.toString()).dryRun().run().files()).isEqualTo(2);
        assertThat(flights.exists()).isFalse();
        RegistrationResult result = flights.register(data.toString()).run();

        assertThat(result.renamedColumns()).isEqualTo(Map.of("Sale Year", "sale_year", "unitPrice", "unitprice"));
        assertThat(flights.scan().schema())
                .isEqualTo(Schema.parse("unitprice:bigint,note:string,sale_year:int,zip:string"));
        assertThat(values(flights.scan()))
                .containsExactly(Arrays.asList(1L, null, 2024, "01234"), List.of(2L, "x", 2025, "99999"));

        Fixtures.parquet(data.resolve("Sale Year=2026/zip=1/c.parquet"), "SELECT true AS paid");
        assertThat(flights.register(data.toString()).run().definition().columns())
                .hasSize(3);
        assertThat(flights.scan().count()).isEqualTo(3);
    }

    @Test
    void aColumnThatOneFileLeavesUntypedTakesTheOthersType() {
        Fixtures.parquet(home.resolve("a.parquet"), "SELECT 1 AS id, NULL AS paid");
        Fixtures.parquet(home.resolve("b.parquet"), "SELECT 2 AS id, true AS paid");

        flights.register(home.toString()).run();

        assertThat(values(flights.scan())).containsExactly(Arrays.asList(1, null), List.of(2, true));
    }

    @Test
    void aTableOfLinesHasADryRunAndKeepsItsDetails() {
        Fixtures.text(home.resolve("a.log"), "GET 200\n");
        Registration lines = flights.with(TableDetails.none().comment("Raw"))
                .register(home.toString())
                .lines("(\\w+) (\\d+)", "verb", "code");

        assertThat(lines.dryRun().run().files()).isOne();
        assertThat(flights.exists()).isFalse();
        assertThatThrownBy(() -> lines.schema(Schema.parse("code:int"))).hasMessageContaining("only strings");
        lines.run();
        assertThat(flights.definition().comment()).hasValue("Raw");
    }

    @Test
    void aTableWhoseFoldersSpellItsKeyDifferentlyCanBeWritten() {
        try (Dataset folders = Dataset.open(home)) {
            write(folders.write().partitionBy("The Month"), "origin:string,The Month:int", "LAX", 6);
        }
        plant(home.resolve("The Month=7"), "SEA");
        flights.register(home.toString()).run();
        String schema = "origin:string,The Month:int";

        write(flights.write().mode(WriteMode.APPEND), schema, "A", 6, "B", 8);
        write(flights.write().mode(WriteMode.OVERWRITE_PARTITIONS), schema, "C", 7);
        assertThat(flights.repair().added()).isEmpty();
        assertThat(values(flights.scan().select("origin")).stream().flatMap(List::stream))
                .containsExactlyInAnyOrder("LAX", "A", "B", "C");
        try (Dataset folders = Dataset.open(home)) {
            assertThat(folders.scan().toList(Departure.class))
                    .extracting(Departure::theMonth)
                    .containsExactly(6, 6, 7, 8);
            assertThat(folders.scan().schema().field(1).type()).isEqualTo(Type.INT);
        }
        write(flights.write().mode(WriteMode.OVERWRITE).partitionBy("The Month"), schema, "D", 9);
        assertThat(Fixtures.dataFiles(home)).singleElement().asString().contains("The Month=9");
    }

    @Test
    void keepsTheKeyTypesThatInlayStored() {
        try (Dataset dataset = Dataset.open(folder.resolve("data"))) {
            write(dataset.write().partitionBy("code", "n"), "v:int,code:string,n:smallint", 1, "4", (short) 5);
        }
        assertThat(flights.register(folder.resolve("data").toString())
                        .run()
                        .definition()
                        .partitionKeys())
                .extracting(TableDefinition.Column::type)
                .containsExactly("string", "smallint");
    }

    @Test
    void readsTextFilesAsTheyAreWritten() {
        Fixtures.text(folder.resolve("plain/k=1/a.csv"), "Id,zip,price,path\n1,007,1.50,c:\\x\n2,8,,\n");
        Fixtures.text(folder.resolve("quoted/a.csv"), "\"a\",b\n\"x,y\",1\n");
        Fixtures.text(folder.resolve("json/a.json"), "{\"userId\":1}\n{\"userId\":2,\"tags\":[\"x\"]}\n");
        Stream.of("plain", "quoted", "json")
                .forEach(name -> lake.table("t." + name)
                        .register(folder.resolve(name).toString())
                        .run());

        assertThat(values(lake.table("t.plain").scan()))
                .containsExactly(List.of(1L, "007", 1.5, "c:\\x", 1), Arrays.asList(2L, "8", null, "", 1));
        assertThat(values(lake.table("t.quoted").scan())).containsExactly(List.of("x,y", "1"));
        assertThat(values(lake.table("t.json").scan().select("tags")))
                .containsExactly(Arrays.asList((Object) null), List.of(List.of("x")));
        assertThat(lake.table("t.json").scan().where(Filter.parse("userId = 2")).count())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"b,a;2,1;|header", "1,2;3,4;|header", "a,b;1;|line 2", "a,b;\"x;y\",1;|quote"})
    void refusesTextFilesThatAthenaWouldMisread(String lines, String message) {
        Fixtures.text(folder.resolve("data/a.csv"), "a,b\n1,2\n");
        Fixtures.text(folder.resolve("data/b.csv"), lines.replace(';', '\n'));
        assertThatThrownBy(() ->
                        flights.register(folder.resolve("data").toString()).run())
                .hasMessageContaining("b.csv")
                .hasMessageContaining(message);
        assertThat(flights.exists()).isFalse();
    }

    @Test
    void refusesTextThatIsNotNamedForItsCodec() throws IOException {
        Path file = Files.createDirectories(folder.resolve("data")).resolve("a.json.Z");
        try (var gzip = new GZIPOutputStream(Files.newOutputStream(file))) {
            gzip.write("{\"a\":1}\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThatThrownBy(() ->
                        flights.register(folder.resolve("data").toString()).run())
                .hasMessageContaining("a.json.Z is compressed with gzip");
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json,Delta Lake", ".hoodie/hoodie.properties,Hudi", "metadata/v1.metadata.json,Iceberg"})
    void refusesTheFolderOfATableFormat(String sign, String kind) {
        plant(home, "LAX");
        Fixtures.text(home.resolve(sign), "{}");
        assertThatThrownBy(() -> flights.register(home.toString()).run()).hasMessageContaining(kind);
        assertThatThrownBy(() -> flights.write().mode(OVERWRITE).records(Flight.class, FLIGHTS))
                .isInstanceOf(InlayException.class);
        assertThat(home.resolve("LAX.parquet")).exists();
    }

    @Test
    void refusesWhatWouldLoseRowsOrChangeValues() {
        Registration registration = flights.register(home.toString());
        assertThatThrownBy(registration::run).isInstanceOf(NotFoundException.class);
        plant(home.resolve("month=june"), "LAX");
        assertThatThrownBy(() -> registration.schema(Schema.parse("month:int")).run())
                .hasMessageContaining("june");
        assertThatThrownBy(() ->
                        registration.schema(Schema.parse("delay:smallint")).run())
                .hasMessageContaining("cannot read as smallint");
        assertThat(flights.exists()).isFalse();

        registration.run();
        assertThatThrownBy(() ->
                        flights.register(folder.resolve("other").toString()).run())
                .hasMessageContaining("already exists");
    }
}
