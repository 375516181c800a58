package dev.quorate.oracle;

import dev.quorate.Checks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws edits from the templates of edits.txt. It knows nothing of the checker. */
final class Generator {
    private static final double ROUTINE = 0.25;
    private static final double PAIRS = 0.25;
    private static final Pattern WEIGHT = Pattern.compile("(\\d+)x (.*)");
    private static final Pattern CHOICE = Pattern.compile("<(?:(\\w+):=)?([^<>]*)>");
    private static final Pattern RANGE = Pattern.compile("(\\d+)\\.\\.(\\d+)");

    private final Random random;
    private final Mutations mutations;
    private final List<Base> bases = new ArrayList<>();
    private final List<Template> templates = new ArrayList<>();

    private record Template(boolean routine, List<String> tags, String text) {}

    Generator(long seed, Collection<Base> from) {
        random = new Random(seed);
        mutations = new Mutations(random);
        from.forEach(base -> bases.addAll(Collections.nCopies(base.weight(), base)));
        List<String> section = List.of();
        for (String line :
                Checks.read(Base.RESOURCES.resolve("edits.txt")).lines().toList()) {
            if (line.startsWith("[")) {
                section = List.of(line.substring(1, line.length() - 1).split(" "));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                Matcher weight = WEIGHT.matcher(line);
                boolean weighted = weight.matches();
                var template = new Template(
                        section.get(0).equals("routine"),
                        section.subList(1, section.size()),
                        weighted ? weight.group(2) : line);
                templates.addAll(Collections.nCopies(weighted ? Integer.parseInt(weight.group(1)) : 1, template));
            }
        }
    }

    /** This many different edits, none of them known. */
    List<Edit> edits(int count, Set<Edit> known) {
        Set<Edit> edits = new LinkedHashSet<>();
        while (edits.size() < count) {
            Base base = mutations.oneOf(bases);
            boolean routine = random.nextDouble() < ROUTINE;
            List<String> steps = extended(base, List.of(), routine);
            if (random.nextDouble() < PAIRS) {
                steps = extended(base, steps, routine || random.nextDouble() < 0.7);
            }
            var edit = new Edit(base.name(), steps);
            if (!known.contains(edit)) {
                edits.add(edit);
            }
        }
        return List.copyOf(edits);
    }

    /** With the steps of one more template that changes something. */
    private List<String> extended(Base base, List<String> earlier, boolean routine) {
        List<Template> fitting = templates.stream()
                .filter(it -> it.routine == routine && base.tags().containsAll(it.tags))
                .toList();
        Manifests start = base.edited(earlier);
        while (true) {
            try {
                List<String> steps = new ArrayList<>(earlier);
                steps.addAll(List.of(
                        drawn(mutations.oneOf(fitting).text, base, start).split(" ; ")));
                Manifests result = base.edited(steps);
                if (!result.sameAs(start) && !result.sameAs(base.manifests())) {
                    steps.removeIf(step -> step.startsWith("has ") || step.startsWith("lacks "));
                    return List.copyOf(steps);
                }
            } catch (Manifests.Inapplicable e) {
                // The base lacks what this template edits, so draw another.
            }
        }
    }

    private String drawn(String template, Base base, Manifests manifests) {
        return switch (template) {
            case "any-field" -> mutations.ofAnyField(manifests);
            case "any-flag" -> expanded(mutations.ofAnyFlag(), names(base));
            default -> expanded(template, names(base));
        };
    }

    private static Map<String, String> names(Base base) {
        Manifests manifests = base.manifests();
        String label = manifests.get("$set/spec/selector/matchLabels").has("app") ? "app" : "app.kubernetes.io/name";
        return new HashMap<>(Map.of(
                "client", Integer.toString(base.clientPort()),
                "peer", base.isEtcd() ? "2380" : "2888",
                "app", manifests.get("$set/metadata/name").asText(),
                "label", label,
                "labelKey", Manifests.escaped(label),
                "service", manifests.get("$set/spec/serviceName").asText(),
                "config", manifests.get("$config/metadata/name").asText("settings"),
                "volume", manifests.get("$mount/name").asText(),
                "mount", manifests.get("$mount/mountPath").asText()));
    }

    /** Makes each choice, from the inside out. */
    private String expanded(String template, Map<String, String> names) {
        Matcher choice = CHOICE.matcher(template);
        if (!choice.find()) {
            return template;
        }
        String value = chosen(choice.group(2), names);
        if (choice.group(1) != null) {
            names.put(choice.group(1), value);
        }
        return expanded(template.substring(0, choice.start()) + value + template.substring(choice.end()), names);
    }

    private String chosen(String choice, Map<String, String> names) {
        Matcher range = RANGE.matcher(choice);
        if (range.matches()) {
            return Integer.toString(
                    random.nextInt(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)) + 1));
        }
        if (choice.startsWith("~")) {
            return mutations.misspelt(choice.substring(1));
        }
        return names.containsKey(choice) ? names.get(choice) : mutations.oneOf(List.of(choice.split("\\|", -1)));
    }
}
