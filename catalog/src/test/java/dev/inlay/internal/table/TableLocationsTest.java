package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.catalog.TableName;
import dev.inlay.internal.storage.Location;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableLocationsTest {
    @ParameterizedTest
    @CsvSource({
        "s3://bkt/x/, db.t, s3://bkt/x/db/t",
        "s3://bkt/db, db.t, s3://bkt/db/t",
        "s3://bkt/db/t, db.t, s3://bkt/db/t",
        "s3://bkt/db2, db.t, s3://bkt/db2/db/t",
        "s3://bkt/db/x, db.t, s3://bkt/db/x/db/t",
        "s3://bkt/x/t, db.t, s3://bkt/x/t",
        "s3://bkt/t/db/x, db.t, s3://bkt/t/db/x/db/t",
        "s3://bkt, db.t, s3://bkt/db/t",
        "s3://db, db.t, s3://db/db/t",
        "s3://bkt/Mixed/DB, db.t, s3://bkt/Mixed/DB/t",
        "s3://bkt/sales, sales.sales, s3://bkt/sales/sales",
        "s3://bkt/sales/sales, sales.sales, s3://bkt/sales/sales"
    })
    void onlyTheBasesLastSegmentsAreNotRepeated(String base, String name, String location) {
        assertThat(TableLocations.below(Location.parse(base), TableName.parse(name)))
                .hasToString(location);
    }
}
