package dev.quorate.check.policy;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Permission to break some rules, up to and including a day in UTC.
 *
 * @param changes the names of those that it is for; empty if it is for any
 */
record Waiver(List<String> rules, List<String> changes, String reason, Optional<LocalDate> until) {
    boolean hasExpired(LocalDate today) {
        return until.filter(today::isAfter).isPresent();
    }

    boolean isFor(Predicate<String> change) {
        return changes.isEmpty() || changes.stream().anyMatch(change);
    }
}
