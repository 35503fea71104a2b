package dev.inlay.table;

import static dev.inlay.dataset.WriteMode.APPEND;
import static dev.inlay.dataset.WriteMode.OVERWRITE_PARTITIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.dataset.Write;
import dev.inlay.dataset.WriteMode;
import dev.inlay.filter.Filter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class ProjectionCases extends TableFixture {
    @Test
    void ignoresRegisteredPartitionsAndRefusesRowsThatNoQueryWouldSee() {
        create();
        plant(home.resolve("month=8"), "LAX");
        flights.alter(
                TableDetails.none().projection(TableDetails.Projection.rules().integers("month", 7, 9)));

        assertThat(read()).extracting(Flight::origin).containsExactly("SFO", "LAX");
        flights.write().mode(OVERWRITE_PARTITIONS).records(Flight.class, List.of(AUGUST));
        assertThatThrownBy(() -> flights.write().mode(APPEND).records(Flight.class, FLIGHTS))
                .hasMessageContaining("outside the projection");
        assertThat(read()).containsExactly(FLIGHTS.get(2), AUGUST);

        flights.alter(TableDetails.none().withoutProjection());
        assertThat(read()).hasSize(4);
    }

    @Test
    void followsATemplateForReadsAndWrites() {
        TableDetails.Projection rules = TableDetails.Projection.rules()
                .dates("day", "2024/02/28", "NOW", "yyyy/MM/dd", 1, ChronoUnit.DAYS)
                .integers("hour", 0, 23, 1, 2)
                .values("kind", "a", "b")
                .injected("user")
                .template(home + "/${day}/${hour}/${kind}/${user}");
        String schema = "v:int,day:date,hour:int,kind:string,user:string";
        Table logs = flights.with(TableDetails.none().projection(rules));
        write(
                logs.write().partitionBy("day", "hour", "kind", "user"),
                schema,
                1,
                LocalDate.of(2024, 2, 29),
                3,
                "b",
                "ann");

        assertThat(home.resolve("2024/02/29/03/b/ann")).isDirectory();
        assertThat(values(flights.scan()
                        .select("v", "hour")
                        .where(Filter.parse("day < '2024-03-01' AND user IN ('ann', 'bob')"))))
                .containsExactly(List.of(1, 3));
        assertThat(values(flights.scan().select("v", "user"))).containsExactly(List.of(1, "ann"));
        assertThatThrownBy(
                        () -> write(flights.write().mode(APPEND), schema, 1, LocalDate.of(2024, 2, 29), 3, "b", ".."))
                .hasMessageContaining("cannot be a folder");
    }

    @Test
    void findsTheValuesOfAnInjectedKeyInStorage() {
        Write write = flights.with(TableDetails.none()
                        .projection(TableDetails.Projection.rules().injected("user")))
                .write()
                .partitionBy("user");
        write(write, "v:int,user:string", 1, "a:b", 2, "bob");
        assertThat(flights.describe().files()).isEqualTo(2);
        assertThat(values(flights.scan().where(Filter.parse("user LIKE 'a%'")))).containsExactly(List.of(1, "a:b"));
        write(write.mode(WriteMode.OVERWRITE), "v:int,user:string", 3, "cy");
        assertThat(names(flights.partitions())).containsExactly("user=cy");
        assertThat(flights.drop().deleteData().run().removedFiles()).hasSize(1);
    }

    @Test
    void aTemplateMayLeadOutOfTheTablesFolder() {
        create();
        Path archive = folder.resolve("archive");
        flights.alter(TableDetails.none()
                .projection(TableDetails.Projection.rules().injected("month").template(archive + "/${month}")));
        flights.write().mode(APPEND).records(Flight.class, List.of(AUGUST));
        Filter august = Filter.parse("month = 8");

        assertThat(flights.recover().run().finished()).isZero();
        assertThat(flights.scan().where(august).toList(Flight.class)).containsExactly(AUGUST);
        assertThatThrownBy(() -> flights.delete(august).run()).hasMessageContaining("outside the table's folder");
        assertThatThrownBy(() -> flights.write().mode(OVERWRITE_PARTITIONS).records(Flight.class, List.of(AUGUST)))
                .hasMessageContaining("looks for month=8");
        assertThat(flights.drop().where(august).deleteData().run().removedFiles())
                .hasSize(1);
        assertThat(Fixtures.dataFiles(archive)).isEmpty();
    }

    @Test
    void refusesRulesThatAthenaWould() {
        create();
        for (TableDetails.Projection rules : List.of(
                TableDetails.Projection.rules(),
                TableDetails.Projection.rules().integers("month", 9, 1),
                TableDetails.Projection.rules().values("month", "june"),
                TableDetails.Projection.rules().integers("month", 1, 12).injected("delay"),
                TableDetails.Projection.rules().integers("month", 1, 12).template(home + "/all"))) {
            assertThatThrownBy(() -> flights.alter(TableDetails.none().projection(rules)))
                    .hasMessageContaining("Cannot project");
        }
        assertThat(read()).isEqualTo(FLIGHTS);
    }
}
