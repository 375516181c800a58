package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.Digests;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.kustomize.KustomizationEdits;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.GeneratedSource;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.UnsupportedSource;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The spec of one of the {@link ReleaseObjects}. */
record Release(Field spec, SourceTree tree) {
    private static final Pattern HIDDEN = Pattern.compile("(ref\\+\\w+://|ENC\\[|" + Confinement.UNSET + ")[^\\s\"']*");
    private static final String IN_PLAIN = "Keep all values but passwords in plain files of the repository.";

    RenderSource source() {
        if (spec.get("installed").is("false")) {
            return new GeneratedSource("", List.of(), List.of());
        }
        String chart = spec.get("chart").orEmpty();
        String path = PosixPaths.resolve(spec.get("folder").orEmpty(), chart);
        boolean folder = !chart.isEmpty() && tree.kind(path) == SourceTree.Kind.FOLDER;
        if (spec.get("unchecked").present()) {
            UnsupportedSource source = unsupported(
                    spec.get("unchecked").orEmpty(), spec.get("remedy").orEmpty());
            return folder ? source.madeFrom(path) : source;
        }
        if (chart.contains("::") || chart.matches("(?!oci:).*://.*(?<!\\.tgz)")) {
            return unsupported(
                    "its chart is in another repository", "Run Quorate in that repository too, and waive this.");
        }
        if (folder && !tree.shows(path + "/" + HelmSource.CHART_FILE)) {
            return manifestsIn(path);
        }
        List<HelmSource.Values> values = new ArrayList<>();
        boolean optional = spec.get("missingFileHandler").orEmpty().matches("Warn|Info|Debug");
        for (Field entry : spec.get("values").items()) {
            if (entry.get("text").present()) {
                values.add(new HelmSource.ValuesText(entry.get("text").orEmpty()));
            } else if (!isRemote(entry)) {
                values.add(new HelmSource.ValuesFile(entry.get("file").orEmpty(), optional));
            }
        }
        spec.get("set").items().stream()
                .filter(it -> it.get("value").text().isEmpty())
                .forEach(it -> it.get("file")
                        .text()
                        .ifPresent(file -> values.add(new HelmSource.ValueFile(
                                escaped(it.name()),
                                PosixPaths.resolve(spec.get("folder").orEmpty(), file)))));
        List<Map<String, Object>> patches = patches();
        return new HelmSource(
                folder || chart.startsWith(".") ? localChart(path) : new HelmSource.InRepository(remoteChart(chart)),
                spec.name(),
                values,
                flags(),
                omissions(),
                patches.isEmpty() ? List.of() : List.of(Map.of("patches", patches)),
                HelmSource.Installer.HELM);
    }

    /** Its values stand at the top, where they are searched for signs of an ensemble. */
    private UnsupportedSource unsupported(String clause, String remedy) {
        Map<String, Object> settings = values();
        settings.put(Confinement.LABEL + "release", Digests.sha256(LenientYaml.bytes(LenientYaml.map(spec))));
        String chart = spec.get("chart").text().filter(it -> !it.contains("{{")).orElse(spec.name());
        return UnsupportedSource.of(
                PosixPaths.name(chart.replaceFirst("\\?.*", "")), LenientYaml.field(settings), clause, remedy);
    }

    /** helmfile makes a chart of them, and hands a few of its values to Kustomize. */
    private RenderSource manifestsIn(String folder) {
        List<Map<String, Object>> patches = patches();
        if (patches.isEmpty() && KustomizeSource.fileIn(tree, folder).isEmpty()) {
            return new DirectorySource(folder, true, "", "", Set.of(), true);
        }
        Map<String, Object> edits = values();
        edits.keySet().retainAll(Set.of("images", "namePrefix", "nameSuffix", "namespace"));
        if (!patches.isEmpty()) {
            edits.put("patches", patches);
        }
        return new KustomizeSource(folder, new KustomizationEdits(edits), List.of());
    }

    private HelmSource.Chart localChart(String path) {
        return tree.file(path)
                .<HelmSource.Chart>map(
                        it -> new HelmSource.Inline(Base64.getEncoder().encodeToString(it)))
                .orElseGet(() -> new HelmSource.InFolder(path));
    }

    private RemoteChart remoteChart(String chart) {
        String version = spec.get("version").orEmpty();
        String repository = spec.get("repository").orEmpty();
        String name = chart.substring(chart.indexOf('/') + 1);
        String address = repository.startsWith("oci://") ? repository.replaceFirst("/*$", "/") + name : chart;
        if (address.startsWith("oci://")) {
            Matcher tagged = Pattern.compile("(.*/[^/:@]+)(?::[^/@]+)?[:@]((?<=@).+|[^/@:]+)")
                    .matcher(address);
            return tagged.matches()
                    ? RemoteChart.inRegistry(tagged.group(1), tagged.group(2))
                    : RemoteChart.inRegistry(address, version);
        }
        return chart.contains("://") ? new RemoteChart(chart, "", version) : new RemoteChart(repository, name, version);
    }

