package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An Application, with one target for each source. */
record ArgoApplication(DeployerContext context, Manifest application) {
    /** The keys of a source that no file beside it can override. */
    private static final List<String> FIXED = List.of("chart", "path", "repoURL", "targetRevision");

    List<RenderTarget> targets() {
        List<Field> sources = sourcesOf(application.read().get("spec"));
        List<RenderTarget> targets = new ArrayList<>();
        for (Field source : sources) {
            String part = sources.size() == 1
                    ? ""
                    : " ("
                            + source.get("chart")
                                    .or(source.get("path"))
                                    .orEmpty()
                                    .replace('/', '.') + ")";
            String unique =
                    targets.stream().anyMatch(it -> it.key().endsWith(part)) ? part + " " + (targets.size() + 1) : part;
            String address = source.get("repoURL").orEmpty();
            String version = source.get("targetRevision").orEmpty();
            if (source.get("chart").present() || address.startsWith("oci://")) {
                RemoteChart chart =
                        address.startsWith("oci://") && !source.get("chart").present()
                                ? RemoteChart.inRegistry(address, version)
                                : new RemoteChart(
                                        address.contains("://") ? address : "oci://" + address,
                                        source.get("chart").orEmpty(),
                                        version);
                targets.add(target(
                        unique,
                        source,
                        source.get("plugin").present()
                                ? plugin(source)
                                : new ArgoRelease(this, source, Optional.empty())
                                        .of(new HelmSource.InRepository(chart)),
                        Optional.empty()));
            } else if (source.get("path").present()) {
                Checkout checkout = checkout(source, source.get("path").orEmpty());
                Field merged = withOverrides(source, checkout);
                targets.add(target(
                        unique,
                        merged,
                        checkout.unsupported(merged, source.get("path").orEmpty())
                                .map(RenderSource.class::cast)
                                .orElseGet(() -> sourceAt(merged, checkout)),
                        checkout.commit()));
            }
        }
        return targets;
    }

    static List<Field> sourcesOf(Field spec) {
        Field dry = spec.get("sourceHydrator", "drySource");
        return spec.get("sources").items().isEmpty()
                ? List.of(spec.get("source").or(dry))
                : spec.get("sources").items();
    }

    Checkout checkout(Field source, String path) {
        return context.checkout(
                source.get("repoURL").orEmpty(),
                path,
                source.get("targetRevision").orEmpty());
    }

    private List<String> overrideFiles(Field source, Checkout checkout) {
        return Stream.of(
                        ".argocd-source.yaml",
                        ".argocd-source-%s.yaml".formatted(application.id().name()))
                .map(name -> checkout.resolve(source.get("path").orEmpty() + "/" + name))
                .filter(path -> checkout.missing().isEmpty() && checkout.tree().shows(path))
                .toList();
    }

    /** With what the files in its folder lay over it, which is where Argo CD Image Updater writes. */
    private Field withOverrides(Field source, Checkout checkout) {
        Field merged = source;
        for (String file : overrideFiles(source, checkout)) {
            byte[] bytes = checkout.tree().file(file).orElse(new byte[0]);
            DocumentSplitter.of(SourceText.decode("", "", bytes)).broken().stream()
                    .findFirst()
                    .ifPresent(broken -> {
                        throw new RenderException(
                                "%s:%d: %s".formatted(PosixPaths.name(file), broken.line(), broken.cause()));
                    });
            Map<String, Object> patched = LenientYaml.merged(merged, LenientYaml.root(Optional.of(bytes)));
            FIXED.forEach(key ->
                    patched.compute(key, (it, value) -> source.get(key).plain().orElse(null)));
            merged = LenientYaml.field(patched);
        }
        return merged;
    }

    /** Options for a tool choose that tool. Without any, the files of the folder do. */
    private RenderSource sourceAt(Field source, Checkout checkout) {
        String folder = checkout.resolve(source.get("path").orEmpty());
        SourceTree tree = checkout.tree();
        if (source.get("plugin").present()) {
            return plugin(source).madeFrom(folder);
        }
        Field directory = source.get("directory");
        boolean plain = isSet(directory);
        boolean kustomization = KustomizeSource.fileIn(tree, folder).isPresent();
        boolean chart = tree.kind(folder + "/" + HelmSource.CHART_FILE) == SourceTree.Kind.FILE;
        if (!plain && chart && (isSet(source.get("helm")) || (!kustomization && !isSet(source.get("kustomize"))))) {
            return new ArgoRelease(this, source, Optional.of(checkout)).of(new HelmSource.InFolder(folder));
        }
        if ((!plain && kustomization) || tree.kind(folder) == SourceTree.Kind.NONE) {
            return new KustomizeSource(
                    folder,
                    new ArgoKustomizeOptions(source.get("kustomize"), BuildEnvironment.of(application, source))
                            .edits(tree, folder),
                    List.of());
        }
        return new DirectorySource(
                folder,
                directory.get("recurse").is("true"),
                directory.get("include").orEmpty(),
                directory.get("exclude").orEmpty(),
                Set.of(),
                application
                        .read()
                        .get("spec", "syncPolicy", "automated", "prune")
                        .is("true"));
    }

    /** The controller drops a tool's options if all are at their defaults. */
    private static boolean isSet(Field options) {
        return options.get("valuesObject").present()
                || LenientYaml.flat(options).values().stream()
                        .anyMatch(value -> !value.isEmpty() && !value.equals("false"));
    }

    private static UnsupportedSource plugin(Field source) {
        return UnsupportedSource.of(
                PosixPaths.name(source.get("chart").or(source.get("path")).orEmpty()),
                source,
                "it uses a plugin, which Quorate does not run",
                Omission.BY_HAND);
    }

    private RenderTarget target(String part, Field settings, RenderSource source, Optional<String> commit) {
        Field root = application.read();
        boolean owning = root.get("metadata", "finalizers").texts().stream()
                .anyMatch(it -> it.startsWith("resources-finalizer.argocd.argoproj.io"));
        Field destination = root.get("spec", "destination");
        Stream<String> branches = sourcesOf(root.get("spec")).stream()
                .filter(it -> !it.get("chart").present())
                .map(it -> it.get("targetRevision").orEmpty())
                .filter(it -> !it.matches("|HEAD|main|master|[0-9a-f]{7,64}|refs/tags/.*|v?\\d.*|[\\^~<>=].*"));
        String clusterAndBranches = Stream.concat(
                        Stream.of(destination.get("server").orEmpty(), destination.name())
                                .filter(it -> !List.of("", ClusterGenerator.OWN_SERVER, ClusterGenerator.OWN_NAME)
                                        .contains(it)),
                        branches)
                .collect(Collectors.joining(" "));
        // So that a finding can point into them.
        List<Manifest> overrides = !settings.get("path").present() || commit.isPresent()
                ? List.of()
                : overrideFiles(
                                settings,
                                checkout(settings, settings.get("path").orEmpty()))
                        .stream()
                        .map(path -> Manifest.standingFor(SourceText.of(path, "")))
                        .toList();
        return context.target(
                application,
                part,
                source,
                destination.get("namespace").text(),
                commit,
                owning,
                clusterAndBranches,
                overrides);
    }
}
