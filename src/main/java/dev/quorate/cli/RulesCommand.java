package dev.quorate.cli;

import dev.quorate.report.Printable;
import dev.quorate.rule.Rule;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "rules", description = "List the rules, the policy's own too.")
final class RulesCommand implements Runnable {
    @Mixin
    final PolicyOption policy = new PolicyOption();

    private final Terminal terminal;

    RulesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        List<Rule> rules = policy.load(terminal).rules();
        int width = rules.stream().mapToInt(rule -> rule.id().length()).max().orElse(0);
        for (Rule rule : rules) {
            terminal.out()
                    .print(rule.id() + " ".repeat(width - rule.id().length() + 2) + Printable.line(rule.summary())
                            + "\n");
        }
    }
}
