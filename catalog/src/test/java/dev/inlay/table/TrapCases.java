package dev.inlay.table;

import static dev.inlay.dataset.WriteMode.APPEND;
import static dev.inlay.dataset.WriteMode.OVERWRITE;
import static dev.inlay.dataset.WriteMode.OVERWRITE_PARTITIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.dataset.Write;
import dev.inlay.dataset.WriteMode;
import dev.inlay.error.ConflictException;
import dev.inlay.filter.Filter;
import dev.inlay.format.Format;
import dev.inlay.internal.catalog.PartitionEntry;
import dev.inlay.internal.catalog.Serde;
import dev.inlay.internal.catalog.TableEntry;
import dev.inlay.internal.catalog.TableName;
import dev.inlay.internal.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each is a way in which RAthena's dbWriteTable or dbRemoveTable loses or changes data. */
abstract class TrapCases extends TableFixture {
    @Test
    void aFailedOrEmptyOverwriteKeepsTheTable() {
        create();
        Stream<Flight> failing = Stream.of(1, 0).map(divisor -> new Flight("ORD", 1 / divisor, 6));
        assertThatThrownBy(() -> flights.write().mode(OVERWRITE).records(Flight.class, failing))
                .isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> flights.write().mode(OVERWRITE).records(Flight.class, List.of()))
                .hasMessageContaining("no rows");
        assertThat(read()).isEqualTo(FLIGHTS);
    }

    @Test
    void overwritingOnePartitionKeepsTheOthersAndTheLocation() {
        create();
        write(
                flights.under(folder.resolve("other").toString())
                        .write()
                        .mode(OVERWRITE)
                        .partition("month", 6),
                "origin:string,delay:int",
                "ORD",
                9);

        assertThat(read()).containsExactly(new Flight("ORD", 9, 6), FLIGHTS.get(2));
        assertThat(flights.partitions())
                .extracting(TablePartition::location)
                .containsExactly(home + "/month=6", home + "/month=7");
    }

    @Test
    void tablesAreNotCreatedInsideOrAroundEachOther() {
        create();
        assertThatThrownBy(() ->
                        lake.table("travel.b").under(home.toString()).write().records(Flight.class, FLIGHTS))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("travel.flights");
        assertThatThrownBy(() -> lake.table("other.travel")
                        .under(home.getParent().toString())
                        .write()
                        .mode(OVERWRITE)
                        .records(Flight.class, FLIGHTS))
                .isInstanceOf(ConflictException.class);
        assertThatThrownBy(
                        () -> lake.table("other.copy").register(home.toString()).run())
                .hasMessageContaining("travel.flights");
        assertThat(read()).isEqualTo(FLIGHTS);
    }

    @Test
    void aTableThatAnotherToolNestedSurvivesOverwriteAndDrop() throws IOException {
        create();
        TableEntry outer = entry();
        catalog.createTable(TableEntry.blank(TableName.parse("other.july"))
                .at(Location.of(home.resolve("month=7")))
                .withColumns(outer.columns(), List.of())
                .withSerde(outer.serde()));

        assertThatThrownBy(() -> flights.write().mode(OVERWRITE).records(Flight.class, FLIGHTS))
                .hasMessageContaining("other.july");
        Path theirs = plant(home.resolve("month=7"), "LAX");
        assertThatThrownBy(() -> flights.write().mode(OVERWRITE_PARTITIONS).records(Flight.class, FLIGHTS))
                .hasMessageContaining("other.july");
        assertThatThrownBy(() -> flights.compact().sortBy("delay").run()).hasMessageContaining("other.july");
        Files.delete(theirs);
        assertThat(flights.write()
                        .mode(OVERWRITE_PARTITIONS)
                        .dryRun()
                        .records(Flight.class, FLIGHTS.subList(0, 1))
                        .removedFiles())
                .hasSize(1);
        assertThatThrownBy(() -> flights.drop().deleteData().run()).hasMessageContaining("other.july");
        assertThatThrownBy(() -> flights.delete(Filter.parse("month = 7")).run())
                .hasMessageContaining("other.july");
        assertThatThrownBy(() -> lake.table("other.july").drop().deleteData().run())
                .hasMessageContaining("travel.flights");
        assertThat(read()).isEqualTo(FLIGHTS);
    }

    @Test
    void droppingSparesWhatAnotherTablesPartitionsRead() {
        create();
        Table other = lake.table("other.summer");
        other.write().partitionBy("month").records(Flight.class, List.of(AUGUST));
        TableEntry summer = catalog.table(TableName.parse("other.summer")).orElseThrow();
        catalog.putPartitions(summer, List.of(new PartitionEntry(List.of("7"), Location.of(home.resolve("month=7")))));
        assertThatThrownBy(() -> flights.drop().deleteData().run()).hasMessageContaining("other.summer");
        assertThat(flights.drop()
                        .where(Filter.parse("month = 6"))
                        .deleteData()
                        .run()
                        .removedFiles())
                .hasSize(1);

        catalog.dropPartitions(summer, List.of(List.of("7")));
        other.alter(TableDetails.none()
                .projection(
                        TableDetails.Projection.rules().integers("month", 7, 8).template(home + "/month=${month}")));
        assertThatThrownBy(() -> flights.drop().deleteData().run()).hasMessageContaining("other.summer");
        assertThat(other.scan().count()).isEqualTo(1);
    }

    @Test
    void aFolderThatWasRegisteredToAnotherPartitionIsLeftAlone() {
        create();
        put("1", plant(home.resolve("month=8"), "LAX").getParent());
        put("2", plant(home.resolve("old"), "SEA").getParent());
        put("3", plant(home.resolve("old/march"), "BOS").getParent());
        List<Flight> before = read();
        for (WriteMode mode : List.of(APPEND, WriteMode.OVERWRITE_PARTITIONS)) {
            assertThatThrownBy(() -> flights.write().mode(mode).records(Flight.class, List.of(AUGUST)))
                    .hasMessageContaining("holds the partition month=1");
        }
        assertThatThrownBy(() -> flights.delete(Filter.parse("month = 8")).run())
                .hasMessageContaining("holds the partition month=1");
        assertThatThrownBy(() -> flights.delete(Filter.parse("month = 2")).run())
                .hasMessageContaining("holds the partition month=3");
        assertThat(read()).isEqualTo(before);
    }

    @Test
    void droppingSparesANeighbourWhoseNameStartsAlike() {
        String base = folder.resolve("v1.0").toString();
        lake.table("db.t").under(base).write().records(Flight.class, FLIGHTS);
        lake.table("db.t2").under(base).write().records(Flight.class, FLIGHTS);

        assertThat(lake.table("db.t").drop().deleteData().run().removedFiles()).hasSize(1);
        assertThat(folder.resolve("v1.0/db/t")).doesNotExist();
        assertThat(lake.table("db.t2").scan().count()).isEqualTo(3);
    }

    @Test
    void dataGoesOnlyWhenAskedAndThenAlsoFromElsewhere() {
        create();
        assertThat(flights.drop().run())
                .isEqualTo(new DropResult(false, true, List.of("month=6", "month=7"), List.of()));
        assertThat(flights.exists()).isFalse();

        flights.register(home.toString()).run();
        put("8", plant(folder.resolve("archive"), "LAX").getParent());
        assertThat(flights.drop().deleteData().dryRun().run().removedFiles()).hasSize(3);
        assertThat(read()).hasSize(4);
        assertThat(flights.drop().deleteData().run().removedFiles()).hasSize(3);
        assertThat(Fixtures.dataFiles(home)).isEmpty();
        assertThat(Fixtures.dataFiles(folder.resolve("archive"))).isEmpty();
    }

    @Test
    void anAppendKeepsTheLocationsLetterCase() {
        flights.under(folder.resolve("MixedCase").toString()).write().records(Flight.class, FLIGHTS);
        flights.write().mode(APPEND).records(Flight.class, FLIGHTS);
        assertThat(Fixtures.dataFiles(folder.resolve("MixedCase/travel/flights")))
                .hasSize(2);
    }

    @Test
    void anAppendChecksColumnsAndKeysAndFollowsAForeignTablesSyntax() throws IOException {
        write(flights.write().format(Format.CSV).partitionBy("k"), "b:string,a:string,k:int");
        catalog.updateTable(
                entry().name(),
                table -> table.withProperties(Map.of("skip.header.line.count", ""))
                        .withSerde(new Serde(
                                table.serde().inputFormat(),
                                table.serde().outputFormat(),
                                table.serde().library(),
                                Map.of("field.delim", "|"))));
        Write append = flights.write().mode(APPEND);

        write(append, "a:string,b:string,k:int", "A", "B", 1);
        assertThat(Files.readString(Fixtures.dataFiles(home).get(0))).isEqualTo("B|A\n");
        assertThatThrownBy(() -> write(append, "a:int,k:int", 1, 1)).hasMessageContaining("'a'");
        assertThatThrownBy(() -> write(append, "a:string", "A")).hasMessageContaining("'k'");
        assertThatThrownBy(() -> write(append, "a:string,k:int", "x|y", 1)).hasMessageContaining("Parquet");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void textAndPartitionValuesAreNotAltered(Format format) {
        List<List<Object>> rows = List.of(
                Arrays.asList("a,b", "a/b=c"),
                Arrays.asList("a\tb", "it's 100%"),
                Arrays.asList("", "x: é"),
                Arrays.asList(null, null),
                Arrays.asList("\\N", "a+b"));
        write(
                flights.write().format(format).partitionBy("k"),
                "v:string,k:string",
                rows.stream().flatMap(List::stream).toArray());

        assertThat(values(flights.scan())).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(values(flights.scan().where(Filter.parse("k = 'it''s 100%'"))))
                .containsExactly(rows.get(1));
        assertThat(home.resolve("k=a%2Fb%3Dc")).isDirectory();
        assertThat(flights.repair().added()).isEmpty();
    }

    @Test
    void aLineBreakInDelimitedTextIsRefused() {
        assertThatThrownBy(() -> write(flights.write().format(Format.CSV), "v:string", "a\nb"))
                .hasMessageContaining("Parquet");
        assertThat(flights.exists()).isFalse();
    }

    @Test
    void leftoverFilesAreNotAdoptedAndARerunAddsNothing() {
        plant(home.resolve("month=1"), "LAX");
        assertThatThrownBy(() -> flights.write().mode(APPEND).records(Flight.class, FLIGHTS))
                .hasMessageContaining("Register");

        flights.register(home.toString()).run();
        flights.write().mode(APPEND).writeId("june").records(Flight.class, FLIGHTS);
        flights.write().mode(APPEND).writeId("june").records(Flight.class, FLIGHTS);
        assertThat(read()).hasSize(4);
    }
}
