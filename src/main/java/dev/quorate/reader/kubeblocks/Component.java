package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One component of a Cluster, or one shard of a sharding.
 *
 * @param name as an operation names it
 * @param path the steps from the Cluster's root to {@code spec}
 * @param variant the shard template that overrides {@code spec}
 */
record Component(
        Field cluster,
        String name,
        String part,
        List<Object> path,
        Field spec,
        Optional<Field> sharding,
        Optional<Field> variant) {

    /** Every component and kind of shard in a Cluster's {@code spec}. */
    static List<Component> listIn(Field cluster) {
        List<Component> components = new ArrayList<>();
        for (Field spec : cluster.get("componentSpecs").items()) {
            String name = spec.get("name").scalar().orElse("");
            List<Object> path = List.of("spec", "componentSpecs", components.size());
            components.add(
                    new Component(cluster, name, "component " + name, path, spec, Optional.empty(), Optional.empty()));
        }
        Field shardings = cluster.get("shardings").or(cluster.get("shardingSpecs"));
        List<Field> items = shardings.items();
        for (int index = 0; index < items.size(); index++) {
            Field sharding = items.get(index);
            String name = sharding.get("name").scalar().orElse("");
            List<Object> path = List.of("spec", shardings.key(), index, "template");
            Field spec = sharding.get("template");
            components.add(new Component(
                    cluster, name, "sharding " + name, path, spec, Optional.of(sharding), Optional.empty()));
            for (Field variant : sharding.get("shardTemplates").items()) {
                String part = "sharding %s, template %s"
                        .formatted(name, variant.get("name").scalar().orElse(""));
                components.add(
                        new Component(cluster, name, part, path, spec, Optional.of(sharding), Optional.of(variant)));
            }
        }
        return components;
    }

    Field get(String key) {
        return variant.map(it -> it.get(key)).filter(Field::present).orElseGet(() -> spec.get(key));
    }

    /** The component's own value, or else the Cluster's. */
    Field inherited(String key) {
        return get(key).or(cluster.get(key));
    }

    Field definitionName() {
        return variant.map(it -> it.get("compDef")).filter(Field::present).orElseGet(() -> spec.get("componentDef"));
    }

    Field clusterDefinitionName() {
        return cluster.get("clusterDef").or(cluster.get("clusterDefinitionRef"));
    }

    /** Whether any shard is made this way. Those that no shard template takes use the sharding's own. */
    boolean exists() {
        if (sharding.isEmpty()) {
            return true;
        }
        int taken = sharding.get().get("shardTemplates").items().stream()
                .mapToInt(Component::shards)
                .sum();
        return variant.map(Component::shards).orElseGet(() -> shards(sharding.get()) - taken) > 0;
    }

    private static int shards(Field owner) {
        return owner.get("shards").count(Short.MAX_VALUE).orElse(1);
    }

    /** What its pods' names start with. A shard's have a random part too, which no manifest shows. */
    String podPrefix() {
        return cluster.manifest().id().name() + "-" + name + "-";
    }

    List<Object> pathTo(Object... steps) {
        List<Object> longer = new ArrayList<>(path);
        longer.addAll(List.of(steps));
        return longer;
    }
}
