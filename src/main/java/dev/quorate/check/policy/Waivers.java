package dev.quorate.check.policy;

import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.QuorateAnnotations;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Applies waivers from the policy and from annotations. One that does not hold leaves a note that says why. */
public final class Waivers {
    public static final String RULES = QuorateAnnotations.WAIVE;
    public static final String REASON = QuorateAnnotations.WAIVE_REASON;
    public static final String UNTIL = QuorateAnnotations.WAIVE_UNTIL;
    public static final String CHANGE = QuorateAnnotations.WAIVE_CHANGE;

    private final Policy policy;
    private final LocalDate today;

    Waivers(Policy policy, LocalDate today) {
        this.policy = policy;
        this.today = today;
    }

    /** Whether the object is marked as no ensemble. Like any waiver, that ends on its day. */
    boolean isMarkedNone(Manifest manifest) {
        try {
            return saysNone(manifest)
                    && QuorateAnnotations.unknownOn(manifest).isEmpty()
                    && manifest.annotation(UNTIL)
                            .map(Waivers::day)
                            .filter(today::isAfter)
                            .isEmpty();
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private static boolean saysNone(Manifest manifest) {
        return manifest.annotation(EngineProfiles.ANNOTATION).equals(Optional.of(EngineProfiles.NONE));
    }

    Finding apply(Finding finding, List<Manifest> scope) {
        List<Waiver> waivers = new ArrayList<>(policy.waivers(finding.rule(), scope));
        List<String> notes = new ArrayList<>();
        scope.forEach(manifest -> annotated(manifest, finding.rule(), notes).ifPresent(waivers::add));
        return weigh(finding, waivers, notes);
    }

    Finding applyPolicy(Finding finding) {
        return weigh(finding, policy.waivers(finding.rule(), finding.scope()), new ArrayList<>());
    }

    /** Whether the old object's annotations waive the rule today for such a change, and the new one's no longer say so. */
    boolean isWithdrawn(Manifest old, Manifest now, String rule, Predicate<String> change) {
        List<String> kept = listed(now, CHANGE);
        return annotated(old, rule, new ArrayList<>())
                        .filter(it -> !it.hasExpired(today) && it.isFor(change))
                        .isPresent()
                && !(listed(now, RULES).contains(rule)
                        && (kept.isEmpty() || kept.stream().anyMatch(change)));
    }

    /** Whether the object's annotations waive the rule for such a change, though their day may have passed. */
    boolean onceAnnotated(Manifest manifest, String rule, Predicate<String> change) {
        return annotated(manifest, rule, new ArrayList<>())
                .filter(it -> it.isFor(change))
                .isPresent();
    }

    static List<String> listed(Manifest manifest, String annotation) {
        return Arrays.stream(manifest.annotation(annotation).orElse("").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private Finding weigh(Finding finding, List<Waiver> waivers, List<String> notes) {
        for (Waiver waiver : waivers) {
            if (!waiver.isFor(name -> ChangeNames.covers(name, finding.change()))) {
                if (!finding.change().isEmpty()) {
                    notes.add("A waiver is for another change, %.200s. This one is %s."
                            .formatted(String.join(" or ", waiver.changes()), finding.change()));
                }
            } else if (waiver.hasExpired(today)) {
                notes.add("A waiver expired after %s.".formatted(waiver.until().orElseThrow()));
            } else {
                String until = waiver.until().map(day -> " until " + day).orElse("");
                return finding.with(Severity.INFO, Finding.Status.WAIVED)
                        .withNote("Waived%s: %s".formatted(until, waiver.reason()));
            }
        }
        Finding noted = finding;
        for (String note : notes) {
            noted = noted.withNote(note);
        }
        return noted;
    }

    /** Why an ensemble may not be marked as none, as a sentence. */
    Optional<String> refusalOfOptOut(Manifest manifest) {
        if (!policy.forbiddenInAnnotations().isEmpty()) {
            return Optional.of("The policy forbids waiving %s by annotation."
                    .formatted(String.join(", ", policy.forbiddenInAnnotations())));
        }
        return reason(manifest).isEmpty() ? Optional.of("It needs a reason in " + REASON + ".") : Optional.empty();
    }

    private Optional<Waiver> annotated(Manifest manifest, String rule, List<String> notes) {
        List<String> named = listed(manifest, RULES);

        if (!named.contains(rule) && !saysNone(manifest)) {
            named.stream()
                    .filter(name -> !policy.ruleIds().contains(name))
                    .forEach(name -> notes.add("%s names %s, which is no rule.%s"
                            .formatted(RULES, name, SpellingSuggestions.suggest(name, policy.ruleIds()))));
            return Optional.empty();
        }
        if (policy.forbiddenInAnnotations().contains(rule)) {
            notes.add("The policy does not let an annotation waive this rule.");
            return Optional.empty();
        }
        return read(manifest, notes);
    }

    /** What the annotations say, or else a note on why they do not count. */
    static Optional<Waiver> read(Manifest manifest, List<String> notes) {
        List<Field> unknown = QuorateAnnotations.unknownOn(manifest);
        if (!unknown.isEmpty()) {
            String key = unknown.get(0).key();
            notes.add("The waiver does not count beside the unknown annotation %.100s. Did you mean %s?"
                    .formatted(key, QuorateAnnotations.nearestTo(key)));
            return Optional.empty();
        }
        Optional<String> reason = reason(manifest);
        if (reason.isEmpty()) {
            notes.add("The waiver does not count without a reason in " + REASON + ".");
            return Optional.empty();
        }
        // Opting out is for every change, whatever an earlier waiver has left on the object.
        List<String> changes = saysNone(manifest) ? List.of() : listed(manifest, CHANGE);
        if (changes.isEmpty()
                && !saysNone(manifest)
                && manifest.read().get("metadata", "annotations").entries().stream()
                        .anyMatch(it -> it.key().equals(CHANGE))) {
            notes.add("The waiver does not count, because " + CHANGE + " names no change.");
            return Optional.empty();
        }
        try {
            return Optional.of(new Waiver(
                    listed(manifest, RULES),
                    changes,
                    reason.get(),
                    manifest.annotation(UNTIL).map(Waivers::day)));
        } catch (DateTimeParseException e) {
            notes.add("The waiver does not count, because " + UNTIL + " is not a date such as 2030-01-31.");
            return Optional.empty();
        }
    }

    /** Tools that rewrite YAML turn an unquoted date into midnight of that day. */
    private static LocalDate day(String text) {
        return LocalDate.parse(text.strip().replaceFirst("T00:00:00Z$", ""));
    }

    private static Optional<String> reason(Manifest manifest) {
        return manifest.annotation(REASON).map(String::strip).filter(reason -> !reason.isEmpty());
    }
}
