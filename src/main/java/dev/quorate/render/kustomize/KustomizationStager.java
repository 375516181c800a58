package dev.quorate.render.kustomize;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.check.lookup.Environments;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.FilterPlaceholders;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stages a kustomization with all that it refers to. Plugins are left out, and so is what may not be fetched. */
final class KustomizationStager {
    private static final List<String> SOURCES = List.of("resources", "bases", "components");
    private static final List<String> EXTENSIONS = List.of("generators", "transformers", "validators");

    private static final Pattern PINNED = Pattern.compile(
            "[?&](ref|version)=([0-9a-f]{7,64}(&|$)|[^&]*\\d+\\.\\d+)|^[a-z]+://[^/]+/[^?]*(\\d+\\.\\d+\\.\\d+|[0-9a-f]{40})[^?]*\\.(ya?ml|json)$");

    /** Keys with which a kustomization only gathers objects, and leaves them as they are. */
    private static final Set<String> GATHERING =
            Set.of("apiVersion", "kind", "metadata", "resources", "bases", "sortOptions", "buildMetadata");

    /** Folders whose kustomizations are there to be built on. */
    private static final Pattern BASE =
            Pattern.compile("(?is)(.*/)?(_[^/]*|([^/]*[-_.])?(bases?|common|shared|components?|templates?|lib))(/.*)?");

    private final StagedFiles stage;
    private final SourceTree tree;
    private final String top;
    private final Set<String> ignored;
    private final Set<String> visited = new HashSet<>();
    private final List<String> lost = new ArrayList<>();

    /** By the path of each one's copy. */
    private final Map<String, Map<String, Object>> kustomizations = new LinkedHashMap<>();

    /** The files of whole objects. */
    private final List<String> resources = new ArrayList<>();

    KustomizationStager(StagedFiles stage, String top, Set<String> ignored) {
        this.ignored = ignored;
        this.stage = stage;
        this.tree = stage.tree();
        this.top = top;
    }

    /** It goes on past a source that is missing, so that the others are known to be its parts. */
    void takeTop(KustomizationEdits edits) {
        take(top, edits, false);
        Optional<Omission> leftOut = stage.omissions().stream()
                .filter(it -> it.kind() == Omission.Kind.SOURCE)
                .findFirst();
        kustomizations.forEach((path, written) -> stage.copy()
                .put(
                        path,
                        LenientYaml.bytes(leftOut.map(it -> loosened(path, LenientYaml.field(written), it))
                                .orElse(written))));
        if (!lost.isEmpty()) {
            throw new RenderException(lost.get(0));
        }
    }

    /** What is patched, and is in none of the files, shows what the source that is left out holds. */
    private Map<String, Object> loosened(String path, Field kustomization, Omission source) {
        LoosePatches patches = new LoosePatches(tree, PosixPaths.parent(path));
        patches.targetsOf(kustomization)
                .filter(target -> !target.get("kind")
                        .orEmpty()
                        .matches("ConfigMap|Secret|Service.*|.*Job|Ingress|.*Monitor|.*Role.*"))
                .filter(target -> resources.stream()
                        .flatMap(file -> tree.file(file).stream())
                        .flatMap(bytes -> LenientYaml.roots(bytes).stream())
                        .noneMatch(it -> it.get("metadata").name().equals(target.name())))
                .forEach(target -> stage.omit(new Omission(
                        Omission.Kind.PATCHED,
                        target.get("kind").orEmpty() + " " + target.name(),
                        source.clause(),
                        source.remedy())));
        return patches.applyTo(kustomization);
    }

