package dev.inlay.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.batch.Row;
import dev.inlay.filter.Filter;
import dev.inlay.schema.Schema;
import dev.inlay.settings.Settings;
import dev.inlay.testing.DuckDb;
import dev.inlay.testing.Fault;
import dev.inlay.testing.MemoryWorld;
import dev.inlay.testing.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where an upsert only updates a partition's rows, they keep their places and unchanged column chunks are copied. */
class UpsertInPlaceTest {
    private static final int ROWS = 60_000;

    @TempDir
    Path root;

    record Item(long id, String name, Double price, List<Integer> sizes, int part) {
        static Item of(int id) {
            return new Item(
                    id, "item " + id, id % 5 == 0 ? null : id % 7 * 1.0, List.of(id), id < 50_000 ? 0 : id / 5_000);
        }

        Item with(String otherName, Double otherPrice) {
            return new Item(id, otherName, otherPrice, sizes, part);
        }
    }

    @Test
    void copiesWhatNoUpdateChangesAndKeepsItsIndexesRight() {
        List<Item> items =
                new ArrayList<>(IntStream.range(0, ROWS).mapToObj(Item::of).toList());
        try (Dataset dataset = Dataset.open(root)) {
            // The upsert does not ask for these encodings, so a chunk that still has them was copied.
            dataset.write()
                    .partitionBy("part")
                    .smallestEncodings()
                    .rowGroupSize(1_200_000)
                    .records(Item.class, items);
            List<Item> changes = List.of(
                    Item.of(49_999).with("renamed", 1.5),
                    Item.of(7).with("item 7", -0.0),
                    Item.of(21_001).with("item 21001", null),
                    Item.of(50_001).with("beside an insert", 2.0),
                    new Item(ROWS, "new", null, List.of(), 10),
                    Item.of(55_001));
            WriteResult result = dataset.write().upsertBy("id").records(Item.class, changes);
            assertThat(result.changes()).contains(new RowChanges(1, 5, 0));
            assertThat(result.rows()).isEqualTo(ROWS + 1);
            items.add(null);
            changes.forEach(item -> items.set((int) item.id, item));
            List<Item> stored = dataset.scan().toList(Item.class);
            assertThat(stored.subList(0, 50_000).equals(items.subList(0, 50_000)))
                    .as("in their old order")
                    .isTrue();
            assertThat(stored.stream()
                            .sorted(Comparator.comparingLong(Item::id))
                            .toList()
                            .equals(items))
                    .isTrue();
            assertThat(dataset.scan()
                            .where(Filter.parse("id IN (21001, 49999)"))
                            .toList(Item.class))
                    .containsExactly(items.get(21_001), items.get(49_999));
        }
        assertThat(DuckDb.query(
                        "SELECT count(*), sum(id)::BIGINT, max(name), count(price) FROM '" + root + "/*/*.parquet'"))
                .containsExactly(List.of(
                        ROWS + 1L,
                        ROWS * (ROWS + 1L) / 2,
                        "renamed",
                        items.stream().filter(item -> item.price != null).count()));
        assertThat(DuckDb.query(
                        "SELECT regexp_extract(file_name, 'part=(\\d+)', 1) || ' ' || row_group_id || ' ' || path_in_schema FROM parquet_metadata('"
                                + root + "/*/*.parquet') WHERE encodings LIKE '%DELTA%' ORDER BY 1"))
                .map(row -> row.get(0))
                .containsExactly("0 0 id", "0 0 name", "0 1 id", "11 0 id", "11 0 name");
    }

    /** Its strings are stored plain, in a dictionary, and in a dictionary that fills up. */
    record Note(int id, String unique, String common, String mixed) {
        static Note of(int id, Random random) {
            return new Note(
                    id,
                    text(random, random.nextInt()),
                    text(random, random.nextInt(9)),
                    text(random, id < 21_000 ? random.nextInt(9) : random.nextInt()));
        }

        private static String text(Random random, int number) {
            return switch (random.nextInt(20)) {
                case 0 -> null;
                case 1 -> "";
                case 2 -> "é".repeat(150) + number;
                default -> number + " is the number of this note, which is long enough";
            };
        }
    }

