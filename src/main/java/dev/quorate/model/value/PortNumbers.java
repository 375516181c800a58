package dev.quorate.model.value;

import java.util.Optional;

/** TCP port numbers in text. */
public final class PortNumbers {
    private static final int HIGHEST = 65_535;

    private PortNumbers() {}

    public static Optional<Integer> parse(String text) {
        return Optional.of(text)
                .filter(it -> Regexes.matches(it, "\\d{1,5}"))
                .map(Integer::valueOf)
                .filter(it -> it <= HIGHEST);
    }
}
