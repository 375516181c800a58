package dev.quorate.check.reader.kubeblocks.operation;

import dev.quorate.check.reader.kubeblocks.Component;
import dev.quorate.check.reader.kubeblocks.InstanceNames;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.FieldErrorListener;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One entry of a HorizontalScaling request, worked out against the component it names. */
final class HorizontalScaling {
    private static final String COMPONENTS_OWN = "";

    private final Component component;
    private final Field entry;
    private final Field in;
    private final Field out;

    /** How many members one direction moves, in all and for each instance template. */
    private record Step(int total, Map<String, Integer> byTemplate) {}

    HorizontalScaling(Component component, Field entry) {
        this.component = component;
        this.entry = entry;
        this.in = entry.get("scaleIn");
        this.out = entry.get("scaleOut");
    }

    static void validate(Field entry) {
        count(entry.get("replicas"));
        count(entry.get("shards"));
        for (Field direction : List.of(entry.get("scaleIn"), entry.get("scaleOut"))) {
            Field absolute = direction.get("replicas");
            if (absolute.present()) {
                absolute.malformed(
                        direction.key() + " has no field replicas, so it would be dropped.",
                        "Give the difference as replicaChanges.");
            }
            count(direction.get("replicaChanges"));
            direction.get("instances").items().forEach(template -> count(template.get("replicaChanges")));
            direction.get("newInstances").items().forEach(template -> count(template.get("replicas")));
            direction.get("onlineInstancesToOffline").texts();
            direction.get("offlineInstancesToOnline").texts();
        }
    }

    Manifest applyTo(Manifest original, FieldErrorListener errors) {
        if (entry.get("shards").present()) {
            return component.sharding().isPresent()
                    ? original.with(component.pathInSharding("shards"), GraftedValue.of(entry.get("shards")))
                    : original;
        }
        if (out.get("fromBackup").present()) {
            errors.unknown(
                    out.get("fromBackup"),
                    "The new members start from a backup, and Quorate cannot tell which ensemble they will take themselves for.",
                    "Let them start empty, and copy the data from their peers.");
        }
        if (entry.get("replicas").present()) {
            return original.with(component.pathTo("replicas"), GraftedValue.of(entry.get("replicas")));
        }
        Optional<List<InstanceNames.Pod>> pods = InstanceNames.of(component);
        if (pods.isEmpty() || !(in.present() || out.present())) {
            return original;
        }
        Set<String> offline =
                new LinkedHashSet<>(component.get("offlineInstances").texts());
        List<String> leaving = in.get("onlineInstancesToOffline").texts().stream()
                .filter(name -> pods.get().stream().anyMatch(pod -> pod.name().equals(name)))
                .distinct()
                .toList();
        List<String> returning = out.get("offlineInstancesToOnline").texts().stream()
                .filter(offline::contains)
                .distinct()
                .toList();
        if (leaving.size()
                < Set.copyOf(in.get("onlineInstancesToOffline").texts()).size()) {
            errors.unknown(
                    in.get("onlineInstancesToOffline"),
                    "Not every pod named here is one that the manifest of %s gives.".formatted(original.id()),
                    "Correct the names, or bring the Cluster's manifest up to date.");
        }
        Step less = step(in, leaving);
        Step more = step(out, returning);
        int current = pods.get().size();
        int size = current + more.total - less.total;
        if (size < 0) {
            errors.unknown(
                    cause(),
                    "This removes %d members, and the manifest of %s gives %s only %d."
                            .formatted(less.total, original.id(), component.part(), current),
                    "Correct the number, or bring the Cluster's manifest up to date.");
            return original;
        }
        offline.addAll(leaving);
        returning.forEach(offline::remove);
        Manifest cluster = original.with(component.pathTo("replicas"), GraftedValue.of(size, cause()));
        if (!leaving.isEmpty() || !returning.isEmpty()) {
            Field names = in.get("onlineInstancesToOffline").or(out.get("offlineInstancesToOnline"));
            cluster = cluster.with(
                    component.pathTo("offlineInstances"), GraftedValue.of(new ArrayList<>(offline), names));
        }
        return withTemplates(cluster, less, more);
    }

    private Manifest withTemplates(Manifest original, Step less, Step more) {
        Manifest cluster = original;
        List<Field> templates = component.get("instances").items();
        for (int index = 0; index < templates.size(); index++) {
            String name = templates.get(index).get("name").scalar().orElse(COMPONENTS_OWN);
            int change = more.byTemplate.getOrDefault(name, 0) - less.byTemplate.getOrDefault(name, 0);
            if (change != 0 && !name.equals(COMPONENTS_OWN)) {
                int size =
                        Membership.sizeIn(templates.get(index).get("replicas")).orElse(0) + change;
                cluster = cluster.with(
                        component.pathTo("instances", index, "replicas"), GraftedValue.of(Math.max(0, size), cause()));
            }
        }
        for (Field added : out.get("newInstances").items()) {
            cluster = cluster.with(component.pathTo("instances", Integer.MAX_VALUE), GraftedValue.of(added));
        }
        return cluster;
    }

    /** An explicit count is the whole step. A named pod counts only if its template has no count of its own. */
    private Step step(Field direction, List<String> named) {
        Map<String, Integer> counted = new HashMap<>();
        for (Field template : direction.get("instances").items()) {
            counted.put(
                    template.get("name").scalar().orElse(COMPONENTS_OWN),
                    count(template.get("replicaChanges")).orElse(0));
        }
        Map<String, Integer> byTemplate = new HashMap<>(counted);
        named.stream()
                .map(this::templateOf)
                .filter(template -> !counted.containsKey(template))
                .forEach(template -> byTemplate.merge(template, 1, Integer::sum));
        int sum = byTemplate.values().stream().mapToInt(Integer::intValue).sum()
                + direction.get("newInstances").items().stream()
                        .mapToInt(template ->
                                Membership.sizeIn(template.get("replicas")).orElse(0))
                        .sum();
        return new Step(count(direction.get("replicaChanges")).orElse(sum), byTemplate);
    }

    private String templateOf(String pod) {
        int start = component.podPrefix().length();
        return pod.lastIndexOf('-') > start ? pod.substring(start, pod.lastIndexOf('-')) : COMPONENTS_OWN;
    }

    private Field cause() {
        Field direction = in.or(out);
        return direction.get("replicaChanges").present() ? direction.get("replicaChanges") : direction;
    }

    /** Only a request that is one plain number can be corrected by another. */
    Resizer resizer() {
        if (!InstanceNames.templatesOf(component).isEmpty()) {
            return Resizer.NONE;
        }
        if (entry.get("replicas").present()) {
            return Resizer.setting(entry.get("replicas"));
        }
        Field changes = in.get("replicaChanges");
        int current = Membership.sizeIn(component.get("replicas")).orElse(0);
        boolean plain = changes.present() && in.entries().size() == 1 && !out.present();
        return size -> plain && size <= current ? Optional.of(new Edit.Set(changes, current - size)) : Optional.empty();
    }

    private static OptionalInt count(Field field) {
        return field.count(Membership.MOST_MEMBERS);
    }
}
