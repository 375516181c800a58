package dev.quorate.report;

import dev.quorate.check.finding.DeclaredWaiver;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.rule.Phrases;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What was and was not checked, as plain values for the formats that programs read, and as words for people. */
public final class CoverageEntries {
    private CoverageEntries() {}

    /** A size that is not known is left out. */
    public static Map<String, Object> of(Verdict.CheckedEnsemble ensemble) {

        Map<String, Object> entry = new HashMap<>(Map.of(
                "engine", ensemble.engine().id(),
                "object", of(ensemble.object().id()),
                "file", ensemble.object().source().name(),
                "environment", ensemble.environment().orElse(""),
                "changed", ensemble.changed()));
        if (!ensemble.part().isEmpty()) {
            entry.put("part", ensemble.part());
        }
        ensemble.voters().ifPresent(voters -> entry.put("voters", voters));
        ensemble.failuresSurvived().ifPresent(failures -> entry.put("failuresSurvived", failures));
        return entry;
    }

    public static Map<String, Object> of(Verdict.Unchecked part) {
        return Map.of("file", part.file().name(), "reason", part.reason(), "likelyEnsemble", part.likelyEnsemble());
    }

    static Map<String, Object> of(DeclaredWaiver waiver) {
        Map<String, Object> entry = new HashMap<>(Map.of(
                "file",
                waiver.place().source().name(),
                "rules",
                waiver.rules(),
                "changes",
                waiver.changes(),
                "reason",
                waiver.reason(),
                "status",
                waiver.status().label()));
        waiver.object().ifPresent(it -> entry.put("object", of(it.id())));
        waiver.place()
                .source()
                .environment()
                .ifPresentOrElse(
                        it -> entry.put("environment", it.title()),
                        () -> entry.put("line", waiver.place().position().line()));
        waiver.until().ifPresent(day -> entry.put("until", day.toString()));
        if (!waiver.remark().isEmpty()) {
            entry.put("remark", waiver.remark());
        }
        return entry;
    }

    private static Map<String, String> of(ObjectId id) {
        return Map.of("kind", id.kind(), "namespace", id.namespace(), "name", id.name());
    }

    /** Such as {@code even-voters on StatefulSet db/kv at kv.yaml:5}. */
    static String describe(DeclaredWaiver waiver, Function<SourceText, String> paths) {
        SourceText source = waiver.place().source();
        return String.join(", ", waiver.rules())
                + (waiver.changes().isEmpty() ? "" : " for " + String.join(", ", waiver.changes()))
                + waiver.object().map(it -> " on " + it).orElse("")
                + source.environment()
                        .map(it -> " in " + it.title())
                        .orElseGet(() -> " at " + paths.apply(source) + ":"
                                + waiver.place().position().line());
    }

    /** Those that can excuse nothing any more. */
    static List<DeclaredWaiver> stale(Verdict verdict) {
        return verdict.coverage().waivers().stream()
                .filter(it -> it.status() != DeclaredWaiver.Status.ACTIVE)
                .toList();
    }

    /** Such as {@code StatefulSet db/kv (etcd, 3 voters) in the overlay prod}. */
    static String describe(Verdict.CheckedEnsemble ensemble) {
        return "%s%s (%s, %s)%s"
                .formatted(
                        ensemble.object(),
                        ensemble.part().isEmpty() ? "" : ", " + ensemble.part(),
                        ensemble.engine().title(),
                        ensemble.voters().isPresent()
                                ? Phrases.count(ensemble.voters().getAsInt(), "voter")
                                : "size unknown",
                        ensemble.environment().map(" in "::concat).orElse(""));
    }

    static List<Verdict.Unchecked> likeliestFirst(List<Verdict.Unchecked> parts) {
        return parts.stream()
                .sorted(Comparator.comparing(it -> !it.likelyEnsemble()))
                .toList();
    }
}
