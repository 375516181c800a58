package dev.quorate.check.finding;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.text.SecretLines;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * One entry of a report.
 *
 * @param scope the object, and then an operation's target; empty if the text could not be read as an object
 * @param part of the object, such as {@code component etcd}; empty for the whole
 * @param notes how a waiver bears on it
 * @param change the name by which a waiver can be for this change alone; empty if there is nothing to waive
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
        boolean waivable,
        String change,
        Optional<Rendering> rendering) {

    /** By place, and then by whatever else tells two findings apart, so that every run gives one order. */
    public static final Comparator<Finding> ORDER = Comparator.comparing(
                    (Finding finding) -> finding.place.source().name())
            .thenComparingInt(finding -> finding.place.offset())
            .thenComparing(Finding::severity)
            .thenComparing(Finding::rule)
            .thenComparing(Finding::part)
            .thenComparing(Finding::message)
            .thenComparing(
                    finding -> finding.rendering.map(Rendering::environment).orElse(""));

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
    public record Place(SourceText source, int offset, String field, String hint, boolean quotable) {
        public SourceText.Position position() {
            return source.position(offset);
        }

        /** Its line, unless that may hold a secret. Several documents of JSON can share one. */
        public Optional<String> quotation() {
            return quotable
                    ? Optional.of(source.lineAt(offset))
                            .filter(line -> !SecretLines.mayBeIn(line) && !SecretLines.givesStoreCredentials(line))
                    : Optional.empty();
        }

        public Place naming(String otherField) {
            return new Place(source, offset, otherField, hint, quotable);
        }
    }

    /** The chart or overlay that rendered the object, and the place in what it rendered. */
    public record Rendering(String environment, Place place) {
        /** The line, below those of the keys that hold it. Their values are left out, since one may be a password.
         * There are none if the line itself may hold a secret. */
        public List<String> lines() {
            if (place.quotation().isEmpty()) {
                return List.of();
            }
            Deque<String> lines = new ArrayDeque<>(List.of(place.source.lineAt(place.offset)));
            for (int line = place.position().line() - 1; line > 0 && depthOf(lines.getFirst()) > 0; line--) {
                String text = place.source.line(line);
                if (text.stripTrailing().endsWith(":") && depthOf(text) < depthOf(lines.getFirst())) {
                    lines.addFirst(text);
                }
            }
            return List.copyOf(lines);
        }

        private static int depthOf(String line) {
            return line.length() - line.replaceFirst("^[ -]*", "").length();
        }
    }

    /** One about no object, which no policy or waiver can change. */
    public static Finding unwaivable(String rule, Severity severity, Place place, String message, String remedy) {
        return new Finding(
                rule,
                severity,
                Status.OPEN,
                message,
                remedy,
                place,
                List.of(),
                "",
                Optional.empty(),
                List.of(),
                false,
                "",
                Optional.empty());
    }

    /** Without those that say the same at the same place as an earlier one. */
    public static List<Finding> distinct(List<Finding> findings) {
        Set<List<Object>> seen = new HashSet<>();
        return findings.stream()
                .filter(it -> seen.add(List.of(it.place, it.rule, it.severity, it.part, it.message)))
                .toList();
    }

    public Optional<Manifest> object() {
        return scope.stream().findFirst();
    }

    /** The object that has the ensemble: an operation's target, and otherwise the object itself. */
    public Manifest holder() {
        return scope.get(scope.size() - 1);
    }

    public Finding with(Severity newSeverity, Status newStatus) {
        return new Finding(
                rule,
                newSeverity,
                newStatus,
                message,
                remedy,
                place,
                scope,
                part,
                fix,
                notes,
                waivable,
                change,
                rendering);
    }

    public Finding withNote(String note) {
        List<String> more = new ArrayList<>(notes);
        more.add(note);
        return new Finding(
                rule,
                severity,
                status,
                message,
                remedy,
                place,
                scope,
                part,
                fix,
                List.copyOf(more),
                waivable,
                change,
                rendering);
    }

    public Finding withFix(Optional<Fix> other) {
        return new Finding(
                rule, severity, status, message, remedy, place, scope, part, other, notes, waivable, change, rendering);
    }

    public Finding at(Place other, List<Manifest> otherScope) {
        return new Finding(
                rule,
                severity,
                status,
                message,
                remedy,
                other,
                otherScope,
                part,
                fix,
                notes,
                waivable,
                change,
                rendering);
    }

    /** At the source that its place was rendered from. */
    public Finding renderedFrom(Place source, String environment) {
        return new Finding(
                rule,
                severity,
                status,
                message,
                remedy,
                source,
                scope,
                part,
                fix,
                notes,
                waivable,
                change,
                Optional.of(new Rendering(environment, place)));
    }
}
