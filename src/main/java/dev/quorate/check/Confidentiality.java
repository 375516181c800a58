package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the values of Secrets out of findings. An object is judged twice: without those values, and then with them. The
 * second verdict counts, and its words are used only where the first came to the very same ones.
 */
final class Confidentiality {
    static final String CHANGE_NAME = "secret-values";

    private record Statement(String rule, String part, Severity severity, String message) {}

    private final Map<Statement, List<Finding>> open = new HashMap<>();
    private final List<String> secrets;

    Confidentiality(List<String> secrets) {
        this.secrets = secrets;
    }

    /** Notes what came of a problem that was found without the values. */
    void allow(String rule, String part, Problem problem, Optional<Finding> finding) {
        if (secrets.isEmpty()) {
            return;
        }
        List<Finding> told = open.computeIfAbsent(statement(rule, part, problem), key -> new ArrayList<>());
        finding.ifPresent(told::add);
    }

    /** Nothing if the problem shows only with the values. */
    Optional<List<Finding>> allowed(String rule, String part, Problem problem) {
        return Optional.ofNullable(open.get(statement(rule, part, problem)));
    }

    Problem withheld(Rule rule, Problem problem) {
        return new Problem(
                problem.severity(),
                problem.fields(),
                "%s This rests on values of the Secret %s, which are not shown."
                        .formatted(rule.summary(), String.join(" or ", secrets)),
                "Check them against `quorate explain %s`. Settings in a ConfigMap get a full message."
                        .formatted(rule.id()),
                "",
                Optional.empty(),
                problem.standing(),
                problem.waivable(),
                problem.undoes());
    }

    /** Its message may quote a value, so only its kind and its stack go on. */
    static RuntimeException withheld(RuntimeException failure) {
        RuntimeException bare =
                new IllegalStateException(failure.getClass().getName() + " over the values of a Secret");
        bare.setStackTrace(failure.getStackTrace());
        return bare;
    }

    /** The line to blame may be the one that gives the value. */
    static Finding unquoted(Finding finding) {
        Finding.Place place = finding.place();
        return finding.at(new Finding.Place(place.source(), place.offset(), place.field(), "", false), finding.scope());
    }

    private static Statement statement(String rule, String part, Problem problem) {
        return new Statement(rule, part, problem.severity(), problem.message());
    }
}
