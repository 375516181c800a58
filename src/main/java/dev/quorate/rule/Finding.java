package dev.quorate.rule;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One entry of a report.
 *
 * @param scope the object, and then an operation's target; empty if the text could not be read as an object
 * @param part of the object, such as {@code component etcd}; empty for the whole
 * @param notes how a waiver bears on it
 */
public record Finding(
        String rule,
        Severity severity,
        Status status,
        String message,
        String remedy,
        Place place,
        List<Manifest> scope,
        String part,
        Optional<Fix> fix,
        List<String> notes,
        boolean waivable) {

    /** By place, and then by whatever else tells two findings apart, so that every run gives one order. */
    public static final Comparator<Finding> ORDER = Comparator.comparing(
                    (Finding finding) -> finding.place.source().name())
            .thenComparingInt(finding -> finding.place.offset())
            .thenComparing(Finding::severity)
            .thenComparing(Finding::rule)
            .thenComparing(Finding::part)
            .thenComparing(Finding::message);

    public enum Status {
        OPEN,
        /** It was there before the change. */
        STANDING,
        WAIVED;

        /** As reports and metrics spell it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Where it is.
     *
     * @param field its path, or empty
     * @param quotable false if the line may hold a secret
     */
    public record Place(Source source, int offset, String field, String hint, boolean quotable) {
        public Source.Position position() {
            return source.position(offset);
        }
    }

    public Optional<Manifest> object() {
        return scope.stream().findFirst();
    }

    /** The object that has the ensemble: an operation's target, and otherwise the object itself. */
    public Manifest holder() {
        return scope.get(scope.size() - 1);
    }

    public Finding with(Severity newSeverity, Status newStatus) {
        return new Finding(rule, newSeverity, newStatus, message, remedy, place, scope, part, fix, notes, waivable);
    }

    public Finding noting(String note) {
        List<String> more = new ArrayList<>(notes);
        more.add(note);
        return new Finding(
                rule, severity, status, message, remedy, place, scope, part, fix, List.copyOf(more), waivable);
    }
}