    private List<String> flags() {
        List<String> flags = new ArrayList<>();
        for (String key : List.of("set", "setString")) {
            for (Field set : spec.get(key).items()) {
                List<String> items = set.get("values").mapItems(it -> escaped(it.orEmpty()));
                set.get("value")
                        .text()
                        .map(Release::escaped)
                        .or(() ->
                                Optional.of("{" + String.join(",", items) + "}").filter(it -> !items.isEmpty()))
                        .ifPresent(value -> flags.add(
                                (key.equals("set") ? "--set=" : "--set-string=") + escaped(set.name()) + "=" + value));
            }
        }
        spec.get("apiVersions").texts().forEach(it -> flags.add("--api-versions=" + it));
        spec.get("kubeVersion").text().ifPresent(it -> flags.add("--kube-version=" + it));
        if (spec.get("skipSchemaValidation").is("true")) {
            flags.add("--skip-schema-validation");
        }
        return flags;
    }

    private static String escaped(String text) {
        return text.replaceAll("[{},]", "\\\\$0");
    }

    private List<Map<String, Object>> patches() {
        return Stream.<Map<String, Object>>concat(
                        documents("strategicMergePatches")
                                .map(it ->
                                        Map.of("patch", YamlWriter.of(it.plain().orElse(Map.of())))),
                        documents("jsonPatches")
                                .map(it -> new TreeMap<>(Map.of(
                                        "target",
                                        LenientYaml.map(it.get("target")),
                                        "patch",
                                        YamlWriter.of(it.get("patch").plain().orElse(List.of()))))))
                .toList();
    }

    private Map<String, Object> values() {
        return LenientYaml.map(documents("values")
                .reduce(
                        LenientYaml.field(Map.of()),
                        (base, patch) -> LenientYaml.field(LenientYaml.merged(base, patch))));
    }

    private Stream<Field> documents(String key) {
        return texts(key).flatMap(it -> LenientYaml.roots(it.getBytes(UTF_8)).stream());
    }

    private Stream<String> texts(String key) {
        return spec.get(key).items().stream()
                .map(it -> it.get("text")
                        .scalar()
                        .orElseGet(() -> isRemote(it)
                                ? ""
                                : StateFiles.textOf(tree, it.get("file").orEmpty())));
    }

    private static boolean isRemote(Field entry) {
        return !entry.get("file").orEmpty().startsWith("/");
    }

    /** A digest in a clause lets a change to what is left out show, and gives none of it away. */
    private List<Omission> omissions() {
        List<Omission> omissions = new ArrayList<>();
        Stream.of("values", "strategicMergePatches", "jsonPatches")
                .flatMap(key -> spec.get(key).items().stream())
                .filter(it -> !it.get("text").present() && isRemote(it))
                .map(it -> it.get("file").orEmpty())
                .forEach(it -> omissions.add(new Omission(
                        Omission.Kind.SETTINGS,
                        "remote values",
                        "some of its values are at an address (%s)".formatted(digest(it)),
                        IN_PLAIN)));
        String hidden = Stream.concat(
                        texts("secrets"),
                        Stream.concat(texts("values"), flags().stream())
                                .flatMap(it -> HIDDEN.matcher(it).results().map(MatchResult::group)))
                .collect(Collectors.joining("\n"));
        if (!hidden.isEmpty()) {
            omissions.add(new Omission(
                    Omission.Kind.VALUES,
                    "secrets",
                    "its values from secrets and from the environment (%s) are not read".formatted(digest(hidden)),
                    IN_PLAIN));
        }
        if (spec.get("hooks").present() || spec.get("sharedHooks").present()) {
            omissions.add(new Omission(
                    Omission.Kind.VALUES,
                    "hooks",
                    "its hooks (%s) are not run"
                            .formatted(digest(spec.get("hooks").plain() + " "
                                    + spec.get("sharedHooks").plain())),
                    Omission.BY_HAND));
        }
        Stream.of("postRenderer", "transformers")
                .filter(key -> spec.get(key).present())
                .forEach(key -> omissions.add(new Omission(
                        Omission.Kind.PLUGIN,
                        key,
                        "Quorate does not run its %s (%s)"
                                .formatted(key, digest(spec.get(key).plain().toString())),
                        Omission.BY_HAND)));
        spec.get("dependencies")
                .items()
                .forEach(it -> omissions.add(new Omission(
                        Omission.Kind.SOURCE,
                        PosixPaths.name(it.get("chart").orEmpty()),
                        "helmfile adds the chart %s %s"
                                .formatted(
                                        it.get("chart").orEmpty(),
                                        it.get("version").orEmpty())
                                .strip(),
                        "Make that a release of its own.")));
        return omissions;
    }

    private static String digest(String text) {
        return Digests.sha256(text.getBytes(UTF_8)).substring(0, 8);
    }
}
