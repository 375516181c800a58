package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.Invocation;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderPrograms;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has helmfile work out one environment. It installs, pulls and renders no chart. */
record HelmfileProgram(SourceTree tree, RenderPrograms programs, String environment) {
    /** All the variables that it has. */
    private static final Map<String, String> VARIABLES = Map.of(
            "PATH", "",
            "HOME", "/nonexistent",
            "TMPDIR", ".",
            "HELMFILE_DISABLE_INSECURE_FEATURES", "true",
            "HELMFILE_RENDER_YAML", "true",
            "HELMFILE_UPGRADE_NOTICE_DISABLED", "true");

    private static final String ENTRY = "/helmfile.yaml";
    private static final Pattern SOURCE = Pattern.compile("(?m)^---\n#  Source: ");
    private static final Pattern DISABLED = Pattern.compile(Confinement.DISABLED + "(\\w+)");
    private static final Pattern LAST_CAUSE =
            Pattern.compile("(?s).*(?:error calling \\w+|executing \"[^\"]*\" at <[^>]*>): (.*)");

    /** One helmfile with its bases merged in, and the folder that its paths start from. */
    record State(String folder, Field root) {}

    /** That of the file, and those of the helmfiles in it. */
    List<State> states(String file, StateFiles files) {
        Confinement confinement = new Confinement(tree);
        Map<String, byte[]> copy = new TreeMap<>();
        for (String path : files.all()) {
            String folder = files.states().get(path);
            copy.put(
                    Confinement.DEPTH + path,
                    path.endsWith(".tpl")
                            ? confinement.helper(path)
                            : folder != null ? confinement.state(path, folder) : confinement.other(path));
        }
        // A helmfile that does not render every state stops at this one, before it reads any that is not guarded.
        copy.put(ENTRY, entry(Map.of(), Map.of("helmfiles", List.of("." + Confinement.DEPTH + file))));
        return SOURCE.splitAsStream(build(copy, List.of()))
                .skip(1)
                .map(it -> new State(
                        PosixPaths.parent(it.lines()
                                .findFirst()
                                .orElse("")
                                .replaceFirst(".*?" + Confinement.DEPTH + "(?=/)", "")),
                        LenientYaml.root(Optional.of(("#" + it).getBytes(UTF_8)))))
                .toList();
    }

    /** For each of these releases of the state, the texts of its templates. */
    List<List<String>> fill(State state, List<Field> releases, Function<Field, List<String>> templates) {
        Confinement confinement = new Confinement(tree);
        Map<String, byte[]> copy = new TreeMap<>();
        List<Object> bare = new ArrayList<>();
        for (Field release : releases) {
            Map<String, Object> labels = new TreeMap<>(release.get("labels").scalars());
            labels.keySet().removeIf(it -> it.startsWith(Confinement.LABEL));
            Map<String, Object> spec = new TreeMap<>(Map.of("labels", labels, "installed", false));
            Stream.of("name", "namespace", "chart", "version", "kubeContext")
                    .forEach(key -> spec.put(key, release.get(key).orEmpty()));
            if (YamlWriter.of(spec).contains("{{")) {
                throw new RenderException("its name, chart or labels are still a template");
            }
            List<String> values = new ArrayList<>();
            for (String path : templates.apply(release)) {
                String folder = "/" + copy.size();
                StateFiles.helpersIn(tree, PosixPaths.parent(path))
                        .forEach(it -> copy.put(folder + "/" + PosixPaths.name(it), confinement.helper(it)));
                copy.put(folder + "/values.gotmpl", confinement.releaseValues(path));
                values.add("." + folder + "/values.gotmpl");
            }
            spec.put("values", values);
            bare.add(spec);
        }
        Map<String, Object> values = LenientYaml.map(state.root.get("renderedvalues"));
        values.remove(Confinement.NO_STATE);
        Map<String, Object> settings = Map.of(
                "values",
                List.of(values),
                "kubeContext",
                state.root.get("environments", environment, "kubeContext").orEmpty());
        copy.put(
                ENTRY,
                entry(settings, Map.of("namespace", state.root.get("namespace").orEmpty(), "releases", bare)));
        List<List<String>> texts = LenientYaml.root(
                        Optional.of(build(copy, List.of("--embed-values")).getBytes(UTF_8)))
                .get("releases")
                .mapItems(release -> release.get("values")
                        .mapItems(it -> new String(
                                Base64.getDecoder().decode(it.get("text").orEmpty()), UTF_8)));
        if (texts.size() != releases.size()) {
            throw new RenderException("helmfile does not give its values");
        }
        return texts;
    }

    /** A state with these settings for its environment, in which no text is taken for a template. */
    private byte[] entry(Map<String, Object> settings, Map<String, Object> state) {
        return Stream.of(
                        Map.<String, Object>of("environments", Map.of(environment, new TreeMap<>(settings))),
                        new TreeMap<>(state))
                .map(part -> "{{ " + Confinement.literal(YamlWriter.of(part)) + " }}")
                .collect(Collectors.joining("\n---\n", Confinement.A_KEY, ""))
                .getBytes(UTF_8);
    }

    private String build(Map<String, byte[]> copy, List<String> flags) {
        List<String> command = new ArrayList<>(List.of(
                "helmfile",
                "build",
                "--quiet",
                "--allow-no-matching-release",
                "--file=." + ENTRY,
                "--environment=" + environment,
                "--helm-binary=" + programs.locate("helm")));
        command.addAll(flags);
        try {
            return new String(programs.run(new Invocation(command, copy, Optional.of(VARIABLES))), UTF_8);
        } catch (RenderException e) {
            // Its positions are those of the guard, and would only mislead.
            Matcher disabled = DISABLED.matcher(e.clause());
            throw new RenderException(
                    disabled.find()
                            ? "a template calls " + disabled.group(1) + ", which Quorate does not run"
                            : LAST_CAUSE
                                    .matcher(e.clause())
                                    .replaceFirst("helmfile says: $1")
                                    .replaceFirst("in \\S+: in \\.helmfiles\\[0]: ", "")
                                    .replaceAll("\\S*" + Confinement.DEPTH.substring(1) + "\\S*/", ""),
                    e.reason());
        }
    }
}
