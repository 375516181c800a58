package dev.quorate.render.flux;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.render.stage.ObjectStep;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fills in the {@code postBuild} variables of a Flux Kustomization, as Flux does: in the text of one object at a time.
 *
 * @param hidden the variables whose values are encrypted
 * @param complete whether there are no others, so that any other is empty
 */
record FluxSubstitution(Map<String, String> variables, Set<String> hidden, boolean complete) implements ObjectStep {
    private static final String OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute";

    /** An escaped dollar, a length, a whole variable, or one up to its argument. */
    private static final Pattern START =
            Pattern.compile("\\$\\$|\\$\\{#(\\w+)}|\\$\\{(\\w+)(}|=|:[-=?+]?|\\^\\^?|,,?|##?|%%?|/[/#%]?)");

    /** Flux gives all these operators one meaning. */
    private static final Pattern DEFAULTING = Pattern.compile("=|:[-=?+]");

    @Override
    public String apply(Document object) {
        Field metadata = Manifest.ofPlain(object).read().get("metadata");
        boolean disabled = Stream.of("labels", "annotations")
                .anyMatch(it -> metadata.get(it, OPT_OUT).is("disabled"));
        return disabled ? object.text() : expand(object.text());
    }

    /**
     * A variable that is encrypted, or may be in a Secret that is not in view, stays a placeholder, which the rules report where it
     * matters.
     */
    private String expand(String text) {
        StringBuilder expanded = new StringBuilder();
        Matcher start = START.matcher(text);
        int from = 0;
        while (start.find(from)) {
            String operator = start.group(3);
            boolean hasArgument = operator != null && !operator.equals("}");
            int end = hasArgument ? afterClosingBrace(text, start.end()) : start.end();
            if (end < 0) {
                break;
            }
            Optional<String> value;
            if (hasArgument) {
                value = evaluate(start.group(2), operator, text.substring(start.end(), end - 1));
            } else if (start.group(1) != null) {
                value = valueOf(start.group(1)).map(it -> String.valueOf(it.getBytes(StandardCharsets.UTF_8).length));
            } else {
                value = operator == null ? Optional.of("$") : valueOf(start.group(2));
            }
            expanded.append(text, from, start.start()).append(value.orElse(text.substring(start.start(), end)));
            from = end;
        }
        return expanded.append(text, from, text.length()).toString();
    }

    private Optional<String> evaluate(String name, String operator, String argument) {
        if (DEFAULTING.matcher(operator).matches()) {
            return Optional.of(
                    hidden.contains(name)
                            ? "${" + name + "}"
                            : valueOf(name).filter(it -> !it.isEmpty()).orElseGet(() -> expand(argument)));
        }
        String known = expand(argument);
        return valueOf(name)
                .filter(it -> !known.contains("${"))
                .flatMap(it -> FluxFunctions.apply(operator, known, it));
    }

    /** Nothing if it cannot be known. */
    private Optional<String> valueOf(String name) {
        return Optional.ofNullable(variables.getOrDefault(name, complete && !hidden.contains(name) ? "" : null))
                .map(it -> it.replace("\n", ""));
    }

    /** A default may hold variables of its own. Negative if it is never closed. */
    private static int afterClosingBrace(String text, int from) {
        int depth = 1;
        for (int at = from; at < text.length(); at++) {
            depth += text.startsWith("${", at) ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return -1;
    }
}
