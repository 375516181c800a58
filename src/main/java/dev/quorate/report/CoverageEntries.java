package dev.quorate.report;

import java.util.List;
import java.util.Comparator;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.ObjectId;
import java.util.Map;
import java.util.HashMap;
import dev.quorate.check.rule.Phrases;
/** What was and was not checked, as plain values for the formats that programs read, and as words for people. */
public final class CoverageEntries {
    private CoverageEntries() {}

    /** A size that is not known is left out. */
    public static Map<String, Object> of(Verdict.CheckedEnsemble ensemble) {
        ObjectId id = ensemble.object().id();
        Map<String, Object> entry = new HashMap<>(Map.of(
            "engine", ensemble.engine().id(),
            "object", Map.of("kind", id.kind(), "namespace", id.namespace(), "name", id.name()),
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

    /** Such as {@code StatefulSet db/kv (etcd, 3 voters) in the overlay prod}. */
    static String describe(Verdict.CheckedEnsemble ensemble) {
        return "%s%s (%s, %s)%s".formatted(ensemble.object(), ensemble.part().isEmpty() ? "" : ", " + ensemble.part(), ensemble.engine().title(),
            ensemble.voters().isPresent() ? Phrases.count(ensemble.voters().getAsInt(), "voter") : "size unknown", ensemble.environment().map(" in "::concat).orElse(""));
    }

static List<Verdict.Unchecked> likeliestFirst(List<Verdict.Unchecked> parts) {
    return parts.stream().sorted(Comparator.comparing(it -> !it.likelyEnsemble())).toList();
}
}
