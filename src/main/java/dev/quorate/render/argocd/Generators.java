package dev.quorate.render.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.LabelSelector;
import dev.quorate.render.argocd.TemplateDialect.Filling;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.program.GoTemplates;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the parameters that an ApplicationSet's generators give. It runs none that needs the network. */
final class Generators {
    static final int MOST_APPLICATIONS = 10_000;

    /** A matrix or a merge may hold one more, and no further. */
    private static final int DEEPEST = 2;

    private final TemplateDialect dialect;
    private final GitGenerator git;
    private final ClusterGenerator clusters;

    Generators(DeployerContext context, TemplateDialect dialect) {
        this.dialect = dialect;
        this.git = new GitGenerator(context, dialect);
        this.clusters = new ClusterGenerator(context, dialect);
    }

    /** The files that parameters were read from. */
    List<String> files() {
        return git.files();
    }

    /** Whether it has met a cluster generator, and no cluster's Secret. */
    boolean lacksClusters() {
        return clusters.foundNone();
    }

    /** The part of a generator that says what it is. */
    static Field kindOf(Field generator) {
        return generator.entries().stream()
                .filter(it -> !it.key().equals("selector"))
                .findFirst()
                .orElseThrow(() -> new RenderException("one of its generators is empty"));
    }

    /**
     * One set of parameters for each Application.
     *
     * @throws RenderException if they cannot be known here, or Argo CD would refuse the generator
     */
    List<Map<String, Object>> parametersOf(Field generator) {
        return generate(generator, 0);
    }

    private List<Map<String, Object>> generate(Field generator, int depth) {
        Field settings = kindOf(generator);
        if (depth >= DEEPEST && settings.get("generators").present()) {
            throw new RenderException("its generators are nested more deeply than Argo CD allows");
        }
        List<Map<String, Object>> all = switch (settings.key()) {
            case "list" -> list(settings);
            case "git" -> withValues(git.generate(settings), settings);
            case "clusters" ->
                settings.get("flatList").is("true")
                        ? List.of(Map.of("clusters", withValues(clusters.generate(settings), settings)))
                        : withValues(clusters.generate(settings), settings);
            case "matrix" -> matrix(settings.get("generators").items(), depth + 1);
            case "merge" -> merge(settings, depth + 1);
            default ->
                throw new RenderException(
                        "its %s generator asks a server, which Quorate does not do".formatted(settings.key()));
        };
        requireFew(all.size());
        Field selector = generator.get("selector");
        return selector.present()
                ? all.stream()
                        .filter(it -> new LabelSelector(selector).selects(LenientYaml.flat(LenientYaml.field(it))))
                        .toList()
                : all;
    }

    static void requireFew(long applications) {
        if (applications > MOST_APPLICATIONS) {
            throw new RenderException(
                    "it makes more than the limit of %,d Applications".formatted(MOST_APPLICATIONS),
                    RenderException.Reason.LIMIT);
        }
    }

    private List<Map<String, Object>> list(Field settings) {
        Field fromText = LenientYaml.root(settings.get("elementsYaml").scalar().map(yaml -> yaml.getBytes(UTF_8)));
        return Stream.concat(settings.get("elements").items().stream(), fromText.items().stream())
                .map(dialect::shaped)
                .toList();
    }

    private List<Map<String, Object>> withValues(List<Map<String, Object>> all, Field settings) {
        Map<String, String> values = settings.get("values").scalars();
        Iterator<Field> filled = dialect.fill(all.stream()
                        .map(it -> new Filling(Map.of("values", values), it))
                        .toList())
                .iterator();
        return values.isEmpty()
                ? all
                : all.stream()
                        .<Map<String, Object>>map(it -> {
                            Map<String, Object> parameters = new LinkedHashMap<>(it);
                            parameters.putAll(dialect.shaped(filled.next()));
                            return parameters;
                        })
                        .toList();
    }

