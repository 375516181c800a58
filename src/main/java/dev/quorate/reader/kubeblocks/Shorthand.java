package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Graft;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Before 1.0, a Cluster may list no components, and size the first of its ClusterDefinition from its own fields. */
public final class Shorthand {
    private Shorthand() {}

    static boolean usedBy(Manifest cluster) {
        Field spec = cluster.read().get("spec");
        return Api.isAlpha(cluster)
                && spec.get("componentSpecs").items().isEmpty()
                && spec.get("shardingSpecs").items().isEmpty()
                && spec.get("clusterDefinitionRef").present()
                && (spec.get("replicas").present()
                        || spec.get("resources").present()
                        || spec.get("storage").present());
    }

    /** The Cluster with that component spelt out. */
    public static Manifest expand(Manifest cluster, Context context) {
        if (!usedBy(cluster)) {
            return cluster;
        }
        Field spec = cluster.read().get("spec");
        String definition = spec.get("clusterDefinitionRef").scalar().orElse("");
        String name = context.find(Api.CLUSTER_DEFINITION.named("", definition), cluster).stream()
                .flatMap(found -> found.read().get("spec", "componentDefs").items().stream())
                .flatMap(first -> first.get("name").scalar().stream())
                .findFirst()
                .orElse(definition);
        Map<String, Object> limits = new HashMap<>();
        spec.get("resources").entries().stream()
                .filter(Shorthand::isSet)
                .forEach(amount -> limits.put(amount.key(), Graft.of(amount)));
        Map<String, Object> component = new HashMap<>(Map.of(
                "name",
                name,
                "componentDefRef",
                name,
                "replicas",
                Graft.of(spec.get("replicas")),
                "resources",
                Graft.of(Map.of("limits", limits), spec.get("resources"))));
        Field size = spec.get("storage", "size");
        if (isSet(size)) {
            Object claim = Map.of("resources", Map.of("requests", Map.of("storage", Graft.of(size))));
            component.put("volumeClaimTemplates", List.of(Map.of("name", "data", "spec", claim)));
        }
        return cluster.with(List.of("spec", "componentSpecs", 0), Graft.of(component, spec));
    }

    /** Here a zero means unset. */
    private static boolean isSet(Field amount) {
        return amount.present()
                && amount.scalar()
                        .flatMap(Quantity::parse)
                        .filter(Quantity::isZero)
                        .isEmpty();
    }
}
