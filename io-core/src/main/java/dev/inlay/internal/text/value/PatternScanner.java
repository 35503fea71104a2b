package dev.inlay.internal.text.value;

import dev.inlay.internal.text.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.IsoEra;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;

/** Reads dates and timestamps by a user's pattern. */
public final class PatternScanner extends MomentScanner {
    private static final List<ChronoField> CLOCK_FIELDS =
            List.of(ChronoField.HOUR_OF_AMPM, ChronoField.HOUR_OF_DAY, ChronoField.MINUTE_OF_HOUR);

    private final DateTimeFormatter formatter;

    public PatternScanner(String pattern) {
        // Strict, so that the 30th of February is refused rather than moved; yyyy then needs an era.
        formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, IsoEra.CE.getValue())
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    @Override
    public boolean scan(byte[] data, int start, int end) {
        try {
            TemporalAccessor parsed = formatter.parse(Bytes.text(data, start, end));
            LocalDate date = LocalDate.from(parsed);
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (!setDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth())) {
                return false;
            }
            if (time == null) {
                // hh without AM or PM leaves a time that would be lost.
                return CLOCK_FIELDS.stream().noneMatch(parsed::isSupported);
            }
            setTime(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND));
            ZoneId zone = parsed.query(TemporalQueries.zone());
            if (zone != null) {
                setOffset(ZonedDateTime.from(parsed).getOffset().getTotalSeconds());
            }
            return true;
        } catch (DateTimeException doesNotMatch) {
            return false;
        }
    }
}
