package dev.quorate.render.flux;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows the references of one of Flux's objects to its sources, ConfigMaps and Secrets. */
final class FluxReferences {
    private final DeployerContext context;
    private final Manifest object;
    private final List<Manifest> consulted = new ArrayList<>();
    private Optional<String> ambiguity = Optional.empty();

    FluxReferences(DeployerContext context, Manifest object) {
        this.context = context;
        this.object = object;
    }

    DeployerContext context() {
        return context;
    }

    Manifest object() {
        return object;
    }

    Field spec() {
        return object.read().get("spec");
    }

    Optional<Manifest> find(Field reference) {
        String kind = reference.get("kind").orEmpty();
        List<Manifest> nearest = context.find(
                kind,
                reference.name(),
                reference.get("namespace").text().orElse(object.id().namespace()),
                object);
        consulted.addAll(nearest);
        if (nearest.size() > 1 && kind.matches("ConfigMap|Secret")) {
            // Its objects may well render without another cluster's values.
            return Optional.empty();
        }
        if (nearest.size() > 1) {
            ambiguity = Optional.of("nothing tells which %s %s it means".formatted(kind, reference.name()));
        }
        return nearest.stream().findFirst();
    }

    Optional<Field> specOf(Field reference) {
        return find(reference).map(it -> it.read().get("spec"));
    }

    /** An artifact is taken to be made from this repository if it has the folder, as Flux's own guides have it pushed. */
    Checkout checkout(Field reference, String path) {
        if (!reference.get("kind").is("GitRepository")) {
            Checkout here = context.checkout("", path, "");
            return here.missing().isEmpty() && !path.matches("[./]*")
                    ? here
                    : new Checkout(
                            context.tree(),
                            here.top(),
                            Optional.empty(),
                            Optional.of(new Omission(
                                    Omission.Kind.SOURCE,
                                    reference.name(),
                                    "its source is no GitRepository",
                                    "Run Quorate where that artifact is made, and waive this.")));
        }
        Optional<Field> repository = specOf(reference);
        String revision = repository
                .map(it -> it.get("ref"))
                .flatMap(ref -> ref.get("commit")
                        .or(ref.get("name"))
                        .or(ref.get("semver"))
                        .scalar()
                        .or(() -> ref.get("tag").scalar().map("refs/tags/"::concat)))
                .orElse("");
        return context.checkout(repository.map(it -> it.get("url").orEmpty()).orElse(""), path, revision);
    }

    /** Call it last, since it holds all that was looked up. */
    RenderTarget target(RenderSource source, Optional<String> namespace, Optional<String> commit, boolean owning) {
        RenderSource known = ambiguity
                .<RenderSource>map(clause -> UnsupportedSource.of(
                        object.id().name(), spec(), clause, "Lint one cluster's folders at a time."))
                .orElse(source);
        return context.target(
                object,
                "",
                known,
                namespace,
                commit,
                owning,
                // Helm uninstalls a release whose records move.
                spec().get("kubeConfig", "secretRef", "name").orEmpty()
                        + spec().get("storageNamespace")
                                .text()
                                .filter(it -> !it.equals(object.id().namespace()))
                                .map(" "::concat)
                                .orElse(""),
                consulted);
    }
}
