package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Scalar;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.value.Regexes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.OptionalInt;

/** A number of pods, written as a count or as a percentage. */
public final class IntOrPercent {
    private IntOrPercent() {}

    public static OptionalInt of(Field field, int total, RoundingMode rounding) {
        if (!(field.node() instanceof Scalar scalar) || scalar.type() != Scalar.Type.STRING) {
            return field.count(Integer.MAX_VALUE);
        }
        if (!Regexes.matches(scalar.text(), "\\d{1,4}%")) {
            field.expected("a whole number without quotes, or a percentage");
            return OptionalInt.empty();
        }
        long percent = Long.parseLong(scalar.text().replace("%", ""));
        return OptionalInt.of(
                BigDecimal.valueOf(percent * total, 2).setScale(0, rounding).intValueExact());
    }

    /** What the {@code spec} of a budget allows. Kubernetes rounds a percentage up in both fields. */
    public static Optional<EvictionBudget> budget(Field spec, int pods) {
        Field field = spec.get("maxUnavailable").or(spec.get("minAvailable"));
        OptionalInt count = of(field, pods, RoundingMode.UP);
        if (count.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                field.key().equals("minAvailable")
                        ? EvictionBudget.minAvailable(count.getAsInt(), pods, field)
                        : EvictionBudget.maxUnavailable(Math.min(pods, count.getAsInt()), field));
    }
}
