package dev.quorate.cli.command;

import dev.quorate.check.finding.Verdict;
import dev.quorate.cli.input.InputOptions;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ProgressLine;
import dev.quorate.cli.io.Terminal;
import dev.quorate.report.InventoryReport;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List every ensemble and waiver, and what could not be looked into.")
public final class ListCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Mixin
    final InputOptions input = new InputOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    Format format = Format.TEXT;

    private final Terminal terminal;

    private ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Without the options that are about a change, since a baseline would leave out what it does not reach. */
    public static CommandLine of(Terminal terminal) {
        CommandLine command = new CommandLine(new ListCommand(terminal));
        for (String option : List.of("--base", "--before", "--live", "--context", "--schemas")) {
            command.getCommandSpec().remove(command.getCommandSpec().findOption(option));
        }
        return command;
    }

    @Override
    public Integer call() throws IOException {
        Verdict verdict;
        try (ProgressLine progress = new ProgressLine(terminal)) {
            verdict = new Inputs(input, terminal, progress).survey();
        }
        new InventoryReport(format == Format.JSON).write(verdict, terminal.out());
        return ExitCode.PASSED;
    }
}
