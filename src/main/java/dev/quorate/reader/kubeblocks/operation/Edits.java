package dev.quorate.reader.kubeblocks.operation;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Graft;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.Remarks;
import dev.quorate.model.Declared;
import dev.quorate.reader.kubeblocks.Api;
import dev.quorate.reader.kubeblocks.Component;
import java.util.Optional;

/** What an OpsRequest and a Rollout have in common. A grafted value restarts pods if its origin is classed so. */
final class Edits {
    private Edits() {}

    static Optional<Declared<ObjectId>> target(Field name) {
        if (!name.present()) {
            name.malformed("The request names no Cluster.", "Set spec.clusterName.");
        }
        String namespace = name.manifest().id().namespace();
        return name.text().map(cluster -> new Declared<>(Api.CLUSTER.named(namespace, cluster), name));
    }

    static void remarkUnknownName(Field name, String what, Manifest cluster, Remarks remarks) {
        remarks.unknown(
                name,
                "%s has no %s %s.".formatted(cluster.id(), what, name.quotation()),
                "Correct the name, or bring the Cluster's manifest up to date.");
    }

    static Manifest restart(Manifest cluster, Component component, Field cause) {
        String earlier =
                component.spec().get("annotations", Api.RESTART).scalar().orElse("");
        return cluster.with(component.pathTo("annotations", Api.RESTART), Graft.of(earlier + "+", cause));
    }

    /** A version that the Cluster leaves to the operator may be any, so naming one counts as a restart at least. */
    static Manifest select(Manifest original, Component component, String key, Field wanted) {
        if (!wanted.present()) {
            return original;
        }
        Manifest cluster = original.with(component.pathTo(key), Graft.of(wanted));
        return component.get(key).scalar().equals(wanted.scalar()) ? cluster : restart(cluster, component, wanted);
    }
}
