package dev.quorate.cli;

import dev.quorate.model.Packaged;
import dev.quorate.policy.Spelling;
import dev.quorate.rule.Rules;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Say what a rule catches, why, and what to do about it.")
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RULE", description = "A name from 'quorate rules'.")
    String rule = "";

    private final Terminal terminal;

    ExplainCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (Rules.find(rule).isEmpty()) {
            terminal.complain("there is no rule %s.%s".formatted(rule, Spelling.suggest(rule, Rules.ids())));
            return Exit.TROUBLE;
        }
        terminal.out().print(Packaged.text("docs/rules/" + rule + ".md"));
        return Exit.PASSED;
    }
}
