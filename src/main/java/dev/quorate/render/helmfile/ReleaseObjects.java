package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.Digests;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Turns the releases of a helmfile's states into objects, so that each is then a target like any that a deployer declares. An object's spec is the
 * release's own, with its files found and its templates filled in.
 */
record ReleaseObjects(HelmfileProgram helmfile, StateFiles files) {
    static final String GROUP = "helmfile.quorate.dev";
    static final String INSTALL = "Put helmfile on the PATH.";

    /** The lists in which each entry is YAML, or a file of it. */
    private static final List<String> LAYERED = List.of("values", "strategicMergePatches", "jsonPatches");

    /** As helmfile works them out. */
    List<Map<String, Object>> built(String file) {
        List<Map<String, Object>> objects = new ArrayList<>();
        for (HelmfileProgram.State state : helmfile.states(file, files)) {
            List<Field> releases = state.root().get("releases").items().stream()
                    .filter(it -> isEnabled(it, state.root().get("renderedvalues")))
                    .toList();
            Map<String, Map<String, Object>> filled = new HashMap<>();
            fill(
                    state,
                    releases.stream()
                            .filter(it -> isInstalled(it)
                                    && !templatesOf(it, state.folder()).isEmpty())
                            .toList(),
                    filled);
            releases.forEach(it ->
                    objects.add(object(it, state, List.of(state.root()), filled.getOrDefault(it.path(), Map.of()))));
        }
        return objects;
    }

    /** As far as plain YAML tells, without helmfile. */
    List<Map<String, Object>> written(String clause) {
        List<HelmfileProgram.State> states = files.states().entrySet().stream()
                .flatMap(file -> LenientYaml.roots(files.text(file.getKey()).getBytes(UTF_8)).stream()
                        .map(it -> new HelmfileProgram.State(file.getValue(), it)))
                .toList();
        List<Map<String, Object>> objects = new ArrayList<>();
        for (HelmfileProgram.State state : states) {
            List<Field> layers = states.stream()
                    .filter(it -> it.folder().equals(state.folder()))
                    .map(HelmfileProgram.State::root)
                    .toList();
            for (Field release : state.root().get("releases").items()) {
                Map<String, Object> additions = Map.of();
                if (!isPlain(release) || setting(layers, "defaultInherit").present()) {
                    additions = Map.of(
                            "unchecked",
                            clause,
                            "remedy",
                            INSTALL,
                            "inputs",
                            inputsOf(release, state.folder(), states));
                }
                objects.add(object(release, state, layers, additions));
            }
        }
        return objects;
    }

    private static boolean isPlain(Field release) {
        return release.entries().stream().noneMatch(it -> it.key().matches("inherit|condition|.*Template"))
                && LenientYaml.flat(release).entrySet().stream()
                        .filter(it ->
                                it.getKey().matches("name|namespace|chart|version|(values|secrets|\\w+Patches)\\.\\d+"))
                        .noneMatch(it ->
                                it.getValue().contains("{{") || it.getValue().endsWith(StateFiles.TEMPLATE));
    }

    /** A digest of all that the release may be worked out from. */
    private String inputsOf(Field release, String folder, List<HelmfileProgram.State> states) {
        List<String> texts = new ArrayList<>();
        BiConsumer<Field, String> add = (field, from) -> {
            String yaml = YamlWriter.of(field.plain().orElse(""))
                    .replaceAll("\\{\\{ *\\.Release\\.Name *}}", Matcher.quoteReplacement(release.name()));
            texts.add(yaml);
            files.namedIn(yaml, from).forEach(path -> texts.add(files.text(path)));
        };
        add.accept(release, folder);
        states.forEach(state -> Stream.of("environments", "values", "templates", "defaultInherit")
                .forEach(key -> add.accept(state.root().get(key), state.folder())));
        states.forEach(state ->
                state.root().get("helmfiles").items().forEach(it -> add.accept(it.get("values"), state.folder())));
        return Digests.sha256(String.join("\n", texts).getBytes(UTF_8));
    }

    /** All in one run, and by halves if that fails, so that one release hides no other. */
    private void fill(HelmfileProgram.State state, List<Field> releases, Map<String, Map<String, Object>> filled) {
        try {
            List<List<String>> texts = releases.isEmpty()
                    ? List.of()
                    : helmfile.fill(state, releases, it -> templatesOf(it, state.folder()));
            for (int i = 0; i < texts.size(); i++) {
                filled.put(releases.get(i).path(), Map.of("filled", texts.get(i)));
            }
        } catch (RenderException e) {
            if (e.reason() != RenderException.Reason.INPUT) {
                throw e;
            } else if (releases.size() == 1) {
                Field release = releases.get(0);
                filled.put(
                        release.path(),
                        Map.of(
                                "unchecked",
                                e.clause(),
                                "remedy",
                                Omission.BY_HAND,
                                "inputs",
                                Digests.sha256((inputsOf(release, state.folder(), List.of())
                                                + state.root()
                                                        .get("renderedvalues")
                                                        .plain())
                                        .getBytes(UTF_8))));
            } else {
                fill(state, releases.subList(0, releases.size() / 2), filled);
                fill(state, releases.subList(releases.size() / 2, releases.size()), filled);
            }
        }
    }

