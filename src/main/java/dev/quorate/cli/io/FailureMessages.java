package dev.quorate.cli.io;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.Verdict;
import dev.quorate.report.TextReport;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what went wrong. A library often wraps the cause in words that say little. */
public final class FailureMessages {
    private FailureMessages() {}

    public static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String outer = Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
        String inner =
                Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        return outer.contains(inner) ? outer : outer + " (" + inner + ")";
    }

    /** A parallel stream or a rule may have wrapped it. */
    public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    /** The errors of a verdict that are about no object, since the input could not be read. */
    public static Stream<String> ofUnreadable(Verdict verdict) {
        return verdict.findings().stream()
                .filter(FailureMessages::isUnreadable)
                .map(it -> TextReport.placeOf(it) + ": " + it.message());
    }

    public static boolean isUnreadable(Finding finding) {
        return finding.object().isEmpty() && !finding.waivable() && finding.severity() == Severity.ERROR;
    }
}
