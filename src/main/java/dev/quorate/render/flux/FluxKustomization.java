package dev.quorate.render.flux;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.discover.StoredValues;
import dev.quorate.render.kustomize.KustomizationEdits;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.ObjectStep;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.SourceTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One of Flux's Kustomizations. */
record FluxKustomization(FluxReferences references) {
    private static final List<String> KUSTOMIZE_KEYS = List.of("namePrefix", "nameSuffix", "components");

    RenderTarget target() {
        Field spec = references.spec();
        Checkout checkout =
                references.checkout(spec.get("sourceRef"), spec.get("path").orEmpty());
        boolean owning = spec.get("deletionPolicy")
                .scalar()
                .filter(it -> !it.equals("MirrorPrune"))
                .map(it -> !it.equals("Orphan"))
                .orElse(spec.get("prune").is("true"));
        RenderSource source = checkout.unsupported(spec, spec.get("path").orEmpty())
                .map(RenderSource.class::cast)
                .orElseGet(() -> sourceAt(checkout, spec));
        return references.target(source, Optional.empty(), checkout.commit(), owning);
    }

    private RenderSource sourceAt(Checkout checkout, Field spec) {
        String folder = checkout.resolve(spec.get("path").orEmpty());
        SourceTree tree = checkout.tree();
        Map<String, Object> additions = KustomizationEdits.copied(spec, KUSTOMIZE_KEYS, tree, folder);
        Optional.of(FluxPatches.in(spec))
                .filter(it -> !it.isEmpty())
                .ifPresent(patches -> additions.put("patches", patches));
        spec.get("targetNamespace").text().ifPresent(namespace -> additions.put("namespace", namespace));
        spec.get("images")
                .asOptional()
                .ifPresent(images -> additions.put("images", images.mapItems(FluxKustomization::image)));
        List<ObjectStep> postBuild = substitution(spec.get("postBuild"));
        boolean plain = additions.isEmpty()
                && postBuild.isEmpty()
                && checkout.commit().isEmpty()
                && tree.kind(folder) == SourceTree.Kind.FOLDER
                && KustomizeSource.fileIn(tree, folder).isEmpty()
                && tree.list(folder).stream().noneMatch(ManifestParser::isKustomization);
        Set<String> ignored = SourceIgnore.below(
                folder,
                checkout,
                references
                        .specOf(spec.get("sourceRef"))
                        .map(it -> it.get("ignore").orEmpty())
                        .orElse(""));
        return plain
                ? new DirectorySource(
                        folder,
                        true,
                        "*.{yaml,yml}",
                        "",
                        ignored,
                        spec.get("prune").is("true"))
                : new KustomizeSource(folder, new KustomizationEdits(additions), ignored, postBuild);
    }

    /** Flux keeps the name, and the tag with the digest, that the kustomization has where it gives none. */
    private static Map<String, Object> image(Field image) {
        Map<String, Object> entry = LenientYaml.map(image);
        entry.putIfAbsent("newName", KustomizationEdits.KEEP);
        if (!entry.containsKey("newTag") && !entry.containsKey("digest")) {
            entry.put("newTag", KustomizationEdits.KEEP);
            entry.put("digest", KustomizationEdits.KEEP);
        }
        return entry;
    }

    /** With no variable at all, Flux leaves even defaults alone, unless it is told otherwise. */
    private List<ObjectStep> substitution(Field postBuild) {
        Map<String, String> variables = new HashMap<>();
        Set<String> hidden = new HashSet<>();
        boolean complete = true;
        for (Field reference : postBuild.get("substituteFrom").items()) {
            Optional<StoredValues> found = references.find(reference).map(StoredValues::of);
            complete &= found.isPresent();
            found.ifPresent(it -> {
                variables.putAll(it.plain());
                variables.keySet().removeAll(it.encrypted().keySet());
                hidden.addAll(it.encrypted().keySet());
            });
        }
        variables.putAll(postBuild.get("substitute").scalars());
        hidden.removeAll(variables.keySet());
        return variables.isEmpty()
                        && hidden.isEmpty()
                        && complete
                        && !postBuild.get("substituteStrategy").is("Always")
                ? List.of()
                : List.of(new FluxSubstitution(variables, hidden, complete));
    }
}