    private List<String> templatesOf(Field release, String folder) {
        return LAYERED.stream()
                .flatMap(key -> release.get(key).items().stream())
                .flatMap(it -> pathsOf(it, release, folder).stream())
                .filter(this::isTemplate)
                .toList();
    }

    private boolean isTemplate(String path) {
        return path.endsWith(StateFiles.TEMPLATE) && helmfile.tree().shows(path);
    }

    /** One that is not there is kept, to be missed later. */
    private List<String> pathsOf(Field entry, Field release, String folder) {
        return entry.scalar()
                .map(it -> release.get("valuesPathPrefix").orEmpty() + it)
                .map(path -> {
                    List<String> found =
                            path.contains("://") ? List.of(path) : StateFiles.matches(helmfile.tree(), folder, path);
                    return found.isEmpty() ? List.of(PosixPaths.resolve(folder, path)) : found;
                })
                .orElse(List.of());
    }

    /** helmfile passes over a release whose condition fails, and so does not uninstall it. */
    private static boolean isEnabled(Field release, Field values) {
        String condition = release.get("condition").orEmpty();
        return condition.isEmpty()
                || condition.equalsIgnoreCase("true")
                || values.follow(List.<Object>of((Object[]) condition.split("\\.", -1)))
                        .is("true");
    }

    private static boolean isInstalled(Field release) {
        Field labels = release.get("labels");
        Field written =
                labels.get(Confinement.LABEL + "installedTemplate").or(labels.get(Confinement.LABEL + "installed"));
        // The guard has switched off every release that helmfile has seen.
        boolean built = release.manifest().read().get("renderedvalues").present();
        return !(built ? written : release.get("installed")).orEmpty().strip().matches("(?i)false|no|off|n");
    }

    /** The last layer that has it wins. */
    private static Field setting(List<Field> layers, String... path) {
        return layers.stream()
                .map(it -> it.follow(List.<Object>of((Object[]) path)))
                .reduce((earlier, later) -> later.or(earlier))
                .orElseThrow();
    }

    /** @param layers the documents that its state is merged from */
    private Map<String, Object> object(
            Field release, HelmfileProgram.State state, List<Field> layers, Map<String, Object> additions) {
        Map<String, Object> spec = new TreeMap<>(LenientYaml.map(release));
        spec.putAll(additions);
        Iterator<String> filled = LenientYaml.field(spec.remove("filled"))
                .mapItems(Field::orEmpty)
                .iterator();
        for (String key : Stream.concat(LAYERED.stream(), Stream.of("secrets")).toList()) {
            List<Map<String, String>> entries = new ArrayList<>();
            for (Field entry : release.get(key).items()) {
                entry.plain()
                        .filter(Map.class::isInstance)
                        .ifPresent(it -> entries.add(Map.of("text", YamlWriter.of(it))));
                pathsOf(entry, release, state.folder())
                        .forEach(path -> entries.add(
                                isTemplate(path) && filled.hasNext()
                                        ? Map.of("text", filled.next(), "file", path)
                                        : Map.of("file", path)));
            }
            spec.put(key, entries.stream().map(TreeMap::new).toList());
        }
        Map<String, Field> settings = Map.of(
                "chart", setting(layers, "chart").or(release.get("chart")),
                "kubeContext",
                        setting(layers, "kubeContext")
                                .or(release.get("kubeContext"))
                                .or(setting(layers, "environments", helmfile.environment(), "kubeContext"))
                                .or(setting(layers, "helmDefaults", "kubeContext")),
                "missingFileHandler", release.get("missingFileHandler").or(setting(layers, "missingFileHandler")),
                "postRenderer", release.get("postRenderer").or(setting(layers, "helmDefaults", "postRenderer")),
                "skipSchemaValidation",
                        release.get("skipSchemaValidation").or(setting(layers, "helmDefaults", "skipSchemaValidation")),
                "kubeVersion", release.get("kubeVersion").or(setting(layers, "kubeVersion")),
                "apiVersions", release.get("apiVersions").or(setting(layers, "apiVersions")),
                "hooks", release.get("hooks").or(release.get("labels", Confinement.LABEL + "hooks")),
                "sharedHooks", setting(layers, "hooks").or(release.get("labels", Confinement.LABEL + "sharedHooks")));
        settings.forEach((key, field) -> field.plain().ifPresent(value -> spec.put(key, value)));
        release.get("version").scalar().ifPresent(it -> spec.put("version", it));
        String alias = release.get("chart").orEmpty().replaceFirst("/.*", "");
        layers.stream()
                .flatMap(it -> it.get("repositories").named(alias).stream())
                .forEach(it -> spec.put(
                        "repository",
                        (it.get("oci").is("true") ? "oci://" : "")
                                + it.get("url")
                                        .orEmpty()
                                        .replaceFirst("^oci://", it.get("oci").is("true") ? "" : "$0")));
        spec.put("folder", state.folder());
        spec.put("installed", isInstalled(release));
        Map<String, Object> metadata = new TreeMap<>(Map.of("name", release.name()));
        setting(layers, "namespace").or(release.get("namespace")).text().ifPresent(it -> metadata.put("namespace", it));
        return new TreeMap<>(
                Map.of("apiVersion", GROUP + "/v1", "kind", "Release", "metadata", metadata, "spec", spec));
    }
}
