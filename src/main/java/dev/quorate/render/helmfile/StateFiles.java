package dev.quorate.render.helmfile;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.PathPattern;
import dev.quorate.source.SourceTree;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A helmfile, and the files that its text names. A template in a path counts as a wildcard, so some may never be read.
 */
final class StateFiles {
    static final String TEMPLATE = ".gotmpl";
    static final String DEFAULT_ENVIRONMENT = "default";

    private static final Pattern ACTION = Pattern.compile("\\{\\{.*?}}");
    private static final Pattern WORD = Pattern.compile("[^\\s\"'`\\[\\]{}(),\\\\]+");
    private static final Pattern KEY = Pattern.compile("^( *)[\"']?([\\w.*-]+)[\"']?:(\\s.*)?$");
    private static final Pattern STATE_KEY = Pattern.compile(
            "(?m)^(releases|bases|helmfiles|environments|repositories|helmDefaults|templates|values|commonLabels|namespace|kubeContext|hooks|helmBinary|missingFileHandler|apiVersions|kubeVersion):");
    private static final Pattern ANY_KEY = Pattern.compile("(?m)^\\w+:");
    private static final Pattern CHART = Pattern.compile("\\bchart: *[\"']?([^\\s\"'{},]+)");

    private final SourceTree tree;

    /** Each file of state, with the folder that its paths start from. */
    private final Map<String, String> states = new LinkedHashMap<>();

    private final Set<String> all = new TreeSet<>();
    private final Set<String> environments = new TreeSet<>();
    private boolean cyclic;

    StateFiles(SourceTree tree, String file) {
        this.tree = tree;
        follow(file, PosixPaths.parent(file), Set.of());
    }

    Map<String, String> states() {
        return states;
    }

    Set<String> all() {
        return all;
    }

    boolean isCyclic() {
        return cyclic;
    }

    /** Those that are declared by name. */
    List<String> environments() {
        return environments.stream().filter(it -> !it.contains("*")).toList();
    }

    boolean hasUnnamedEnvironments() {
        return environments.stream().anyMatch(it -> it.contains("*"));
    }

    String text(String path) {
        return textOf(tree, path);
    }

    static String textOf(SourceTree tree, String path) {
        return tree.file(path).map(it -> FileText.of(path, it)).orElse("").replace("\r\n", "\n");
    }

    /** Before version 1, helmfile took every state for a template, whatever its name. */
    static boolean isTemplate(SourceTree tree, String path) {
        return path.endsWith(TEMPLATE)
                || !DocumentSplitter.of(SourceText.of("", textOf(tree, path)))
                        .broken()
                        .isEmpty();
    }

    /** Each chart that is written out, as if it were a path. */
    List<String> charts() {
        return states.entrySet().stream()
                .flatMap(state -> CHART.matcher(text(state.getKey()))
                        .results()
                        .map(it -> PosixPaths.resolve(state.getValue(), it.group(1))))
                .distinct()
                .toList();
    }

    /** @param including the files that name this one in full, one after the other */
    private void follow(String file, String folder, Set<String> including) {
        cyclic |= including.contains(file);
        if (states.putIfAbsent(file, folder) != null) {
            return;
        }
        all.add(file);
        all.addAll(helpersIn(tree, folder));
        all.addAll(matches(tree, folder, PosixPaths.name(file).replaceFirst("\\.ya?ml(\\.gotmpl)?$", "") + ".lock"));
        String section = "";
        String indent = "";
        for (String written :
                text(file).lines().filter(it -> !it.strip().startsWith("#")).toList()) {
            String line = ACTION.matcher(written).replaceAll("*");
            Matcher key = KEY.matcher(line);
            if (key.matches() && key.group(1).isEmpty()) {
                section = key.group(2);
                indent = "";
            } else if (key.matches()
                    && section.equals("environments")
                    && (indent.isEmpty() || indent.equals(key.group(1)))) {
                indent = key.group(1);
                environments.add(key.group(2));
            }
            for (String path : namedIn(written, folder)) {
                all.add(path);
                all.addAll(helpersIn(tree, PosixPaths.parent(path)));
            }
            if (indent.isEmpty() && section.equals("helmfiles") && line.strip().startsWith("-")) {
                indent = line.substring(0, line.indexOf('-') + 1);
            }
            // A nested helmfile may have files of values beside its path.
            if (section.equals("bases")
                    || (section.equals("helmfiles") && (line.startsWith(indent) || line.contains("path:")))) {
                Set<String> chain = new HashSet<>(including);
                chain.add(file);
                for (String path : statesIn(line.replaceAll("values: *\\[.*?]", ""), folder)) {
                    follow(
                            path,
                            section.equals("bases") ? folder : PosixPaths.parent(path),
                            line.contains("*") ? Set.of() : chain);
                }
            }
        }
        Field flow = LenientYaml.root(tree.file(file)).get("environments");
        flow.entries().stream()
                .map(Field::key)
                .filter(it -> it.matches("[\\w.-]+"))
                .forEach(environments::add);
    }

    /** The files of YAML that the text names, inside its templates or around them. */
    List<String> namedIn(String text, String folder) {
        return words(ACTION.matcher(text).replaceAll("*") + " "
                        + ACTION.matcher(text)
                                .results()
                                .map(it -> it.group().replaceAll("%[sv]", "*"))
                                .collect(Collectors.joining(" ")))
                .filter(it -> it.matches(".*\\.(ya?ml|json|gotmpl|lock)"))
                .flatMap(it -> matches(tree, folder, it).stream())
                .filter(tree::shows)
                .distinct()
                .toList();
    }

    /** A nested helmfile may be a folder of them. */
    private List<String> statesIn(String line, String folder) {
        return words(line)
                .filter(it -> !it.matches("[*.-]+"))
                .flatMap(it -> matches(tree, folder, it).stream())
                .flatMap(path ->
                        tree.kind(path) == SourceTree.Kind.FOLDER ? matches(tree, path, "*").stream() : Stream.of(path))
                .filter(path -> tree.shows(path) && path.matches(".*\\.(ya?ml|gotmpl)"))
                .filter(path -> STATE_KEY.matcher(text(path)).find()
                        || (path.endsWith(TEMPLATE)
                                && !ANY_KEY.matcher(text(path)).find()))
                .toList();
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(it -> !it.startsWith("/") && !it.contains(":"));
    }

    /** helmfile gives each template those of its folder. */
    static List<String> helpersIn(SourceTree tree, String folder) {
        return matches(tree, folder, "_*.tpl").stream().filter(tree::shows).toList();
    }

    /** The files and folders that fit the pattern, in order. */
    static List<String> matches(SourceTree tree, String folder, String pattern) {
        List<String> found = List.of(pattern.startsWith("/") ? "/" : folder);
        for (String step : pattern.split("/", -1)) {
            found = found.stream()
                    .flatMap(parent -> (PathPattern.hasWildcard(step) && tree.kind(parent) == SourceTree.Kind.FOLDER
                                    ? tree.children(parent).stream().filter(PathPattern.GO.compile(step))
                                    : Stream.of(step))
                            .map(name -> PosixPaths.resolve(parent, name)))
                    .distinct()
                    .toList();
        }
        return found.stream()
                .filter(it -> tree.kind(it) != SourceTree.Kind.NONE)
                .sorted()
                .toList();
    }
}
