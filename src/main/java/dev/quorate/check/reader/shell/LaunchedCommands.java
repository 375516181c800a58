package dev.quorate.check.reader.shell;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Everything that a command line may run, followed through shells, wrappers, functions and the scripts in view. */
public final class LaunchedCommands {
    private static final int DEEPEST = 16;
    private static final int MOST_COMMANDS = 10_000;
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*+)=(.*)");
    private static final Pattern RUNS_TEXT = Pattern.compile("-[a-z]*c[a-z]*");
    /** {@code shell} is the CockroachDB image's word for one. */
    private static final Set<String> SHELLS = Set.of("sh", "bash", "ash", "dash", "zsh", "shell");

    private static final Set<String> DECLARATIONS = Set.of("export", "local", "readonly", "declare", "env");
    /** Programs that run the rest of their line, with how many words of their own come first. */
    private static final Map<String, Integer> WRAPPERS = Map.ofEntries(
            Map.entry("exec", 0),
            Map.entry("busybox", 0),
            Map.entry("nohup", 0),
            Map.entry("tini", 0),
            Map.entry("dumb-init", 0),
            Map.entry("docker-entrypoint.sh", 0),
            Map.entry("entrypoint.sh", 0),
            Map.entry("gosu", 1),
            Map.entry("su-exec", 1),
            Map.entry("timeout", 1));

    private static final Set<String> IDLE = Set.of(
            "",
            "echo",
            "printf",
            "true",
            "false",
            ":",
            "set",
            "shopt",
            "exit",
            "return",
            "sleep",
            "date",
            "cd",
            "pwd",
            "hostname",
            "test",
            "[",
            "for",
            "let",
            "trap",
            "wait",
            "shift",
            "unset",
            "break",
            "continue");

    private final ShellVariables variables;
    private final Function<String, Optional<String>> files;
    private final List<ShellCommand> commands = new ArrayList<>();
    private final Map<String, List<ShellCommand>> functions = new HashMap<>();
    private final Set<String> followed = new HashSet<>();
    private boolean cutShort;
    private boolean runsEntryPoint;

    /**
     * Follows the command line, and makes its assignments in the variables.
     *
     * @param files the text of a file in the container, if it is in view
     */
    public LaunchedCommands(
            List<String> commandLine, ShellVariables variables, Function<String, Optional<String>> files) {
        this.variables = variables;
        this.files = files;
        run(new ShellCommand(commandLine, List.of(), List.of()), 0);
    }

    /** The commands that are left once shells and wrappers are seen through, with variables expanded. */
    public List<ShellCommand> commands() {
        return commands;
    }

    public static boolean isShell(String program) {
        return SHELLS.contains(PosixPaths.name(program));
    }

    /** Whether it goes through a start script that the image brings. */
    public boolean runsEntryPoint() {
        return runsEntryPoint;
    }

    public boolean followed(String path) {
        return followed.contains(path);
    }

    /** Whether it can do no more than print, wait and exit. */
    public boolean doesNothing() {
        return !cutShort && commands.stream().allMatch(LaunchedCommands::isIdle);
    }

    private static boolean isIdle(ShellCommand command) {
        return IDLE.contains(command.program()) && command.targets().stream().allMatch(LaunchedCommands::isLog);
    }

    private static boolean isLog(String target) {
        return target.equals("/dev/null")
                || target.startsWith("/dev/std")
                || target.startsWith("/proc/1/fd/")
                || target.endsWith(".log");
    }

    private void run(ShellCommand written, int depth) {
        if (depth > DEEPEST || commands.size() >= MOST_COMMANDS) {
            cutShort = true;
            return;
        }
        ShellCommand command = new ShellCommand(unwrap(written.words(), depth > 0), written.targets(), written.input());
        List<String> words = command.words();
        String program = command.program();
        if (program.equals("read")) {
            words.stream()
                    .skip(1)
                    .filter(word -> Regexes.matches(word, "\\w+"))
                    .forEach(name -> variables.assign(name, "$(...)"));
        }
        List<ShellCommand> function = functions.get(program);
        if (function != null) {
            if (followed.add(program + "()")) {
                function.forEach(inner -> run(inner, depth + 1));
            }
        } else if (program.equals("eval")) {
            runText(String.join(" ", words.subList(1, words.size())), depth);
        } else if (!runScript(command, depth)) {
            commands.add(depth == 0 ? command : expanded(command));
            return;
        }
        if (!command.targets().isEmpty()) {
            commands.add(new ShellCommand(List.of(), command.targets(), List.of()));
        }
    }

    /** Says whether it was a script that could be followed. */
    private boolean runScript(ShellCommand command, int depth) {
        String program = command.program();
        if (SHELLS.contains(program) || program.equals("source") || program.equals(".")) {
            return runShell(command.words(), depth);
        }
        return !program.isEmpty() && runFile(variables.expand(command.words().get(0)), depth);
    }

    private List<String> unwrap(List<String> words, boolean inShell) {
        int at = 0;
        while (at < words.size()) {
            String word = words.get(at);
            String program = word.substring(word.lastIndexOf('/') + 1);
            Matcher assignment = ASSIGNMENT.matcher(word);
            if (assignment.matches()) {
                variables.assign(assignment.group(1), assignment.group(2));
            } else if (DECLARATIONS.contains(word) || word.endsWith("bin/env")) {
                if (inShell && !program.equals("env")) {
                    words.subList(at + 1, words.size()).stream()
                            .map(ASSIGNMENT::matcher)
                            .filter(Matcher::matches)
                            .forEach(declared -> variables.assign(declared.group(1), declared.group(2)));
                    return List.of();
                }
            } else if (WRAPPERS.containsKey(program) && files.apply(word).isEmpty() && wraps(words, at)) {
                runsEntryPoint |= program.endsWith("entrypoint.sh");
                at += WRAPPERS.get(program);
            } else if (at == 0 || !word.startsWith("-")) {
                break;
            }
            at++;
        }
        return words.subList(Math.min(at, words.size()), words.size());
    }

    /** An entry point with nothing but flags after it is the program itself. */
    private static boolean wraps(List<String> words, int at) {
        return !words.get(at).endsWith(".sh")
                || (at + 1 < words.size() && !words.get(at + 1).startsWith("-"));
    }

    private boolean runShell(List<String> words, int depth) {
        boolean text = false;
        for (int at = 1; at < words.size(); at++) {
            String word = words.get(at);
            if (Regexes.matches(word, "-[a-z]*o")) {
                at++;
            } else if (Regexes.matches(word, "--?[a-z]*")) {
                text |= RUNS_TEXT.matcher(word).matches();
            } else if (text) {
                runText(word, depth);
                return true;
            } else {
                run(new ShellCommand(words.subList(at, words.size()), List.of(), List.of()), depth + 1);
                return true;
            }
        }
        // A bare shell in a script runs whatever is piped into it.
        return text || (words.size() == 1 && depth == 0);
    }

    private boolean runFile(String path, int depth) {
        Optional<String> text = files.apply(path).filter(LaunchedCommands::isShellScript);
        if (text.isPresent() && followed.add(path)) {
            runText(text.get(), depth);
        }
        return text.isPresent();
    }

    private static boolean isShellScript(String text) {
        String firstLine = text.lines().findFirst().orElse("");
        return !firstLine.startsWith("#!") || firstLine.contains("sh");
    }

    private void runText(String text, int depth) {
        ShellScript script = new ShellScript(text);
        functions.putAll(script.functions());
        script.commands().forEach(command -> run(command, depth + 1));
    }

    private ShellCommand expanded(ShellCommand command) {
        List<String> words = new ArrayList<>();
        for (String word : command.words()) {
            String value = variables.expand(word);
            // A variable that holds several flags stands for as many words.
            boolean several = word.startsWith("$") && value.stripLeading().startsWith("-");
            words.addAll(several ? List.of(value.strip().split("\\s+")) : List.of(value));
        }
        return new ShellCommand(
                words,
                command.targets(),
                command.input().stream().map(variables::expand).toList());
    }
}