    /**
     * Stages the folder. Only the top one may lack a kustomization.
     *
     * @param altered whether a kustomization above it changes what it makes
     */
    private void take(String folder, KustomizationEdits edits, boolean altered) {
        if (!visited.add(folder)) {
            return;
        }
        Optional<String> file = KustomizeSource.fileIn(tree, folder);
        if (file.isEmpty()) {
            stage.require(folder);
        }
        if (file.isEmpty() && !(folder.equals(top) && tree.kind(folder) == SourceTree.Kind.FOLDER)) {
            throw new RenderException(stage.nameOf(folder)
                    + (tree.kind(folder) == SourceTree.Kind.NONE ? " does not exist" : " holds no kustomization"));
        }
        Optional<byte[]> text = file.flatMap(tree::file);
        text.flatMap(FilterPlaceholders::of).ifPresent(gap -> {
            throw new RenderException(
                    "%s cannot be read, since %s".formatted(stage.nameOf(file.orElseThrow()), gap.cause()));
        });
        DocumentSplitter documents = DocumentSplitter.of(SourceText.decode("", "", text.orElse(new byte[0])));
        // What cannot be read cannot be searched for plugins and remote sources either.
        documents.broken().stream().findFirst().ifPresent(broken -> {
            throw new RenderException(
                    "%s:%d: %s".formatted(stage.nameOf(file.orElseThrow()), broken.line(), broken.cause()));
        });
        Map<String, Object> written = edits.applyTo(documents.parsed().stream()
                .findFirst()
                .map(it -> Manifest.ofPlain(it).read())
                .orElseGet(() ->
                        LenientYaml.field(Map.of("resources", file.isPresent() ? List.of() : contentsOf(folder)))));
        Field declared = LenientYaml.field(written);
        boolean alters = altered || !GATHERING.containsAll(written.keySet());
        file.filter(it -> altered && isOverlay(folder, declared)).ifPresent(stage::addEnvironment);
        file.ifPresent(stage::takePart);
        Map<String, Object> staged = new LinkedHashMap<>(written);
        for (Field entry : declared.entries()) {
            // Kustomize reads keys in any case.
            String key = entry.key().toLowerCase(Locale.ROOT);
            if (SOURCES.contains(key) || EXTENSIONS.contains(key)) {
                staged.put(
                        entry.key(),
                        entry.texts().stream()
                                .filter(it -> takeSource(folder, it, EXTENSIONS.contains(key), alters))
                                .toList());
            } else if (key.equals("helmcharts")) {
                new InflatedCharts(stage, folder).stage(declared, entry, staged);
            } else if (key.equals("helmchartinflationgenerator")) {
                entry.items()
                        .forEach(chart -> stage.omit(new Omission(
                                Omission.Kind.SOURCE,
                                chart.get("chartName").orEmpty(),
                                "it uses the retired field helmChartInflationGenerator",
                                "Move it to helmCharts.")));
                staged.remove(entry.key());
            }
        }
        new NamedFiles(stage).takeFiles(folder, declared, "");
        staged.replaceAll((key, value) -> key.equalsIgnoreCase("secretGenerator")
                ? new NamedFiles(stage).withoutLostFiles(folder, declared.get(key))
                : value);
        // The kustomization wins over all that it names.
        file.ifPresent(it ->
                stage.inputs().put(it, Objects.requireNonNull(stage.inputs().remove(it))));
        staged.putIfAbsent("buildMetadata", List.of());
        staged.putIfAbsent("resources", List.of());
        kustomizations.put(file.orElse(folder + "/" + ManifestParser.KUSTOMIZATION_FILES.get(0)), staged);
    }

    /** Whether it is an environment, though another builds on it: it is no base by its name, and itself builds on something else. */
    private boolean isOverlay(String folder, Field kustomization) {
        String shared = PosixPaths.sharedFolder(folder, top);
        String name = PosixPaths.relative(folder, shared).orElse(PosixPaths.name(folder));
        boolean builds = kustomization.get("helmCharts").present()
                || Stream.of("resources", "bases")
                        .flatMap(key -> kustomization.get(key).texts().stream())
                        .anyMatch(it -> it.startsWith("../")
                                || NamedFiles.REMOTE.matcher(it).matches());
        return !kustomization.get("kind").is("Component")
                && !BASE.matcher(name).matches()
                && (builds || Environments.namesStage(PosixPaths.name(folder)));
    }

