package dev.quorate.cli;

import dev.quorate.policy.Verdict;
import dev.quorate.report.Printable;
import dev.quorate.report.TextReport;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "plan",
        description = {
            "Print the steps that the operator would take, with no cluster.",
            "It ends with lint's verdict and exit code."
        })
final class PlanCommand implements Callable<Integer> {
    @Mixin
    final InputOptions input = new InputOptions();

    private final Terminal terminal;

    PlanCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Judgement judgement;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            judgement = new Inputs(input, terminal, progress).judge();
        }
        Verdict verdict = judgement.verdict();
        for (String line : new Plans(judgement).lines()) {
            terminal.out().print(Printable.line(line) + "\n");
        }
        new TextReport(terminal.palette()).write(verdict, terminal.out());
        return Exit.of(verdict, Exit.Threshold.ERROR);
    }
}
