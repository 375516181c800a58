package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Before 1.0, a Cluster may list no components, and size the first of its ClusterDefinition from its own fields. */
public final class ClusterShorthand {
    private ClusterShorthand() {}

    static boolean usedBy(Manifest cluster) {
        Field spec = cluster.read().get("spec");
        return KubeBlocksApi.isAlpha(cluster)
                && spec.get("componentSpecs").items().isEmpty()
                && spec.get("shardingSpecs").items().isEmpty()
                && spec.get("clusterDefinitionRef").present()
                && (spec.get("replicas").present()
                        || spec.get("resources").present()
                        || spec.get("storage").present());
    }

    /** The Cluster with that component spelt out. */
    public static Manifest expand(Manifest cluster, ObjectLookup lookup) {
        if (!usedBy(cluster)) {
            return cluster;
        }
        Field spec = cluster.read().get("spec");
        String definition = spec.get("clusterDefinitionRef").orEmpty();
        String name = lookup.find(KubeBlocksApi.CLUSTER_DEFINITION.named("", definition), cluster).copies().stream()
                .flatMap(found -> found.read().get("spec", "componentDefs").items().stream())
                .flatMap(first -> first.get("name").scalar().stream())
                .findFirst()
                .orElse(definition);
        Map<String, Object> limits = new HashMap<>();
        spec.get("resources").entries().stream()
                .filter(ClusterShorthand::isSet)
                .forEach(amount -> limits.put(amount.key(), GraftedValue.of(amount)));
        Map<String, Object> component = new HashMap<>(Map.of("name", name, "componentDefRef", name));
        component.put("replicas", GraftedValue.of(spec.get("replicas")));
        component.put("resources", GraftedValue.of(Map.of("limits", limits), spec.get("resources")));
        Field size = spec.get("storage", "size");
        if (isSet(size)) {
            Object claim = Map.of("resources", Map.of("requests", Map.of("storage", GraftedValue.of(size))));
            component.put("volumeClaimTemplates", List.of(Map.of("name", "data", "spec", claim)));
        }
        return cluster.with(List.of("spec", "componentSpecs", 0), GraftedValue.of(component, spec));
    }

    /** Here a zero means unset. */
    private static boolean isSet(Field amount) {
        return amount.present() && !amount.scalar().flatMap(Quantity::parse).equals(Optional.of(Quantity.ZERO));
    }
}
