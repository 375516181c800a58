package dev.quorate.cli;

import dev.quorate.cli.command.LintCommand;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ReportOptions;
import dev.quorate.cli.io.Terminal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the usual command lines of {@code lint}, since building picocli's model takes longer than linting a file. Whatever
 * it is not sure of is left to picocli.
 */
final class FastLintParser {
    private FastLintParser() {}

    static Optional<LintCommand> parse(Terminal terminal, String... arguments) {
        if (arguments.length == 0 || !arguments[0].equals("lint")) {
            return Optional.empty();
        }
        LintCommand command = new LintCommand(terminal);
        Set<String> given = new HashSet<>();
        for (int at = 1; at < arguments.length; at++) {
            String word = arguments[at];
            if (isValue(word) || word.equals(Inputs.STANDARD_INPUT)) {
                command.input.paths.add(word);
            } else if (++at == arguments.length
                    || !isValue(arguments[at])
                    || !given.add(word)
                    || !set(command, word, arguments[at])) {
                return Optional.empty();
            }
        }
        return Optional.of(command);
    }

    private static boolean isValue(String word) {
        return !word.startsWith("-");
    }

    private static boolean set(LintCommand command, String option, String value) {
        try {
            switch (option) {
                case "--base" -> command.input.base = value;
                case "--before" -> command.input.before = value;
                case "--policy" -> command.input.policy = value;
                case "--namespace" -> command.input.namespace = value;
                case "--output" -> command.report.output = value;
                case "--format" -> command.report.format = ReportOptions.Format.valueOf(value.toUpperCase(Locale.ROOT));
                case "--fail-on" -> command.report.failOn = ExitCode.Threshold.valueOf(value.toUpperCase(Locale.ROOT));
                default -> {
                    return false;
                }
            }
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
