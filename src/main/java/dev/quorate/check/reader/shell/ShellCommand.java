package dev.quorate.check.reader.shell;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.profile.EngineProfile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One simple command, with its quotes removed.
 *
 * @param targets the files that it redirects to
 * @param input the text of its here-documents
 */
public record ShellCommand(List<String> words, List<String> targets, List<String> input) {

    /** The program's name without its folder, or the empty string. */
    public String program() {
        return words.isEmpty() ? "" : PosixPaths.name(words.get(0));
    }

    private boolean runs(String program) {
        return (words.isEmpty() || words.get(0).endsWith(program)) && program().equals(program);
    }

    /** Whether this is the pattern's program, with its subcommands first or with its flag set to its value. */
    public boolean matches(List<String> pattern) {
        // A JVM's program is its main class.
        if (pattern.size() == 1 && runs("java") && pattern.get(0).contains(".") && words.contains(pattern.get(0))) {
            return true;
        }
        if (!runs(pattern.get(0))) {
            return false;
        }
        if (pattern.size() == 3 && pattern.get(1).startsWith("-")) {
            return flag(pattern.get(1)).contains(pattern.get(2));
        }
        return words.size() >= pattern.size()
                && words.subList(1, pattern.size()).equals(pattern.subList(1, pattern.size()));
    }

    public boolean matchesAny(List<List<String>> patterns) {
        for (List<String> pattern : patterns) {
            if (matches(pattern)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it starts the engine's server, with peers or alone. */
    public boolean startsServerOf(EngineProfile.Recognition engine) {
        return matchesAny(engine.servers()) || matchesAny(engine.standalone());
    }

    /** The values given to a flag, as {@code --flag=value} or {@code --flag value}, with one dash or two. */
    public List<String> flag(String name) {
        String bare = name.substring(name.startsWith("--") ? 2 : 1);
        List<String> values = new ArrayList<>();
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            int dashes = word.startsWith("--") ? 2 : word.startsWith("-") ? 1 : 0;
            if (dashes == 0 || !word.startsWith(bare, dashes)) {
                continue;
            }
            String rest = word.substring(dashes + bare.length());
            if (rest.startsWith("=")) {
                values.add(rest.substring(1));
            } else if (rest.isEmpty() && i + 1 < words.size()) {
                values.add(words.get(i + 1));
            }
        }
        return values;
    }

    /** Written out for a quick start, like those of ObjectId. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShellCommand it
                && words.equals(it.words)
                && targets.equals(it.targets)
                && input.equals(it.input);
    }

    @Override
    public int hashCode() {
        return words.hashCode();
    }

    public String line() {
        return String.join(" ", words);
    }
}
