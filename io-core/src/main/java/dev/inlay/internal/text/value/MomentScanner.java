package dev.inlay.internal.text.value;

import dev.inlay.internal.batch.ColumnBuilder;
import dev.inlay.internal.batch.IntBuilder;
import dev.inlay.internal.batch.LongBuilder;
import dev.inlay.schema.Type;
import java.time.Year;

/** Holds a date with an optional time and offset, and stores it as a date or a timestamp. */
abstract class MomentScanner extends CellScanner {
    static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final int SECONDS_PER_DAY = 86_400;

    /** Days either side of 1970 that nanoseconds can count to, whatever the offset. */
    private static final int NEAR_DAYS = 106_749;

    private static final int DAYS_TO_1970 = 719_469;
    private static final byte[] MONTH_LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    private long day;
    private long nanoOfDay;
    private int offsetSeconds;

    /** Starts a value; false if the calendar has no such day. */
    final boolean setDate(int year, int month, int dayOfMonth) {
        if (year < 1
                || year > 9_999
                || month < 1
                || month > 12
                || dayOfMonth < 1
                || (dayOfMonth > MONTH_LENGTHS[month] && !(dayOfMonth == 29 && Year.isLeap(year)))) {
            return false;
        }
        // Counting from March puts the leap day last, which spares the branches that LocalDate takes.
        int months = (month + 9) % 12;
        int years = year - months / 10;
        day = 365L * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + dayOfMonth - DAYS_TO_1970;
        nanoOfDay = 0;
        offsetSeconds = 0;
        traits = Traits.UNZONED | (Math.abs(day) > NEAR_DAYS ? Traits.DISTANT : 0);
        return true;
    }

    final void setTime(long nanos) {
        nanoOfDay = nanos;
        traits |= Traits.TIME | (nanos % 1_000 == 0 ? 0 : Traits.NANOS);
    }

    final void setOffset(int seconds) {
        offsetSeconds = seconds;
        traits = (traits & ~Traits.UNZONED) | Traits.ZONED;
    }

    @Override
    public final boolean addTo(ColumnBuilder builder) {
        if (builder instanceof IntBuilder dates) {
            if (nanoOfDay != 0 || offsetSeconds != 0) {
                return false;
            }
            dates.addInt((int) day);
            return true;
        }
        long perSecond = ((Type.Timestamp) builder.type()).precision().perSecond();
        long unit = NANOS_PER_SECOND / perSecond;
        if (nanoOfDay % unit != 0 || (unit == 1 && Traits.any(traits, Traits.DISTANT))) {
            return false;
        }
        ((LongBuilder) builder).addLong((day * SECONDS_PER_DAY - offsetSeconds) * perSecond + nanoOfDay / unit);
        return true;
    }
}
