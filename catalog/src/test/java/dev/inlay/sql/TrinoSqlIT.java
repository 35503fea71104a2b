package dev.inlay.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.Servers;
import java.time.Duration;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;

@org.junit.jupiter.api.Tag("servers")
class TrinoSqlIT extends ServerSqlContract {
    @Override
    SqlOptions engine() {
        return SqlOptions.defaults().engine(Servers.trino() + "?user=inlay").results(results);
    }

    @Test
    void keepsATablesMicroseconds() {
        Sql moment = Sql.of("SELECT ? AS t", LocalDateTime.of(2024, 1, 2, 3, 4, 5, 123_456_000));
        table("moments").load(moment);

        assertThat(values(lake.query("SELECT * FROM moments"))).containsExactly(moment.parameters());
    }

    @Test
    void rowsThatATimeoutCutsOffAreAnError() {
        QueryResult slow =
                lake.with(options.timeout(Duration.ofSeconds(2))).query("SELECT orderkey FROM tpch.sf1000.lineitem");

        assertThatThrownBy(() -> slow.rows().count())
                .isInstanceOf(QueryException.class)
                .hasMessageContaining("timeout");
    }

    @Test
    void aUrlWithoutAUserGetsOneMessageAndItsRemedy() {
        assertThatThrownBy(() -> lake.with(options.engine(Servers.trino())).query("SELECT 1"))
                .message()
                .containsOnlyOnce("must be sent")
                .contains("?user=NAME");
    }
}