    @ParameterizedTest
    @CsvSource({"100, false, 1", "100, true, 2", "2, false, 2", "2, true, 1", "1, false, 1"})
    void keepsEveryStringAndItsStatistics(int oneIn, boolean smallest, int cores) {
        Random random = new Random(oneIn);
        List<Note> notes = new ArrayList<>(
                IntStream.range(0, ROWS).mapToObj(id -> Note.of(id, random)).toList());
        try (Dataset dataset = Dataset.open(root.toString(), Settings.defaults().parallelism(cores))) {
            (smallest ? dataset.write().smallestEncodings() : dataset.write()).records(Note.class, notes);
            List<Note> changes = new ArrayList<>(IntStream.range(0, ROWS - 1)
                    .filter(id -> random.nextInt(oneIn) == 0)
                    .mapToObj(id -> Note.of(id, random))
                    .toList());
            changes.add(new Note(ROWS - 1, "ü", "ü", "ü"));
            Collections.shuffle(changes, random);

            Write upsert = dataset.write().upsertBy("id");
            (smallest ? upsert.smallestEncodings() : upsert).records(Note.class, changes);

            changes.forEach(note -> notes.set(note.id, note));
            assertThat(dataset.scan().toList(Note.class).equals(notes)).isTrue();
            assertThat(dataset.scan().where(Filter.parse("mixed = 'ü'")).toList(Note.class))
                    .containsExactly(notes.get(ROWS - 1));
        }
        String files = "'" + root + "/*.parquet'";
        assertThat(DuckDb.query("FROM " + files).stream()
                        .map(row -> new Note(
                                (Integer) row.get(0), (String) row.get(1), (String) row.get(2), (String) row.get(3)))
                        .toList()
                        .equals(notes))
                .as("as DuckDB reads them")
                .isTrue();
        assertThat(DuckDb.query("SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata("
                        + files + ") WHERE column_id > 0 ORDER BY column_id"))
                .containsExactlyElementsOf(Stream.<Function<Note, String>>of(Note::unique, Note::common, Note::mixed)
                        .map(column -> List.<Object>of(
                                "",
                                "ü",
                                notes.stream()
                                        .map(column)
                                        .filter(Objects::isNull)
                                        .count()))
                        .toList());
    }

    /** With this many chunks, their indexes are not fetched with the footer, but into buffers that are used again. */
    @Test
    void filtersFindEveryRowOfManyCopiedChunks() {
        int rows = 600_000;
        Schema schema = Schema.parse("id:int, version:int"
                + IntStream.range(0, 8).mapToObj(n -> ", text" + n + ":string").collect(Collectors.joining()));
        BiFunction<Integer, Integer, Row> row = (id, version) -> Row.of(
                schema,
                Stream.concat(Stream.of(id, version), Collections.nCopies(8, "category-" + id / 5_000).stream())
                        .toArray());
        try (Dataset dataset = Dataset.open(root)) {
            Write write = dataset.write().rowGroupSize(8_000_000);
            write.rows(
                    schema,
                    () -> IntStream.range(0, rows)
                            .mapToObj(id -> row.apply(id, 0))
                            .iterator());

            write.upsertBy("id").rows(schema, List.of(row.apply(1, 1)));

            for (int id = 7; id < rows; id += 10_000) {
                Filter filter = Filter.parse("id = " + id + " AND text7 = 'category-" + id / 5_000 + "'");
                assertThat(dataset.scan().where(filter).select("id").toList(Integer.class))
                        .containsExactly(id);
            }
        }
    }

    @Test
    void readsAFooterOnceForKeysColumnsAndRows() {
        World world = MemoryWorld.empty(false);
        List<Item> items =
                IntStream.range(10, 30).mapToObj(part -> Item.of(part * 5_000)).toList();
        world.dataset(Fault.none()).write().partitionBy("part").records(Item.class, items);
        Fault reads = new Fault(Fault.Kind.ERROR, call -> call.startsWith("read"), -1, () -> {});

        world.dataset(reads).write().upsertBy("id").records(Item.class, items);

        // A file this small comes whole with its footer. Two more footers give the dataset's schema.
        assertThat(reads.calls()).isBetween(items.size(), items.size() + 2);
    }

    @Test
    void dividesARowGroupThatIsTooLargeAndKeepsItsKeys() {
        List<Item> items =
                new ArrayList<>(IntStream.range(0, ROWS).mapToObj(Item::of).toList());
        try (Dataset dataset = Dataset.open(root)) {
            dataset.write().records(Item.class, items);
            List<Item> changes = IntStream.of(0, 20_000, ROWS - 1)
                    .mapToObj(id -> Item.of(id).with("renamed", 1.5))
                    .toList();

            dataset.write().upsertBy("id").rowGroupSize(200_000).records(Item.class, changes);

            changes.forEach(item -> items.set((int) item.id, item));
            assertThat(dataset.scan().toList(Item.class).equals(items))
                    .as("in their old order")
                    .isTrue();
        }
        assertThat(DuckDb.query("SELECT count(*), min(num_row_groups) > 1 FROM parquet_file_metadata('" + root
                        + "/*.parquet')"))
                .containsExactly(List.of(1L, true));
    }

    @Test
    void takesTheKeysOfTheInputWhereTheyMatchWithoutBeingTheSame() {
        record Reading(double level, String name) {}
        try (Dataset dataset = Dataset.open(root)) {
            dataset.write().records(Reading.class, List.of(new Reading(0.0, "old")));

            dataset.write().upsertBy("level").records(Reading.class, List.of(new Reading(-0.0, "new")));

            assertThat(dataset.scan().toList(Reading.class)).containsExactly(new Reading(-0.0, "new"));
        }
    }
}