    /** The second generator may use the first one's parameters. */
    private List<Map<String, Object>> matrix(List<Field> generators, int depth) {
        if (generators.size() != 2) {
            throw new RenderException("a matrix takes exactly two generators");
        }
        List<Map<String, Object>> firsts = generate(generators.get(0), depth);
        Field second = generators.get(1);
        List<Field> filled = dialect.lenient()
                .fill(firsts.stream()
                        .map(it -> new Filling(LenientYaml.map(withValuesFor(it, second)), it))
                        .toList());
        Map<Object, List<Map<String, Object>>> known = new HashMap<>();
        List<Map<String, Object>> product = new ArrayList<>();
        for (int i = 0; i < firsts.size(); i++) {
            Field generator = keepingOwnValues(filled.get(i), second);
            List<Map<String, Object>> seconds =
                    known.computeIfAbsent(LenientYaml.map(generator), it -> generate(generator, depth));
            requireFew((long) product.size() + seconds.size());
            for (Map<String, Object> other : seconds) {
                product.add(combined(firsts.get(i), other));
            }
        }
        return product;
    }

    /** Without the values that name none of the first generator's parameters, and so may fail on those alone. */
    private static Field withValuesFor(Map<String, Object> first, Field second) {
        Manifest kept = LenientYaml.field(LenientYaml.map(second)).manifest();
        for (Field value : kindOf(kept.read()).get("values").entries()) {
            if (first.keySet().stream()
                    .noneMatch(key -> Pattern.compile("(?<!\\w\\.?)" + Pattern.quote(key) + "(?!\\w)")
                            .matcher(value.orEmpty())
                            .find())) {
                kept = kept.with(value.steps(), null);
            }
        }
        return kept.read();
    }

    /** A value that needs the second generator's own parameters is filled in later. */
    private static Field keepingOwnValues(Field filled, Field written) {
        Manifest kept = filled.manifest();
        Field settings = kindOf(written);
        for (Field value : settings.get("values").entries()) {
            List<Object> path = List.of(settings.key(), "values", value.key());
            if (filled.follow(path)
                    .scalar()
                    .filter(it -> !it.contains(GoTemplates.NO_VALUE))
                    .isEmpty()) {
                kept = kept.with(path, value.node());
            }
        }
        return kept.read();
    }

    private Map<String, Object> combined(Map<String, Object> first, Map<String, Object> second) {
        first.forEach((key, value) -> {
            if (!dialect.go() && !second.getOrDefault(key, value).equals(value)) {
                throw new RenderException("both generators of its matrix give " + key);
            }
        });
        return TemplateDialect.merged(second, first);
    }

    /** The first generator says which there are, and each later one overrides those with the same keys. */
    private List<Map<String, Object>> merge(Field settings, int depth) {
        List<String> keys = settings.get("mergeKeys").texts();
        List<Field> generators = settings.get("generators").items();
        if (keys.isEmpty() || generators.size() < 2) {
            throw new RenderException("a merge takes mergeKeys and at least two generators");
        }
        Map<List<Object>, Map<String, Object>> merged = byKeys(generate(generators.get(0), depth), keys);
        for (Field generator : generators.subList(1, generators.size())) {
            byKeys(generate(generator, depth), keys)
                    .forEach((key, override) ->
                            merged.computeIfPresent(key, (it, base) -> TemplateDialect.merged(base, override)));
        }
        return List.copyOf(merged.values());
    }

    private static Map<List<Object>, Map<String, Object>> byKeys(List<Map<String, Object>> all, List<String> keys) {
        return all.stream()
                .collect(Collectors.toMap(
                        it -> keys.stream().map(it::get).toList(),
                        it -> it,
                        (one, other) -> {
                            throw new RenderException(
                                    "two sets of parameters in its merge have the same " + String.join(" and ", keys));
                        },
                        LinkedHashMap::new));
    }

    /** As Argo CD makes a name fit for DNS. */
    static String normalised(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^-a-z0-9.]", "-").replaceAll("^[-.]+|[-.]+$", "");
    }
}
