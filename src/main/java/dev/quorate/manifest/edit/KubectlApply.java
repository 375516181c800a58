package dev.quorate.manifest.edit;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what a live object becomes when a manifest is applied to it. The manifest's values keep their positions. */
public final class KubectlApply {
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
    private static final Set<String> APPLIERS =
            Set.of("argocd-controller", "kubectl", "kustomize-controller", "helm-controller", "helm");
    /** The first that an item has tells it from its neighbours. */
    private static final List<List<Object>> ITEM_KEYS = List.of(
            List.of("mountPath"),
            List.of("containerPort"),
            List.of("name"),
            List.of("metadata", "name"),
            List.of("topologyKey"));
    /** Of built-in kinds. Every other list is replaced whole. */
    private static final Set<String> MERGED_LISTS = Set.of(
            "containers",
            "initContainers",
            "volumes",
            "volumeMounts",
            "env",
            "ports",
            "imagePullSecrets",
            "topologySpreadConstraints");

    private final boolean builtIn;
    private final boolean managersKnown;

    /**
     * Who wrote one place of the live object.
     *
     * @param last what the last client-side apply gave it
     * @param ours the field sets of those who apply it, and {@code theirs} of everyone else
     */
    private record History(@Nullable Node last, List<Node> ours, List<Node> theirs) {
        History below(String key) {
            return new History(
                    Nodes.child(last, key),
                    children(ours, ("f:" + key)::equals),
                    children(theirs, ("f:" + key)::equals));
        }

        History of(Node item) {
            Predicate<String> names = key -> key.startsWith("k:")
                    && DocumentSplitter.of(SourceText.of("", key.substring(2))).parsed().stream()
                            .anyMatch(it -> isSameItem(it.root(), item));
            return new History(counterpart(item, last), children(ours, names), children(theirs, names));
        }

        boolean wasApplied() {
            return last != null || !ours.isEmpty();
        }

        private static List<Node> children(List<Node> sets, Predicate<String> wanted) {
            return sets.stream()
                    .flatMap(set -> set instanceof Mapping mapping ? mapping.entries().stream() : Stream.empty())
                    .filter(entry -> wanted.test(entry.key()))
                    .map(Mapping.Entry::value)
                    .toList();
        }
    }

    private KubectlApply(boolean builtIn, boolean managersKnown) {
        this.builtIn = builtIn;
        this.managersKnown = managersKnown;
    }

    /** Whether the object shows which of its fields were applied, and so which of them a manifest can take away. */
    public static boolean showsWhatWasApplied(Manifest live) {
        return live.annotation(LAST_APPLIED).isPresent()
                || live.metadata("managedFields").present();
    }

    /** Defaults, the status and what others have added stay. What was applied before and is now left out goes. */
    public static Manifest to(Manifest live, Manifest manifest) {
        Node last =
                live.annotation(LAST_APPLIED).flatMap(DocumentSplitter::firstIn).orElse(null);
        List<Node> ours = new ArrayList<>();
        List<Node> theirs = new ArrayList<>();
        for (Field entry : live.metadata("managedFields").items()) {
            String manager = entry.get("manager").orEmpty();
            boolean applies = APPLIERS.contains(manager)
                    && !entry.get("subresource").present()
                    && (entry.get("operation").is("Apply") || manager.startsWith("helm"));
            // A client-side apply also owns the defaults, so its annotation speaks for it.
            if (!entry.get("fieldsV1", "f:metadata", "f:annotations", "f:" + LAST_APPLIED)
                            .present()
                    || applies) {
                Optional.ofNullable(entry.get("fieldsV1").node()).ifPresent((applies ? ours : theirs)::add);
            }
        }
        KubectlApply apply = new KubectlApply(
                !manifest.id().group().contains("."),
                live.metadata("managedFields").present());
        return manifest.withRoot(apply.merge(
                Objects.requireNonNull(manifest.read().node()),
                live.read().node(),
                new History(last, ours, theirs),
                ""));
    }

    private Node merge(Node wanted, @Nullable Node live, History history, String key) {
        if (live == null) {
            return wanted;
        }
        if (wanted.resolved() instanceof Mapping mapping && live.resolved() instanceof Mapping old) {
            return merge(mapping, old, history);
        }
        if (wanted.resolved() instanceof Sequence list
                && live.resolved() instanceof Sequence old
                && list.items().stream().allMatch(it -> keyOf(it).isPresent())) {
            return merge(list, old, history, builtIn && MERGED_LISTS.contains(key));
        }
        // Applied just so before, and edited by nobody since: a webhook changed it, and will again. A size is never
        // presumed on.
        boolean mutated = managersKnown
                && history.theirs.isEmpty()
                && Nodes.same(wanted, history.last)
                && !key.equals("replicas");
        return mutated && !Nodes.same(wanted, live) ? unplaced(live) : wanted;
    }

    private Node merge(Mapping wanted, Mapping live, History history) {
        Mapping.Builder merged = new Mapping.Builder();
        wanted.entries().stream()
                .filter(entry -> !entry.key().equals("status") || live.get("status") == null)
                .forEach(entry -> merged.put(new Mapping.Entry(
                        entry.key(),
                        entry.keyStart(),
                        merge(entry.value(), live.get(entry.key()), history.below(entry.key()), entry.key()))));
        for (Mapping.Entry entry : live.entries()) {
            String key = entry.key();
            if ((wanted.get(key) != null && !key.equals("status")) || key.equals("managedFields")) {
                continue;
            }
            if (Set.of("metadata", "annotations", "labels").contains(key)) {
                merged.put(new Mapping.Entry(
                        key, Nodes.NOWHERE, merge(Nodes.nodeOf(Map.of()), entry.value(), history.below(key), key)));
            } else if (key.equals("status")
                    || key.equals("namespace")
                    || !history.below(key).wasApplied()) {
                merged.put(new Mapping.Entry(key, Nodes.NOWHERE, unplaced(entry.value())));
            }
        }
        return merged.build(wanted.flow(), wanted.start(), wanted.end());
    }

    private Node merge(Sequence wanted, Sequence live, History history, boolean keepsOthers) {
        List<Node> items = new ArrayList<>();
        wanted.items().forEach(item -> items.add(merge(item, counterpart(item, live), history.of(item), "")));
        for (int i = 0; keepsOthers && i < live.items().size(); i++) {
            Node item = live.items().get(i);
            if (counterpart(item, wanted) == null && !history.of(item).wasApplied()) {
                items.add(Math.min(i, items.size()), unplaced(item));
            }
        }
        return new Sequence(List.copyOf(items), wanted.flow(), wanted.start(), wanted.end());
    }

    private static @Nullable Node counterpart(Node item, @Nullable Node list) {
        return list != null && list.resolved() instanceof Sequence sequence
                ? sequence.items().stream()
                        .filter(it -> isSameItem(it, item))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private static boolean isSameItem(Node one, Node other) {
        return keyOf(one).isPresent() && keyOf(one).equals(keyOf(other));
    }

    private static Optional<String> keyOf(Node item) {
        return ITEM_KEYS.stream()
                .map(path -> Nodes.at(item, path))
                .filter(Objects::nonNull)
                .map(it -> String.valueOf(Nodes.plain(it)))
                .findFirst();
    }

    /** Its offsets are those of another text. */
    private static Node unplaced(Node live) {
        return Nodes.nodeOf(Nodes.plain(live));
    }
}
