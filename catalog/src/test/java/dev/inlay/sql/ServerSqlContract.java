package dev.inlay.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.error.ConflictException;
import dev.inlay.table.TableDefinition;
import dev.inlay.table.Warehouse;
import dev.inlay.testing.Servers;
import dev.inlay.testing.Trino;
import dev.inlay.testing.athena.AthenaEndpoint;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.s3.S3Client;

/** What also holds on the engines that run on Trino, over Glue and MinIO. */
abstract class ServerSqlContract extends SqlContract {
    final S3Client s3 = Servers.plainClient(Servers.s3());
    final String bucket = Servers.newBucket();
    final String results = bucket + "/results";

    @Override
    Warehouse open() {
        Trino.query("CREATE SCHEMA " + database);
        return Warehouse.glue(base(), Servers.settings().lease(PipelineProcess.LEASE));
    }

    @Override
    String base() {
        return bucket + "/lake";
    }

    @Override
    String numbers(int count) {
        return "SELECT n FROM UNNEST(sequence(0, " + count / 1_000
                + ")) a (high), UNNEST(sequence(high * 1000 + 1, high * 1000 + 1000)) b (n) WHERE n <= " + count;
    }

    @Override
    List<String> leftovers() {
        return Stream.concat(
                        AthenaEndpoint.list(s3, results).stream(),
                        lake.tables(database).stream()
                                .map(TableDefinition::name)
                                .filter(name -> name.contains("inlay_tmp")))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"AVRO", "ORC"})
    void exportsThroughTheEngineWhatInlayDoesNotWrite(Export.Format format) {
        sales();
        Export export = lake.export(Sql.of("SELECT id, item FROM sales")).format(format);

        assertThat(export.to(bucket + "/out").rows()).hasValue(3);
        ExportResult local = export.to(folder.resolve("out").toString());

        Trino.query("CREATE TABLE " + database + ".exported (id integer, item varchar) WITH (format = '" + format
                + "', external_location = '" + bucket + "/out/')");
        assertThat(Trino.query("SELECT * FROM " + database + ".exported ORDER BY id"))
                .containsExactly(row(1, "tea"), row(2, ""), row(3, null));
        assertThat(folder.resolve("out").toFile().list())
                .hasSize((int) local.files())
                .isNotEmpty();
        assertThatThrownBy(() -> export.to(bucket + "/out")).isInstanceOf(ConflictException.class);
    }

    @Test
    void readsLinesAsAScanDoes() {
        s3.putObject(
                request -> request.bucket(bucket.substring(5)).key("logs/a.log"),
                software.amazon.awssdk.core.sync.RequestBody.fromString("GET 200 é\nnonsense\nPUT 404\n"));
        table("raw")
                .register(bucket + "/logs")
                .lines("(\\w+) (\\d+)(?: (.*))?", "verb", "code", "rest")
                .run();

        assertThat(values(lake.query("SELECT * FROM raw")))
                .containsExactly(row("GET", "200", "é"), row(null, null, null), row("PUT", "404", null))
                .isEqualTo(values(table("raw").scan()));
    }

    @Test
    void runsOtherStatementsAsTheyAre() {
        sales();

        assertThat(lake.query("CREATE VIEW named AS SELECT * FROM sales WHERE item <> ?", "")
                        .schema()
                        .isEmpty())
                .isTrue();
        assertThat(values(lake.query("SHOW TABLES"))).containsExactly(row("named"), row("sales"));
        assertThat(values(lake.query("SELECT id FROM named"))).containsExactly(row(1));
    }
}
