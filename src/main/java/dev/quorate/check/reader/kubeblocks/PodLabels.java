package dev.quorate.check.reader.kubeblocks;

import dev.quorate.check.reader.pod.BudgetFinder;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.LabelSelector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The labels that KubeBlocks gives a component's pods, and the PodDisruptionBudget that selects them. */
final class PodLabels {
    private PodLabels() {}

    /** Those that tell its pods from all others. The shards of a sharding share theirs. */
    static Map<String, String> identifying(Component component) {
        String key = component.sharding().isPresent() ? "sharding-name" : "component-name";
        return Map.of(
                "app.kubernetes.io/instance", component.clusterName(), "apps.kubeblocks.io/" + key, component.name());
    }

    /** The tightest one, if there are several. */
    static Optional<EvictionBudget> budget(Component component, ComponentDefinition definition, ObjectLookup lookup) {
        Map<String, String> labels = new HashMap<>();
        definition.field("labels").ifPresent(it -> labels.putAll(it.scalars()));
        labels.putAll(all(component));
        return BudgetFinder.tightest(
                labels, component.manifest(), lookup, spec -> pods(component) + others(component, spec, lookup));
    }

    /** A budget over a whole Cluster counts the pods of its other components too, which a live cluster shows itself. */
    private static int others(Component component, Field budget, ObjectLookup lookup) {
        if (budget.get("maxUnavailable").count(Integer.MAX_VALUE).isPresent()) {
            return 0;
        }
        LabelSelector selector = new LabelSelector(budget.get("selector"));
        List<Component> siblings = Component.listIn(component.cluster()).stream()
                .filter(other -> !other.part().equals(component.part()) && selector.selects(all(other)))
                .toList();
        Map<Boolean, Integer> byLikeLabels = siblings.stream()
                .collect(Collectors.partitioningBy(
                        other -> identifying(other).equals(identifying(component)),
                        Collectors.summingInt(PodLabels::pods)));
        int live = lookup.otherPods(selector, identifying(component), component.manifest());
        return byLikeLabels.getOrDefault(true, 0) + Math.max(byLikeLabels.getOrDefault(false, 0), live);
    }

    private static Map<String, String> all(Component component) {
        Map<String, String> labels = new HashMap<>(component.get("labels").scalars());
        labels.putAll(identifying(component));
        labels.put("app.kubernetes.io/managed-by", "kubeblocks");
        labels.put("workloads.kubeblocks.io/managed-by", "InstanceSet");
        if (component.sharding().isEmpty()) {
            labels.put("workloads.kubeblocks.io/instance", component.clusterName() + "-" + component.name());
        }
        component.definitionName().scalar().ifPresent(name -> labels.put("app.kubernetes.io/component", name));
        return labels;
    }

    private static int pods(Component component) {
        return Shardings.copiesOf(component)
                * Membership.sizeIn(component.get("replicas")).orElse(0);
    }
}
