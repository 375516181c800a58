package dev.quorate.model.value;

import com.google.common.base.CharMatcher;
import java.util.Optional;

/** TCP port numbers in text. */
public final class PortNumbers {
    private static final int HIGHEST = 65_535;
    private static final int MOST_DIGITS = 5;
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    private PortNumbers() {}

    public static Optional<Integer> parse(String text) {
        int port = text.isEmpty() || text.length() > MOST_DIGITS || !DIGIT.matchesAllOf(text)
                ? -1
                : Integer.parseInt(text);
        return port < 0 || port > HIGHEST ? Optional.empty() : Optional.of(port);
    }
}