    /** As Flux lists a folder that has no kustomization. */
    private List<String> contentsOf(String folder) {
        List<String> files = tree.list(folder).stream()
                .filter(path -> !ignored.contains(path))
                .sorted()
                .toList();
        stage.require(folder);
        List<String> overlays = files.stream()
                .filter(ManifestParser::isKustomization)
                .map(PosixPaths::parent)
                .toList();
        return files.stream()
                .filter(path -> ManifestParser.isKustomization(path) || path.matches(".*\\.ya?ml"))
                .map(path -> overlays.stream()
                        .filter(it -> PosixPaths.isWithin(path, it))
                        .min(Comparator.naturalOrder())
                        .orElse(path))
                .filter(path -> tree.file(path)
                        .map(bytes -> LenientYaml.roots(bytes).stream()
                                .anyMatch(it -> it.get("kind").present()))
                        .orElse(true))
                .map(path -> path.substring(folder.length() + 1))
                .distinct()
                .toList();
    }

    /** Says whether the entry stays. */
    private boolean takeSource(String folder, String entry, boolean extension, boolean altered) {
        if (NamedFiles.REMOTE.matcher(entry).matches()) {
            return mayFetch(
                    entry.replaceFirst("//[^/]*@", "//"), PINNED.matcher(entry).find());
        }
        boolean inline = entry.contains("\n");
        String path = inline ? folder : NamedFiles.locate(folder, entry);
        if (!inline && tree.kind(path) == SourceTree.Kind.NONE) {
            stage.require(path);
            lost.add("%s names %s, which is not in the repository".formatted(stage.nameOf(folder), entry));
            return false;
        }
        if (!inline && tree.kind(path) == SourceTree.Kind.FOLDER) {
            take(path, KustomizationEdits.NONE, altered);
        } else if (!inline) {
            stage.takePart(path);
            resources.add(path);
        }
        if (extension && !inline && !onlyGathers(path)) {
            stage.omit(new Omission(
                    Omission.Kind.PLUGIN,
                    entry,
                    "it builds the settings of its plugins in " + stage.nameOf(path),
                    Omission.BY_HAND));
            return false;
        }
        List<byte[]> settings = !extension
                ? List.of()
                : inline
                        ? List.of(entry.getBytes(UTF_8))
                        : tree.read(path).entrySet().stream()
                                .filter(it -> stage.parts().contains(it.getKey())
                                        && !ManifestParser.isKustomization(it.getKey()))
                                .map(Map.Entry::getValue)
                                .toList();
        return settings.stream()
                .flatMap(bytes -> LenientYaml.roots(bytes).stream())
                .allMatch(it -> takeExtension(folder, it));
    }

    /** Only then are the settings that Kustomize gets those that the folder's files show. */
    private boolean onlyGathers(String folder) {
        return kustomizations.entrySet().stream()
                .filter(it -> PosixPaths.isWithin(it.getKey(), folder))
                .allMatch(it -> GATHERING.containsAll(it.getValue().keySet())
                        && Stream.of("resources", "bases")
                                .flatMap(key -> LenientYaml.field(it.getValue()).get(key).texts().stream())
                                .allMatch(name ->
                                        !NamedFiles.REMOTE.matcher(name).matches()
                                                && PosixPaths.isWithin(
                                                        NamedFiles.locate(PosixPaths.parent(it.getKey()), name),
                                                        folder)));
    }

    private boolean mayFetch(String address, boolean pinned) {
        String name = address.replaceFirst("\\?.*", "").replaceAll("/v?\\d[^/]*", "");
        if (!pinned) {
            stage.omit(new Omission(
                    Omission.Kind.SOURCE,
                    name,
                    "the remote base %s is not pinned to a version".formatted(address),
                    "Pin it to a tag or a commit, and pass --fetch."));
        } else if (!stage.mayFetch()) {
            stage.omit(new Omission(Omission.Kind.SOURCE, name, "it needs the remote base " + address, Omission.FETCH));
        }
        return pinned && stage.mayFetch();
    }

    private boolean takeExtension(String folder, Field settings) {
        String kind = settings.get("kind").orEmpty();
        if (settings.get("apiVersion").is("builtin") && !kind.startsWith("Helm")) {
            new NamedFiles(stage).takeFiles(folder, settings, "");
            return true;
        }
        // This one only decrypts Secrets, which bear on no rule.
        if (!kind.equalsIgnoreCase("ksops")) {
            stage.omit(new Omission(Omission.Kind.PLUGIN, kind, "it uses the plugin " + kind, Omission.BY_HAND));
        }
        return false;
    }
}
