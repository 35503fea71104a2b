package dev.inlay.internal.parquet.read.schema;

import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.jspecify.annotations.Nullable;

/** Parquet annotates a field with a logical type, or in older files with a converted type. */
final class LogicalTypes {
    private LogicalTypes() {}

    /** The annotation as a logical type, which is empty if it means nothing to Inlay; or null if there is none. */
    static @Nullable LogicalType of(SchemaElement element) {
        LogicalType logical = element.logicalType;
        // parquet-java gives the null type to converted types that have no logical counterpart.
        if (element.converted_type == null || (logical != null && logical.isSet() && !logical.isSetUNKNOWN())) {
            return logical;
        }
        return switch (element.converted_type) {
            case UTF8, ENUM, JSON -> LogicalType.STRING(new StringType());
            case MAP, MAP_KEY_VALUE -> LogicalType.MAP(new MapType());
            case LIST -> LogicalType.LIST(new ListType());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(element.scale, element.precision));
            case DATE -> LogicalType.DATE(new DateType());
            case TIME_MILLIS -> LogicalType.TIME(new TimeType(true, TimeUnit.MILLIS(new MilliSeconds())));
            case TIME_MICROS -> LogicalType.TIME(new TimeType(true, TimeUnit.MICROS(new MicroSeconds())));
            case TIMESTAMP_MILLIS ->
                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds())));
            case TIMESTAMP_MICROS ->
                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds())));
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case BSON, INTERVAL -> new LogicalType();
        };
    }

    private static LogicalType integer(int bits, boolean signed) {
        return LogicalType.INTEGER(new IntType((byte) bits, signed));
    }
}
