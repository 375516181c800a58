package dev.quorate.cli;

import dev.quorate.rule.Rule;
import dev.quorate.rule.Rules;
import picocli.CommandLine.Command;

@Command(name = "rules", description = "List the rules.")
final class RulesCommand implements Runnable {
    private final Terminal terminal;

    RulesCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        int width = Rules.ids().stream().mapToInt(String::length).max().orElse(0);
        for (Rule rule : Rules.ALL) {
            terminal.out().print(rule.id() + " ".repeat(width - rule.id().length() + 2) + rule.summary() + "\n");
        }
    }
}
