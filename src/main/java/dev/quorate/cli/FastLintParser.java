package dev.quorate.cli;

import dev.quorate.cli.command.LintCommand;
import dev.quorate.cli.input.Inputs;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ReportOptions;
import dev.quorate.cli.io.Terminal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the usual command lines of {@code lint}, among them the hook's and the pipelines', since building picocli's model takes longer than
 * linting a file. Whatever it is not sure of is left to picocli.
 */
final class FastLintParser {
    private static final Set<String> REPEATABLE = Set.of("--exclude", "--report", "--schemas", "--values", "--set");

    private final LintCommand command;
    private final Set<String> given = new HashSet<>();

    private FastLintParser(Terminal terminal) {
        this.command = new LintCommand(terminal);
    }

    static Optional<LintCommand> parse(Terminal terminal, String... arguments) {
        return arguments.length == 0 || !arguments[0].equals("lint")
                ? Optional.empty()
                : new FastLintParser(terminal).read(List.of(arguments));
    }

    private Optional<LintCommand> read(List<String> words) {
        for (int at = 1; at < words.size(); at++) {
            String word = words.get(at);
            int equals = word.indexOf('=');
            if (word.equals("--")) {
                command.input.paths.addAll(words.subList(at + 1, words.size()));
                break;
            } else if (!word.startsWith("-") || word.equals(Inputs.STANDARD_INPUT)) {
                command.input.paths.add(word);
            } else if (word.equals("--fetch") && given.add(word)) {
                command.input.rendering.fetch = true;
            } else {
                boolean known = equals > 0
                        ? set(word.substring(0, equals), word.substring(equals + 1))
                        : at + 1 < words.size() && set(word, words.get(at + 1));
                if (!known) {
                    return Optional.empty();
                }
                at += equals > 0 ? 0 : 1;
            }
        }
        return Optional.of(command);
    }

    private boolean set(String option, String value) {
        if (value.isEmpty() || value.startsWith("-") || !(given.add(option) || REPEATABLE.contains(option))) {
            return false;
        }
        try {
            switch (option) {
                case "--base" -> command.input.base = value;
                case "--before" -> command.input.before = value;
                case "--policy" -> command.input.policy = value;
                case "--namespace" -> command.input.namespace = value;
                case "--exclude" -> command.input.exclude.add(value);
                case "--schemas" -> command.input.schemas.add(value);
                case "--values" -> command.input.rendering.values.add(value);
                case "--set" -> command.input.rendering.sets.add(value);
                case "--output" -> command.report.output = value;
                case "--format" -> command.report.format = format(value);
                case "--report" -> {
                    return addReport(value);
                }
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

    /** picocli has rules of its own for quotes and backslashes around the sign. */
    private boolean addReport(String value) {
        String[] parts = value.split("=", -1);
        return parts.length == 2
                && !value.contains("\"")
                && !value.contains("\\")
                && command.report.reports.put(format(parts[0]), parts[1]) == null;
    }

    private static ReportOptions.Format format(String name) {
        return ReportOptions.Format.valueOf(name.toUpperCase(Locale.ROOT));
    }
}
