package dev.quorate.check.policy;

import dev.quorate.check.finding.Severity;
import dev.quorate.check.policy.cel.CelCondition;
import dev.quorate.check.policy.cel.CustomRule;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Node;
import java.util.Objects;
import java.util.Optional;

/** Compiles the entries of a policy's {@code customRules}. */
final class CustomRuleCompiler {
    private CustomRuleCompiler() {}

    static Optional<Rule> read(Field entry, PolicyErrors errors) {
        String id = entry.get("id").scalar().orElseThrow();
        Field requirement = entry.get("require");
        String text = requirement.scalar().orElseThrow();
        return CelCondition.compile(
                        text,
                        (message, offset) -> errors.at(
                                offsetInFile(requirement, text, offset),
                                "The rule %s does not compile: %s".formatted(id, message)))
                .map(expression -> new CustomRule(
                        id,
                        expression,
                        entry.get("severity").scalar().map(Severity::of).orElse(Severity.ERROR),
                        oneLine(entry.get("message").scalar().orElseThrow()),
                        oneLine(entry.get("remedy").scalar().orElse("It must hold that " + text))));
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }

    /** YAML folds lines and has escapes, but keeps the other characters in their order. */
    private static int offsetInFile(Field field, String text, int offset) {
        String file = field.manifest().source().text();
        Node scalar = Objects.requireNonNull(field.node());
        int at = "'\"|>".indexOf(file.charAt(scalar.start())) < 0 ? scalar.start() - 1 : scalar.start();
        for (int i = 0; i <= offset && i < text.length(); i++) {
            int next = Character.isWhitespace(text.charAt(i)) ? at : file.indexOf(text.charAt(i), at + 1);
            at = next < 0 || next >= scalar.end() ? at : next;
        }
        return Math.max(at, scalar.start());
    }
}
