package dev.quorate.model.pod;

import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Memory that the engine is told it may fill, such as a heap or a cache: a fixed amount, or a share of the limit.
 *
 * @param byDefault whether the image chooses it, since the manifest does not
 */
public record EngineMemorySetting(String name, Quantity fixed, BigDecimal share, boolean byDefault) {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?|\\.\\d{1,9}) ?(%|[KMGT]?)(I?B|I)?");

    /** Reads sizes as the JVM and CockroachDB write them: {@code 512m}, {@code 2GiB}, {@code 1GB}, {@code 25%}, {@code .25}. */
    public static Optional<EngineMemorySetting> parse(String name, String size) {
        Matcher parts = SIZE.matcher(size.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(parts.group(1));
        String prefix = parts.group(2);
        if (prefix.equals("%") || (prefix.isEmpty() && number.compareTo(BigDecimal.ONE) < 0)) {
            BigDecimal share = prefix.isEmpty() ? number : number.movePointLeft(2);
            return Optional.of(new EngineMemorySetting(name, Quantity.ZERO, share, false));
        }
        BigDecimal base = BigDecimal.valueOf("B".equals(parts.group(3)) ? 1000 : 1024);
        int power = prefix.isEmpty() ? 0 : "KMGT".indexOf(prefix) + 1;
        return Optional.of(
                new EngineMemorySetting(name, new Quantity(number.multiply(base.pow(power))), BigDecimal.ZERO, false));
    }

    /** Those of an engine, each from the first of its settings that has a value. */
    public static List<EngineMemorySetting> among(EngineProfile engine, Function<EngineSetting, List<String>> given) {
        List<EngineMemorySetting> reservations = new ArrayList<>();
        engine.reservations().forEach((name, settings) -> {
            for (EngineSetting setting : settings) {
                List<String> values = setting.within(given.apply(setting));
                if (!values.isEmpty()) {
                    parse(name, values.get(values.size() - 1) + setting.unit()).ifPresent(reservations::add);
                    break;
                }
            }
        });
        return reservations;
    }

    /** The settings without the variables that the image ignores. */
    public static Function<EngineSetting, List<String>> readBy(
            EngineProfile engine, ImageReference image, Function<EngineSetting, List<String>> given) {
        List<String> ignored =
                engine.stockImage(image).map(EngineProfile.StockImage::ignores).orElse(List.of());
        return setting -> setting.kind() == EngineSetting.Kind.ENV && ignored.contains(setting.name())
                ? List.of()
                : given.apply(setting);
    }

    /** Those that are set, and the image's own for each that nothing sets. Only for a caller that sees all settings. */
    public static List<EngineMemorySetting> orDefaults(
            EngineProfile engine, ImageReference image, Function<EngineSetting, List<String>> written) {
        Function<EngineSetting, List<String>> given = readBy(engine, image, written);
        List<EngineMemorySetting> reservations = among(engine, given);
        engine.stockImage(image)
                .ifPresent(stock -> stock.reservations().forEach((name, size) -> {
                    boolean set = engine.reservations().getOrDefault(name, List.of()).stream()
                            .anyMatch(setting ->
                                    !setting.within(given.apply(setting)).isEmpty()
                                            || given.apply(setting).stream().anyMatch(text -> text.contains("$")));
                    if (!set) {
                        parse(name, size)
                                .ifPresent(it ->
                                        reservations.add(new EngineMemorySetting(name, it.fixed, it.share, true)));
                    }
                }));
        return reservations;
    }

    public Quantity under(Quantity limit) {
        return fixed.plus(limit.times(share));
    }
}
