package dev.inlay.dataset;

import dev.inlay.filter.Filter;
import dev.inlay.settings.Settings;
import dev.inlay.testing.Child;
import dev.inlay.testing.S3TestServer;
import dev.inlay.testing.Servers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes and scans far more than the heap holds, with interleaved keys and default settings. */
class SmallHeapTest {
    private static final long ROWS = 1_500_000;

    record Reading(long id, double value, String sensor, int key) {}

    record Note(int id, String text) {}

    @Test
    void toLocalDisk(@TempDir Path folder) throws IOException {
        assertOneFileEach("32m", folder.toString(), "", 1_000);
    }

    @Test
    void toS3() throws IOException {
        assertOneFileEach(
                "48m",
                S3TestServer.newBucket() + "/readings",
                S3TestServer.endpoint().toString(),
                200);
    }

    @Test
    void upsertsTextsThatOnlyFitInADictionary(@TempDir Path folder) throws IOException {
        // Written here, since a small heap would write small row groups.
        for (String name : List.of("short", "long")) {
            String text = name.equals("long") ? LongTexts.TEXT : name;
            try (Dataset dataset = Dataset.open(folder.resolve(name))) {
                dataset.write()
                        .records(Note.class, IntStream.range(0, LongTexts.NOTES).mapToObj(id -> new Note(id, text)));
            }
        }
        try (Child child = new Child(LongTexts.class, "64m", folder.toString())) {
            child.expect("8000 long, sum 31996000");
            child.expect("4000 long, sum 16000000");
        }
    }

    private static void assertOneFileEach(String heap, String location, String s3, int partitions) throws IOException {
        try (Child child = new Child(Job.class, heap, location, s3, String.valueOf(partitions))) {
            child.expect(partitions + " files, " + ROWS + " rows, sum " + ROWS * (ROWS - 1) / 2);
        }
    }

    static final class LongTexts {
        static final int NOTES = 8_000;
        static final String TEXT = "x".repeat(20_000);

        public static void main(String[] arguments) {
            try (Dataset growing = Dataset.open(Path.of(arguments[0], "short"));
                    Dataset shrinking = Dataset.open(Path.of(arguments[0], "long"))) {
                growing.write().upsertBy("id").batches(shrinking.scan().batches());
                report(growing);
                shrinking
                        .write()
                        .upsertBy("id")
                        .records(
                                Note.class,
                                IntStream.range(0, NOTES / 2).mapToObj(half -> new Note(2 * half, "short")));
                report(shrinking);
            }
        }

        private static void report(Dataset notes) {
            List<Integer> ids = notes.scan()
                    .where(Filter.column("text").equalTo(TEXT))
                    .select("id")
                    .toList(Integer.class);
            System.out.println(
                    ids.size() + " long, sum " + ids.stream().mapToInt(id -> id).sum());
        }
    }

    static final class Job {
        public static void main(String[] arguments) {
            int partitions = Integer.parseInt(arguments[2]);
            Settings settings =
                    arguments[1].isEmpty() ? Settings.defaults() : Servers.settings(URI.create(arguments[1]));
            try (Dataset dataset = Dataset.open(arguments[0], settings)) {
                WriteResult written = dataset.write()
                        .partitionBy("key")
                        .records(Reading.class, LongStream.range(0, ROWS).mapToObj(id -> reading(id, partitions)));
                try (Stream<Reading> read = dataset.scan().records(Reading.class)) {
                    LongSummaryStatistics ids = read.filter(each -> each.equals(reading(each.id, partitions)))
                            .mapToLong(Reading::id)
                            .summaryStatistics();
                    System.out.println(written.files() + " files, " + ids.getCount() + " rows, sum " + ids.getSum());
                }
            }
        }

        private static Reading reading(long id, int partitions) {
            return new Reading(id, id * 0.25, "sensor-" + id % 1_009, (int) (id * 7_919 % partitions));
        }
    }
}
