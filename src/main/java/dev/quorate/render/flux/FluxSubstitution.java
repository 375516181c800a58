package dev.quorate.render.flux;

import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.render.stage.ObjectStep;
import java.util.Map;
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

    /** An escaped dollar, a whole variable, or one up to its default. Flux gives all these operators one meaning. */
    private static final Pattern START = Pattern.compile("\\$\\$|\\$\\{(\\w+)(}|=|:[-=?+])");

    @Override
    public String apply(Document object) {
        Field metadata = Manifest.ofPlain(object).read().get("metadata");
        boolean disabled = Stream.of("labels", "annotations")
                .anyMatch(it -> metadata.get(it, OPT_OUT).is("disabled"));
        return disabled ? object.text() : expand(object.text());
    }

    /**
     * A variable that is encrypted, or may be in a Secret that is not in view, stays a placeholder, which the rules report where it
     * matters. So does one with a function such as {@code ${name^^}}.
     */
    private String expand(String text) {
        StringBuilder expanded = new StringBuilder();
        Matcher start = START.matcher(text);
        int from = 0;
        while (start.find(from)) {
            String name = start.group(1);
            boolean hasDefault = name != null && !start.group(2).equals("}");
            int end = hasDefault ? afterClosingBrace(text, start.end()) : start.end();
            if (end < 0) {
                break;
            }
            String value = name == null
                    ? "$"
                    : variables
                            .getOrDefault(
                                    name, hidden.contains(name) || !(hasDefault || complete) ? "${" + name + "}" : "")
                            .replace("\n", "");
            expanded.append(text, from, start.start())
                    .append(hasDefault && value.isEmpty() ? expand(text.substring(start.end(), end - 1)) : value);
            from = end;
        }
        return expanded.append(text, from, text.length()).toString();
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
