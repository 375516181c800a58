package dev.quorate.check.reader.shell;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Environment and shell variables. What cannot be known is left as it was written, so it still holds a {@code $}. */
public final class ShellVariables {
    /** Stops a value that doubles with each reference. */
    private static final int LONGEST_VALUE = 1 << 16;

    private static final Pattern KUBERNETES = Pattern.compile("\\$\\$|\\$\\(([A-Za-z_][\\w.-]*+)\\)");
    private static final Pattern SHELL =
            Pattern.compile("\\$([A-Za-z_]\\w*+)|\\$\\{([A-Za-z_]\\w*+)(?::?[-=]([^{}]*+))?}");

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> declared = new HashMap<>();
    private final Map<String, List<String>> assigned = new HashMap<>();
    private boolean complete = true;

    public static boolean isKnown(String value) {
        return value.indexOf('$') < 0;
    }

    public void set(String name, String value) {
        values.put(name, value);
    }

    public void setUnknown(String name) {
        values.put(name, "$" + name);
    }

    /** Notes that more variables come from somewhere out of view. */
    public void markIncomplete() {
        complete = false;
    }

    public boolean isComplete() {
        return complete;
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    /** A line {@code NAME=value} for each. */
    public String listing() {
        StringBuilder lines = new StringBuilder();
        values.forEach(
                (name, value) -> lines.append(name).append('=').append(value).append('\n'));
        return lines.toString();
    }

    /** What the pod gives it, before any script. */
    public Optional<String> declared(String name) {
        return assigned.containsKey(name) ? Optional.ofNullable(declared.get(name)) : get(name);
    }

    /** What scripts assign to it, as they write it. */
    public List<String> assignments(String name) {
        return assigned.getOrDefault(name, List.of());
    }

    /** Expands {@code $(NAME)}, as the kubelet does in commands, arguments and other variables. */
    public String expandReferences(String text) {
        return replace(KUBERNETES, text, match -> match.group(1) == null ? Optional.of("$") : get(match.group(1)));
    }

    /** Expands {@code $NAME}, {@code ${NAME}} and {@code ${NAME:-default}}. */
    public String expand(String text) {
        return replace(SHELL, text, match -> {
            Optional<String> value = get(match.group(1) == null ? match.group(2) : match.group(1));
            String fallback = match.group(3);
            return fallback == null || !value.orElse("").isEmpty()
                    ? value
                    : Optional.of(expand(fallback.replaceAll("[\"']", "")));
        });
    }

    /** Two different assignments may be in different branches, so neither holds, unless one builds on the other. */
    void assign(String name, String written) {
        String value = expand(written);
        boolean buildsOnItself = written.contains("$" + name) || written.contains("${" + name);
        List<String> assignments = assigned.computeIfAbsent(name, key -> new ArrayList<>());
        if (assignments.isEmpty()) {
            get(name).ifPresent(given -> declared.put(name, given));
        }
        assignments.add(written);
        if (assignments.size() > 1 && !buildsOnItself && !value.equals(values.get(name))) {
            setUnknown(name);
        } else {
            set(name, value);
        }
    }

    private static String replace(Pattern reference, String text, Function<MatchResult, Optional<String>> value) {
        if (isKnown(text)) {
            return text;
        }
        Matcher match = reference.matcher(text);
        StringBuilder expanded = new StringBuilder();
        int from = 0;
        while (match.find() && expanded.length() < text.length() + LONGEST_VALUE) {
            String found =
                    value.apply(match).filter(it -> it.length() < LONGEST_VALUE).orElse(match.group());
            expanded.append(text, from, match.start()).append(found);
            from = match.end();
        }
        return expanded.append(text, from, text.length()).toString();
    }
}
