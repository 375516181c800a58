package dev.quorate.render.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.argocd.TemplateDialect.Filling;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.GeneratedSource;
import dev.quorate.render.stage.PathPattern;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An ApplicationSet, as the Applications that its controller would make. One generator that cannot be run hides no other. */
final class ApplicationSet {
    private static final String FINALIZER = "resources-finalizer.argocd.argoproj.io";

    /** In the name of an Application that stands for all whose parameters are not known. */
    private static final String ANY = "any";

    private final DeployerContext context;
    private final Manifest set;
    private final Field spec;
    private final TemplateDialect dialect;
    private final List<Field> applications = new ArrayList<>();
    private final List<UnsupportedSource> unexpanded = new ArrayList<>();
    private final Set<String> files = new TreeSet<>();

    ApplicationSet(DeployerContext context, Manifest set) {
        this.context = context;
        this.set = set;
        this.spec = set.read().get("spec");
        this.dialect = TemplateDialect.of(spec, context.programs());
    }

    RenderTarget target() {
        spec.get("generators").items().forEach(this::expand);
        String manifests =
                applications.stream().map(this::asCreated).map(YamlWriter::of).collect(Collectors.joining("---\n"));
        return context.target(
                set,
                "",
                new GeneratedSource(manifests, List.copyOf(files), List.copyOf(unexpanded)),
                Optional.of(set.id().namespace()),
                Optional.empty(),
                true,
                "",
                List.of());
    }

    private void expand(Field generator) {
        Map<String, Object> template = inheriting(Generators.kindOf(generator).get("template"), spec.get("template"));
        Generators generators = new Generators(context, dialect);
        try {
            List<Map<String, Object>> parameters = generators.parametersOf(generator);
            Generators.requireFew((long) applications.size() + parameters.size());
            String patch = spec.get("templatePatch").orEmpty();
            Map<String, Object> owning = withFinalizer(template);
            // With no parameter at all, the controller takes the template as it stands.
            List<Filling> fillings = parameters.stream()
                    .map(it -> new Filling(
                            new TreeMap<>(Map.of("template", it.isEmpty() ? template : owning, "patch", patch)), it))
                    .toList();
            applications.addAll(
                    dialect.fill(fillings).stream().map(ApplicationSet::patched).toList());
            if (generators.lacksClusters()) {
                leaveOut(
                        generator,
                        template,
                        parameters.isEmpty(),
                        "no cluster's Secret is among the files, so not all of its Applications are known",
                        "Keep each cluster's Secret, without its credentials, among the paths that you lint.");
            }
        } catch (RenderException e) {
            if (e.reason() == RenderException.Reason.LIMIT) {
                throw e;
            }
            leaveOut(
                    generator,
                    template,
                    true,
                    e.clause(),
                    "Lint what `argocd appset generate -o yaml` prints beside it.");
        }
        files.addAll(generators.files());
    }

    /** A generator's own template inherits what it leaves empty or false. Helm's values count as one. */
    private static Map<String, Object> inheriting(Field own, Field shared) {
        Map<String, Object> merged = LenientYaml.map(shared);
        for (Field entry : own.entries()) {
            if (entry.node() instanceof Mapping && !entry.key().equals("valuesObject")) {
                merged.put(entry.key(), inheriting(entry, shared.get(entry.key())));
            } else {
                entry.plain()
                        .filter(it -> !List.of("", false, List.of()).contains(it))
                        .ifPresent(it -> merged.put(entry.key(), it));
            }
        }
        return merged;
    }

    /** The finalizer is what makes the deletion of an Application that of its objects. */
    private Map<String, Object> withFinalizer(Map<String, Object> template) {
        Field written = LenientYaml.field(template);
        return spec.get("syncPolicy", "preserveResourcesOnDeletion").is("true")
                        || !written.get("metadata", "finalizers").items().isEmpty()
                ? template
                : LenientYaml.map(withFinalizers(written, List.of(FINALIZER)));
    }

    private static Field withFinalizers(Field application, List<String> finalizers) {
        return application
                .manifest()
                .with(List.of("metadata", "finalizers"), Nodes.nodeOf(finalizers))
                .read();
    }

    /** A patch adds to the finalizers, replaces any other list, and cannot change the project. */
    private static Field patched(Field filled) {
        byte[] patch = filled.get("patch").orEmpty().getBytes(UTF_8);
        if (!DocumentSplitter.of(SourceText.decode("", "", patch)).broken().isEmpty()) {
            throw new RenderException("its templatePatch gives no YAML");
        }
        Field template = filled.get("template");
        Field changes = LenientYaml.root(Optional.of(patch));
        Field patched = LenientYaml.field(LenientYaml.merged(template, changes))
                .manifest()
                .with(
                        List.of("spec", "project"),
                        template.get("spec", "project").node())
                .read();
        Field added = changes.get("metadata", "finalizers");
        return added.node() instanceof Sequence
                ? withFinalizers(
                        patched,
                        Stream.concat(added.texts().stream(), template.get("metadata", "finalizers").texts().stream())
                                .distinct()
                                .toList())
                : patched;
    }

    /** Where the parameters only say where an Application goes, one stands for all. Otherwise its sources are not known. */
    private void leaveOut(
            Field generator, Map<String, Object> template, boolean madeNone, String clause, String remedy) {
        List<Field> sources =
                ArgoApplication.sourcesOf(LenientYaml.field(template).get("spec"));
        if (sources.stream().noneMatch(TemplateDialect::hasPlaceholder)
                && !spec.get("templatePatch").present()) {
            if (madeNone) {
                applications.add(TemplateDialect.standIn(withFinalizer(template), ANY));
            }
            // An edit to the generator may still take Applications away.
            unexpanded.add(UnsupportedSource.of("", generator, clause, remedy));
            return;
        }
        for (Field source : sources) {
            String path = source.get("path").orEmpty();
            String pattern = TemplateDialect.standIn(path, "*").orEmpty();
            DeployerContext.Checkout checkout = context.checkout(
                    source.get("repoURL").orEmpty(),
                    pattern.equals(path) ? path : PathPattern.fixedFolder(pattern),
                    "");
            UnsupportedSource unknown = UnsupportedSource.of(
                    PosixPaths.name(source.get("chart").scalar().orElse(path)),
                    LenientYaml.field(LenientYaml.merged(
                            LenientYaml.field(LenientYaml.merged(LenientYaml.field(template), source)), generator)),
                    clause,
                    remedy);
            if (path.matches("[./]*") || checkout.missing().isPresent()) {
                unexpanded.add(unknown);
            } else {
                unexpanded.add(
                        pattern.equals(path)
                                ? unknown.madeFrom(checkout.resolve(path))
                                : unknown.perhapsFrom(GitGenerator.foldersAt(checkout, pattern)
                                        .map(checkout::resolve)
                                        .sorted()
                                        .toList()));
            }
        }
    }

    /** One that the controller may not delete takes no object with it. */
    private Map<String, Object> asCreated(Field application) {
        Map<String, Object> metadata = LenientYaml.map(application.get("metadata"));
        metadata.put("namespace", set.id().namespace());
        if (spec.get("syncPolicy", "applicationsSync").orEmpty().matches("create-only|create-update")) {
            metadata.remove("finalizers");
        }
        return new TreeMap<>(Map.of(
                "apiVersion",
                "argoproj.io/v1alpha1",
                "kind",
                "Application",
                "metadata",
                metadata,
                "spec",
                LenientYaml.map(application.get("spec"))));
    }
}
