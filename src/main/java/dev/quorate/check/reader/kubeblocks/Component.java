package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One component of a Cluster, or one shard of a sharding.
 *
 * @param cluster the Cluster's {@code spec}
 * @param name as an operation names it
 * @param path the steps from the Cluster's root to {@code spec}
 * @param variant the shard template that overrides {@code spec}
 */
public record Component(
        Field cluster,
        String name,
        String part,
        List<Object> path,
        Field spec,
        Optional<Field> sharding,
        Optional<Field> variant) {

    /** Every component and kind of shard in a Cluster's {@code spec}. */
    public static List<Component> listIn(Field cluster) {
        List<Component> components = new ArrayList<>();
        for (Field spec : cluster.get("componentSpecs").items()) {
            String name = spec.name();
            List<Object> path = List.of("spec", "componentSpecs", components.size());
            components.add(
                    new Component(cluster, name, "component " + name, path, spec, Optional.empty(), Optional.empty()));
        }
        Field shardings = cluster.get("shardings").or(cluster.get("shardingSpecs"));
        List<Field> items = shardings.items();
        for (int index = 0; index < items.size(); index++) {
            Field sharding = items.get(index);
            String name = sharding.name();
            List<Object> path = List.of("spec", shardings.key(), index, "template");
            Field spec = sharding.get("template");
            components.add(new Component(
                    cluster, name, "sharding " + name, path, spec, Optional.of(sharding), Optional.empty()));
            for (Field variant : sharding.get("shardTemplates").items()) {
                String part = "sharding %s, template %s".formatted(name, variant.name());
                components.add(
                        new Component(cluster, name, part, path, spec, Optional.of(sharding), Optional.of(variant)));
            }
        }
        return components;
    }

    public Field get(String key) {
        return (variant.isPresent() && overrides(variant.get(), key) ? variant.get() : spec).get(key);
    }

    /** The CRD gives a shard template one replica, and one that names a definition leaves the version to that. */
    private static boolean overrides(Field variant, String key) {
        return variant.get(key).present()
                || key.equals("replicas")
                || (key.equals("serviceVersion") && variant.get("compDef").present());
    }

    /** The component's own value, or else the Cluster's. */
    Field inherited(String key) {
        return get(key).or(cluster.get(key));
    }

    Field definitionName() {
        return variant.map(it -> it.get("compDef")).filter(Field::present).orElse(spec.get("componentDef"));
    }

    Field clusterDefinitionName() {
        return cluster.get("clusterDef").or(cluster.get("clusterDefinitionRef"));
    }

    Optional<Field> shardingDefinitionName() {
        return variant.map(it -> it.get("shardingDef"))
                .filter(Field::present)
                .or(() -> sharding.map(it -> it.get("shardingDef")));
    }

    /** The Cluster as a whole. */
    Manifest manifest() {
        return cluster.manifest();
    }

    String clusterName() {
        return manifest().id().name();
    }

    /** What its pods' names start with. A shard's have a random part too, which no manifest shows. */
    public String podPrefix() {
        return clusterName() + "-" + (name.isEmpty() ? "" : name + "-");
    }

    public List<Object> pathTo(Object... steps) {
        return Nodes.below(path, steps);
    }

    /** Likewise from its sharding. */
    public List<Object> pathInSharding(Object... steps) {
        return Nodes.below(path.subList(0, path.size() - 1), steps);
    }
}
