package dev.quorate.model.value;

import dev.quorate.manifest.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exact Kubernetes quantity. Every spelling of one amount gives an equal value. */
public record Quantity(BigDecimal value) implements Comparable<Quantity> {
    private static final int LONGEST = 64;
    private static final int NANO_DIGITS = 9;
    private static final BigDecimal KIBI = BigDecimal.valueOf(1024);
    private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final List<String> DECIMAL = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final Pattern SYNTAX =
            Pattern.compile("([+-]?)([0-9]*)(?:\\.([0-9]*))?(?:[eE]([+-]?[0-9]{1,3})|([KMGTPE]i|[numkMGTPE]?))");

    private static final Memoizer<Optional<Quantity>> PARSED = new Memoizer<>(Quantity::decode);

    public static final Quantity ZERO = new Quantity(BigDecimal.ZERO);
    public static final Quantity MEBIBYTE = new Quantity(KIBI.pow(2));

    public Quantity {
        value = value.setScale(NANO_DIGITS, RoundingMode.UP);
    }

    public static Optional<Quantity> parse(String spelling) {
        return PARSED.of(spelling);
    }

    private static Optional<Quantity> decode(String spelling) {
        String text = spelling.strip();
        Matcher parts = SYNTAX.matcher(text);
        if (text.isEmpty() || text.length() > LONGEST || !parts.matches()) {
            return Optional.empty();
        }
        String fraction = parts.group(3) == null ? "" : parts.group(3);
        BigDecimal number = new BigDecimal(parts.group(1) + "0" + parts.group(2) + "." + fraction + "0");
        String suffix = parts.group(5);
        if (suffix == null) {
            return Optional.of(new Quantity(number.scaleByPowerOfTen(Integer.parseInt(parts.group(4)))));
        }
        return Optional.of(new Quantity(
                suffix.endsWith("i")
                        ? number.multiply(KIBI.pow(BINARY.indexOf(suffix))).min(LARGEST)
                        : number.scaleByPowerOfTen(3 * DECIMAL.indexOf(suffix) - NANO_DIGITS)));
    }

    /** The amount in a field. One that is malformed or negative is remarked on. */
    public static Optional<Declared<Quantity>> read(Field field) {
        Optional<Quantity> quantity = field.scalar().flatMap(Quantity::parse);
        if (quantity.isEmpty() || quantity.get().value.signum() < 0) {
            field.expected("a quantity such as 500m, 512Mi or 1G");
            return Optional.empty();
        }
        return Optional.of(new Declared<>(quantity.get(), field));
    }

    public boolean isZero() {
        return value.signum() == 0;
    }

    public boolean isBelow(Quantity other) {
        return compareTo(other) < 0;
    }

    public Quantity plus(Quantity other) {
        return new Quantity(value.add(other.value));
    }

    public Quantity times(BigDecimal factor) {
        return new Quantity(value.multiply(factor));
    }

    /** How many times this amount holds the other. */
    public double over(Quantity other) {
        return value.doubleValue() / other.value.doubleValue();
    }

    /** Equal for two spellings that the API server stores alike. It keeps whether a unit is binary, decimal or an exponent. */
    public String asStored(String spelling) {
        boolean binary = spelling.strip().endsWith("i") && value.remainder(KIBI).signum() == 0;
        boolean exponent = spelling.matches(".*[eE][+-]?[0-9]+");
        return this + (isZero() ? "" : binary ? " binary" : exponent ? " exponent" : "");
    }

    /** As an amount of memory or storage, in the largest unit that suits it. */
    public String bytes() {
        int unit = Math.min(
                BINARY.size() - 1,
                Math.max(0, value.max(BigDecimal.ONE).toBigInteger().bitLength() - 1) / 10);
        return unit == 0
                ? this + (value.compareTo(BigDecimal.ONE) == 0 ? " byte" : " bytes")
                : plain(value.divide(KIBI.pow(unit), 2, RoundingMode.HALF_UP)) + BINARY.get(unit);
    }

    @Override
    public int compareTo(Quantity other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return plain(value);
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** Written out for a quick start, like those of ObjectId. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Quantity it && value.equals(it.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }
}
