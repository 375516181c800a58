package dev.quorate.cli;

import dev.quorate.manifest.Spelling;
import dev.quorate.policy.Policy;
import dev.quorate.report.Printable;
import dev.quorate.rule.Rule;
import dev.quorate.rule.Rules;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say what a rule catches, why, and what to do about it.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RULE", description = "A name from 'quorate rules'.")
    String rule = "";

    @Mixin
    final PolicyOption policy = new PolicyOption();

    private final Terminal terminal;

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        // A built-in rule is explained even where the policy is broken.
        Policy known = Rules.find(rule).isPresent() ? Policy.standard() : policy.load(terminal);
        Optional<Rule> found =
                known.rules().stream().filter(it -> it.id().equals(rule)).findFirst();
        if (found.isEmpty()) {
            terminal.complain("there is no rule %s.%s".formatted(rule, Spelling.suggest(rule, known.ruleIds())));
            return Exit.TROUBLE;
        }
        found.get().page().lines().forEach(line -> terminal.out().print(Printable.line(line) + "\n"));
        return Exit.PASSED;
    }
}
