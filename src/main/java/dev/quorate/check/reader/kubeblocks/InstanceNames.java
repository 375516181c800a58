package dev.quorate.check.reader.kubeblocks;

import com.google.common.collect.ContiguousSet;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Membership;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Names a component's pods as KubeBlocks does. Scaling is the difference between two sets of these names. */
public final class InstanceNames {
    private static final Set<Integer> EVERY_ORDINAL = ContiguousSet.closed(0, Integer.MAX_VALUE);
    /**
     * One pod.
     *
     * @param template its index among the instance templates, or their number for the component's own
     */
    public record Pod(String name, int ordinal, int template) {}

    private final Component component;
    private final List<Field> templates;
    private final Set<String> offline;
    private final boolean flat;
    private final List<Pod> pods = new ArrayList<>();

    private InstanceNames(Component component) {
        this.component = component;
        this.templates = templatesOf(component);
        this.offline = new HashSet<>(component.get("offlineInstances").texts());
        this.flat = component.get("flatInstanceOrdinal").isTrue();
    }

    /** In 0.8 the same field lists pod names, which are no templates. */
    public static List<Field> templatesOf(Component component) {
        List<Field> items = component.get("instances").items();
        return items.isEmpty()
                ? items
                : items.stream().filter(template -> template.scalar().isEmpty()).toList();
    }

    /** Nothing if the counts cannot be read or do not add up. */
    public static Optional<List<Pod>> of(Component component) {
        return new InstanceNames(component).name();
    }

    /** The fields beside the size that choose among pods. */
    static List<Field> selection(Component component) {
        return List.of(
                component.get("offlineInstances"),
                component.get("flatInstanceOrdinal"),
                component.get("instances"),
                component.get("ordinals"));
    }

    /** Whether the pods really have these names. A shard's are random, and flat ordinals depend on their history. */
    static boolean areNamed(Component component) {
        return component.sharding().isEmpty()
                && !(component.get("flatInstanceOrdinal").is("true")
                        && templatesOf(component).stream()
                                .anyMatch(it -> !it.get("replicas").is("0")
                                        && ordinals(it.get("ordinals")).isEmpty()));
    }

    private Optional<List<Pod>> name() {
        Field replicas = component.get("replicas");
        OptionalInt total = Membership.sizeIn(replicas);
        if (total.isEmpty()) {
            return Optional.empty();
        }
        Set<Integer> reserved = new HashSet<>();
        for (int index = 0; index < templates.size(); index++) {
            Field template = templates.get(index);
            OptionalInt count = Membership.sizeIn(template.get("replicas"));
            if (count.orElse(0) + pods.size() > total.getAsInt()) {
                replicas.malformed(
                        "The instance templates ask for more members than the %d that replicas allows."
                                .formatted(total.getAsInt()),
                        "Count the templates' members in replicas.");
                return Optional.empty();
            }
            NavigableSet<Integer> ordinals = ordinals(template.get("ordinals"));
            reserved.addAll(ordinals);
            // Which flat ordinals a template got depends on its history, but how many of its pods stay does not.
            String name = template.name();
            String infix = !flat ? name + "-" : ordinals.isEmpty() ? "(" + name + ")-" : "";
            if (count.isEmpty() || !add(template.get("ordinals"), infix, count.getAsInt(), ordinals, Set.of(), index)) {
                return Optional.empty();
            }
        }
        Field own = component.get("ordinals");
        return add(own, "", total.getAsInt() - pods.size(), ordinals(own), flat ? reserved : Set.of(), templates.size())
                ? Optional.of(pods)
                : Optional.empty();
    }

    private boolean add(
            Field field, String infix, int count, NavigableSet<Integer> ordinals, Set<Integer> taken, int template) {
        String prefix = component.podPrefix() + infix;
        Iterator<Integer> candidates = (ordinals.isEmpty() ? EVERY_ORDINAL : ordinals).iterator();
        List<Pod> named = new ArrayList<>();
        while (named.size() < count && candidates.hasNext()) {
            int ordinal = candidates.next();
            Pod pod = new Pod(prefix + ordinal, ordinal, template);
            if (!taken.contains(ordinal) && !offline.contains(pod.name)) {
                named.add(pod);
            }
        }
        pods.addAll(named);
        if (named.size() < count) {
            field.malformed(
                    "These ordinals leave room for %d of %d members.".formatted(named.size(), count),
                    "List at least as many ordinals as replicas, not counting those that are offline.");
        }
        return named.size() == count;
    }

    private static NavigableSet<Integer> ordinals(Field field) {
        NavigableSet<Integer> ordinals = new TreeSet<>();
        if (!field.present()) {
            return ordinals;
        }
        field.get("discrete")
                .items()
                .forEach(item -> item.count(Integer.MAX_VALUE).ifPresent(ordinals::add));
        for (Field range : field.get("ranges").items()) {
            IntStream.rangeClosed(
                            range.get("start").countOr(0), range.get("end").countOr(0))
                    .limit(Math.max(0, 2 * Membership.MOST_MEMBERS - ordinals.size()))
                    .forEach(ordinals::add);
        }
        return ordinals;
    }
}
