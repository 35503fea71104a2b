package dev.inlay.internal.text.value;

import static java.util.Objects.requireNonNull;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.batch.ColumnBuilder;
import dev.inlay.internal.batch.ValueText;
import dev.inlay.internal.schema.Widening;
import dev.inlay.internal.text.Bytes;
import dev.inlay.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the flat values of one column show, when each says itself whether it is a string, as in JSON. A string is then a
 * number only if the dataset says so, or it is NaN or an infinity among numbers.
 */
public final class PlainEvidence {
    private final @Nullable Type existing;
    private final Scanners scanners;

    /** Those that read every string so far, the plainest first. */
    private final List<DateScanner> dates = new ArrayList<>();

    /** The first date whose day and month could be swapped. */
    private @Nullable String witness;

    private @Nullable ColumnBuilder trial;
    private @Nullable Spelling spelling;
    private boolean misfit;
    private int traits;
    private int integerDigits;
    private int fractionDigits;

    /** The dataset's type, if it has one, is kept unless a value does not fit it. */
    public PlainEvidence(@Nullable Type existing, List<Spelling> dateSpellings) {
        dateSpellings.forEach(allowed -> dates.add(new DateScanner(allowed, false)));
        scanners = new Scanners(dates.get(0));
        this.existing = existing;
        misfit = existing == null || existing.kind().isNested();
    }

    /** Whether no further value can keep this from being a string column. */
    public boolean isText() {
        return misfit && spelling == Spelling.TEXT;
    }

    public void observe(boolean string, byte[] data, int start, int end) {
        if (string) {
            dates.removeIf(scanner -> !scanner.scan(data, start, end));
            if (!dates.isEmpty()) {
                scanners.moments = dates.get(0);
                if (witness == null && Traits.any(scanners.moments.traits, Traits.TWO_FACED)) {
                    witness = Bytes.text(data, start, end);
                }
            }
        }
        if (existing != null && !misfit) {
            trial = trial == null ? ColumnBuilder.of(existing, 16) : trial;
            misfit = !scanners.addExactly(string, data, start, end, trial);
        }
        note(
                scanners.scan(string, data, start, end),
                scanners.last.traits,
                scanners.last.integerDigits(),
                scanners.last.fractionDigits());
    }

    public void merge(PlainEvidence other) {
        misfit |= other.misfit;
        if (other.spelling != null) {
            note(other.spelling, other.traits, other.integerDigits, other.fractionDigits);
        }
        dates.removeIf(mine -> other.dates.stream().noneMatch(theirs -> theirs.spelling == mine.spelling));
        witness = witness == null ? other.witness : witness;
        if (dates.isEmpty() && spelling == Spelling.PLAIN_DATE) {
            spelling = Spelling.TEXT;
            misfit = true;
        }
    }

    /** Refuses dates of which all have been seen, and none showed whether the day or the month comes first. */
    public void requireSettled() {
        if (witness != null && isContested() && CellKinds.isMoment(type())) {
            throw new InvalidInputException(ValueText.describe(witness) + Spelling.ORDER_DOUBT
                    + ", or keep the text by declaring the column a string (--schema).");
        }
    }

    /** The type that holds every value unharmed. Where there is a choice, it is one to which the dataset can widen. */
    public Type type() {
        if (existing != null && !misfit) {
            return existing;
        }
        if (spelling == null || spelling == Spelling.TEXT) {
            return Type.STRING;
        }
        Type own = typeWith(spelling, 0).orElse(Type.STRING);
        return existing != null
                        && own.equals(Type.DOUBLE)
                        && Widening.common(existing, own).isEmpty()
                ? facts().decimal().orElse(own)
                : own;
    }

    /** Converts values to {@link #type}, which is not a string. For one thread. */
    public Converter converter() {
        Scanners own =
                new Scanners(new DateScanner(dates.isEmpty() ? Spelling.ISO_DATE : dates.get(0).spelling, false));
        own.orderIsOpen = isContested();
        if (!misfit) {
            return own::addExactly;
        }
        Spelling expected = requireNonNull(spelling);
        int forbidden = Traits.where(trait -> !typeWith(expected, trait).equals(typeWith(expected, 0)));
        return (string, data, start, end, into) -> own.scan(string, data, start, end) == expected
                && !Traits.any(own.last.traits, forbidden)
                && own.last.addTo(into);
    }

    private boolean isContested() {
        return dates.size() > 1 && dates.get(0).spelling.isRivalledBy(dates.get(1).spelling);
    }

    private void note(Spelling seen, int moreTraits, int before, int after) {
        spelling = spelling == null || spelling == seen ? seen : Spelling.TEXT;
        traits |= moreTraits;
        integerDigits = Math.max(integerDigits, before);
        fractionDigits = Math.max(fractionDigits, after);
    }

    /** A bare 12E3 is never a code, as it may be in delimited text. */
    private TypeNeeds facts() {
        return new TypeNeeds(traits | Traits.CONVINCING, integerDigits, fractionDigits);
    }

    private Optional<Type> typeWith(Spelling seen, int trait) {
        return facts().with(trait).type(seen);
    }

    /** Adds a value to a column, unless the value calls for another type. */
    @FunctionalInterface
    public interface Converter {
        boolean add(boolean string, byte[] data, int start, int end, ColumnBuilder into);
    }

    private static final class Scanners {
        private final CellScanner booleans = new BooleanScanner(false);
        private final CellScanner numbers = new NumberScanner((byte) '.', NumberScanner.NONE, false);
        private CellScanner moments;
        private CellScanner last = booleans;

        /** Whether a date with a day and month that could be swapped calls for more evidence. */
        private boolean orderIsOpen;

        Scanners(CellScanner moments) {
            this.moments = moments;
        }

        /** How a value is spelled; the scanner that read it becomes the last. */
        Spelling scan(boolean string, byte[] data, int start, int end) {
            if (string && moments.scan(data, start, end)) {
                last = moments;
                return orderIsOpen && Traits.any(moments.traits, Traits.TWO_FACED)
                        ? Spelling.TEXT
                        : Spelling.PLAIN_DATE;
            }
            if (!string && (data[start] == 't' || data[start] == 'f')) {
                last = booleans;
                return booleans.scan(data, start, end) ? Spelling.BOOLEAN : Spelling.TEXT;
            }
            if ((!string || isNotFinite(data, start, end)) && numbers.scan(data, start, end)) {
                last = numbers;
                return Spelling.PLAIN_NUMBER;
            }
            last = booleans;
            return Spelling.TEXT;
        }

        boolean addExactly(boolean string, byte[] data, int start, int end, ColumnBuilder into) {
            Type.Kind kind = into.type().kind();
            if (kind.isNumeric() || kind == Type.Kind.BOOLEAN) {
                CellScanner scanner = kind.isNumeric() ? numbers : booleans;
                return end > start && scanner.scan(data, start, end) && scanner.addTo(into);
            }
            if (kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP) {
                return scan(string, data, start, end) == Spelling.PLAIN_DATE && moments.addTo(into);
            }
            CellScanner literals = new LiteralScanner(into.type());
            return string && literals.scan(data, start, end) && literals.addTo(into);
        }

        private static boolean isNotFinite(byte[] data, int start, int end) {
            int unsigned = end > start && data[start] == '-' ? start + 1 : start;
            return Bytes.spells(data, start, end, "nan") || Bytes.spells(data, unsigned, end, "infinity");
        }
    }
}
