package dev.quorate.check.reader.kubeblocks.operation;

import dev.quorate.check.reader.kubeblocks.Component;
import dev.quorate.check.reader.kubeblocks.KubeBlocksApi;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.FieldErrorListener;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an OpsRequest and a Rollout have in common. A grafted value restarts pods if its origin is classed so. */
final class KubeBlocksClusterEdits {
    /** An item in the Cluster, and the request's entry for it. */
    private record NamedItem(List<Object> path, Field entry) {}

    private KubeBlocksClusterEdits() {}

    static Optional<Declared<ObjectId>> target(Field name) {
        if (!name.present()) {
            name.malformed("The request names no Cluster.", "Set spec.clusterName.");
        }
        String namespace = name.manifest().id().namespace();
        return name.text().map(cluster -> new Declared<>(KubeBlocksApi.CLUSTER.named(namespace, cluster), name));
    }

    static void reportUnknownName(Field name, String what, Manifest cluster, FieldErrorListener errors) {
        errors.unknown(
                name,
                "%s has no %s %s.".formatted(cluster.id(), what, name.quotation()),
                "Correct the name, or bring the Cluster's manifest up to date.");
    }

    static Manifest restart(Manifest cluster, Component component, Field cause) {
        String earlier =
                component.spec().get("annotations", KubeBlocksApi.RESTART).orEmpty();
        return cluster.with(
                component.pathTo("annotations", KubeBlocksApi.RESTART), GraftedValue.of(earlier + "+", cause));
    }

    /** A version that the Cluster leaves to the operator may be any, so naming one counts as a restart at least. */
    static Manifest select(Manifest original, Component component, String key, Field wanted) {
        if (!wanted.present()) {
            return original;
        }
        Manifest cluster = original.with(component.pathTo(key), GraftedValue.of(wanted));
        return component.get(key).scalar().equals(wanted.scalar()) ? cluster : restart(cluster, component, wanted);
    }

    /** The whole block is replaced, so requests alone delete the limits. */
    static Manifest resize(Manifest original, Component component, Field entry) {
        Manifest cluster = original;
        if (!entry.get("requests").entries().isEmpty()
                || !entry.get("limits").entries().isEmpty()) {
            cluster = cluster.with(component.pathTo("resources"), resourcesIn(entry));
        }
        if (entry.get("classDefRef").present()) {
            cluster = cluster.with(component.pathTo("classDefRef"), GraftedValue.of(entry.get("classDefRef")));
        }
        for (NamedItem template : namedIn(entry, "instances", original, component.pathTo())) {
            cluster = cluster.with(Nodes.below(template.path, "resources"), resourcesIn(template.entry));
        }
        return cluster;
    }

    private static GraftedValue resourcesIn(Field entry) {
        GraftedValue requests = GraftedValue.of(entry.get("requests"));
        GraftedValue limits = GraftedValue.of(entry.get("limits"));
        return GraftedValue.of(Map.of("requests", requests, "limits", limits), entry);
    }

    /** In 0.9 it can also name the claims of instance templates. */
    static Manifest expand(Manifest original, Component component, Field entry) {
        Manifest cluster = expand(original, component.pathTo(), entry);
        for (NamedItem template : namedIn(entry, "instances", original, component.pathTo())) {
            cluster = expand(cluster, template.path, template.entry);
        }
        return cluster;
    }

    private static Manifest expand(Manifest original, List<Object> owner, Field entry) {
        Manifest cluster = original;
        for (NamedItem claim : namedIn(entry, "volumeClaimTemplates", original, owner)) {
            List<Object> size = Nodes.below(claim.path, "spec", "resources", "requests", "storage");
            cluster = cluster.with(size, GraftedValue.of(claim.entry.get("storage")));
        }
        return cluster;
    }

    /** The items of the owner's list that the request's list of the same key names. */
    private static List<NamedItem> namedIn(Field request, String list, Manifest cluster, List<Object> owner) {
        List<NamedItem> named = new ArrayList<>();
        List<Field> items = cluster.read().follow(owner).get(list).items();
        for (int index = 0; index < items.size(); index++) {
            List<Object> path = Nodes.below(owner, list, index);
            items.get(index)
                    .get("name")
                    .scalar()
                    .flatMap(request.get(list)::named)
                    .ifPresent(entry -> named.add(new NamedItem(path, entry)));
        }
        return named;
    }

    static Manifest upgrade(Manifest original, Component component, Field entry) {
        Manifest cluster = select(original, component, "serviceVersion", entry.get("serviceVersion"));
        return select(cluster, component, "componentDef", entry.get("componentDefinitionName"));
    }
}
