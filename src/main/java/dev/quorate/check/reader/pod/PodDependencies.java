package dev.quorate.check.reader.pod;

import dev.quorate.check.reader.argocd.SyncOptions;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SecretOutline;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.KubectlApply;
import dev.quorate.model.pod.NodeRequirement;
import dev.quorate.model.pod.PodDependency;
import dev.quorate.model.pod.PodDependency.Presence;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the ConfigMaps, keys, Secrets, account, classes and node that a pod needs to start, and whether they are there. */
public final class PodDependencies {
    private static final List<String> DATA = List.of("data", "binaryData");

    private final ObjectLookup context;
    private final Manifest asker;
    private final List<PodDependency> found = new ArrayList<>();

    private PodDependencies(ObjectLookup context, Manifest asker) {
        this.context = context;
        this.asker = asker;
    }

    /** The kinds that it looks up, and these. */
    public static Set<GroupKind> kindsWith(GroupKind... others) {
        return Stream.concat(
                        Stream.of(
                                GroupKind.CONFIG_MAP,
                                GroupKind.SECRET,
                                GroupKind.SERVICE_ACCOUNT,
                                GroupKind.PRIORITY_CLASS,
                                GroupKind.RUNTIME_CLASS),
                        Stream.of(others))
                .collect(Collectors.toUnmodifiableSet());
    }

    public static List<PodDependency> of(Field pod, ObjectLookup context) {
        PodDependencies dependencies = new PodDependencies(context, pod.manifest());
        List<Field> mounts = new ArrayList<>();
        for (Field container : ResolvedContainer.allIn(pod)) {
            dependencies.addVariables(container);
            mounts.addAll(container.get("volumeMounts").items());
        }
        for (Field volume : pod.get("volumes").items()) {
            List<Field> own = mounts.stream()
                    .filter(mount -> mount.name().equals(volume.name()))
                    .toList();
            // The kubelet sets up only the volumes that some container mounts.
            if (!own.isEmpty()) {
                dependencies.addVolume(volume, own);
            }
        }
        Field account = pod.get("serviceAccountName").or(pod.get("serviceAccount"));
        // Every namespace has one that is called default.
        if (!account.is("default")) {
            dependencies.addNamed(GroupKind.SERVICE_ACCOUNT, pod.manifest().id().namespace(), account);
        }
        // Kubernetes has its own, and no cluster can have another that is named like them.
        if (pod.get("priorityClassName")
                .scalar()
                .filter(it -> it.startsWith("system-"))
                .isEmpty()) {
            dependencies.addNamed(GroupKind.PRIORITY_CLASS, "", pod.get("priorityClassName"));
        }
        dependencies.addNamed(GroupKind.RUNTIME_CLASS, "", pod.get("runtimeClassName"));
        NodeRequirement.of(pod).ifPresent(dependencies::addNode);
        return dependencies.found;
    }

    private void addNamed(GroupKind kind, String namespace, Field name) {
        name.scalar()
                .filter(it -> !it.isEmpty())
                .map(it -> kind.named(namespace, it))
                .ifPresent(id -> {
                    LookupResult result = context.find(id, asker);
                    found.add(new PodDependency(
                            PodDependency.Type.NAMED_OBJECT,
                            "the " + kind.kind() + " " + id.name(),
                            kind.kind(),
                            result.first().isPresent()
                                    ? Presence.PRESENT
                                    : result.isDeleted() ? Presence.ABSENT : Presence.UNSEEN,
                            name,
                            Optional.empty(),
                            () -> context.clusterLacks(id, asker)));
                });
    }

    private void addNode(NodeRequirement required) {
        found.add(new PodDependency(
                PodDependency.Type.NODE,
                "a node with " + String.join(" or ", required.selectors()),
                "node",
                Presence.UNSEEN,
                required.field(),
                Optional.empty(),
                () -> required.selectors().stream().allMatch(context::clusterLacksNode)));
    }

    private void addVariables(Field container) {
        for (Field source : container.get("envFrom").items()) {
            addConfigMap(source.get("configMapRef"), "variables of " + container.name());
            addSecret(source.get("secretRef"), "name", "variables of " + container.name());
        }
        for (Field variable : container.get("env").items()) {
            addConfigMap(variable.get("valueFrom", "configMapKeyRef"), "variable " + variable.name());
            addSecret(variable.get("valueFrom", "secretKeyRef"), "name", "variable " + variable.name());
        }
    }

    private void addVolume(Field volume, List<Field> mounts) {
        List<Field> projected = volume.get("projected", "sources").items();
        addSecret(volume.get("secret"), "secretName", "volume " + volume.name());
        projected.forEach(source -> addSecret(source.get("secret"), "name", "volume " + volume.name()));
        List<Field> references = Stream.concat(Stream.of(volume), projected.stream())
                .map(source -> source.get("configMap"))
                .filter(Field::present)
                .toList();
        references.forEach(reference -> addConfigMap(reference, "volume " + volume.name()));
        for (Field mount : mounts) {
            String file = mount.get("subPath").orEmpty();
            // Of several sources any may give the file, and one that lists its items needs their keys anyway.
            if (!file.isEmpty() && references.stream().noneMatch(it -> lists(it, file))) {
                List<PodDependency> offers = references.stream()
                        .filter(it -> it.get("items").items().isEmpty())
                        .flatMap(it -> idOf(GroupKind.CONFIG_MAP, it, "name").stream())
                        .map(id -> key(
                                PodDependency.Type.FILE,
                                id,
                                file,
                                "file " + mount.get("mountPath").orEmpty(),
                                mount.get("subPath")))
                        .toList();
                offers.stream()
                        .filter(it -> it.presence() == Presence.PRESENT || it.presence() == Presence.UNSEEN)
                        .findFirst()
                        .or(() -> offers.stream().findFirst().filter(it -> offers.size() >= projected.size()))
                        .ifPresent(found::add);
            }
        }
    }

    private static boolean lists(Field reference, String file) {
        return reference.get("items").items().stream()
                .anyMatch(item -> item.get("path").is(file));
    }

    /** Most Secrets are made outside a repository, so only a deletion or a lost key says anything of one. */
    private void addSecret(Field reference, String nameKey, String place) {
        idOf(GroupKind.SECRET, reference, nameKey).ifPresent(id -> {
            found.add(new PodDependency(
                    PodDependency.Type.SECRET,
                    "the Secret " + id.name(),
                    place,
                    find(id).isPresent() ? Presence.PRESENT : whyNotFound(id),
                    reference.get(nameKey),
                    Optional.empty()));
            List<String> keys =
                    find(id).map(secret -> new SecretOutline(secret).keys()).orElse(List.of());
            keysOf(reference)
                    .forEach(key -> found.add(new PodDependency(
                            PodDependency.Type.KEY,
                            "the key " + key.orEmpty() + " of the Secret " + id.name(),
                            "",
                            keys.isEmpty()
                                    ? Presence.UNSEEN
                                    : keys.contains(key.orEmpty()) ? Presence.PRESENT : Presence.UNDECLARED,
                            key,
                            Optional.empty())));
        });
    }

    private static Stream<Field> keysOf(Field reference) {
        return Stream.concat(Stream.of(reference), reference.get("items").items().stream())
                .map(it -> it.get("key"))
                .filter(it -> it.scalar().isPresent());
    }

    private void addConfigMap(Field reference, String place) {
        idOf(GroupKind.CONFIG_MAP, reference, "name").ifPresent(id -> {
            Optional<Manifest> configMap = find(id);
            found.add(new PodDependency(
                    PodDependency.Type.CONFIG_MAP,
                    "the ConfigMap " + id.name(),
                    place,
                    configMap.isPresent() ? Presence.PRESENT : whyNotFound(id),
                    reference.get("name"),
                    configMap.map(PodDependencies::contentsOf)));
            keysOf(reference).forEach(key -> found.add(key(PodDependency.Type.KEY, id, key.orEmpty(), place, key)));
        });
    }

    private PodDependency key(PodDependency.Type type, ObjectId id, String key, String place, Field field) {
        Presence presence =
                find(id).map(configMap -> presenceOf(key, id, configMap)).orElse(Presence.UNSEEN);
        return new PodDependency(
                type, "the key " + key + " of the ConfigMap " + id.name(), place, presence, field, Optional.empty());
    }

    private Presence presenceOf(String key, ObjectId id, Manifest configMap) {
        if (hasKey(configMap, key)) {
            return Presence.PRESENT;
        }
        if (isLive(configMap)) {
            return Presence.ABSENT;
        }
        // An apply leaves the keys that others wrote.
        return context.earlier(id, asker)
                .filter(old -> old.isStored()
                        && KubectlApply.showsWhatWasApplied(old)
                        && hasKey(KubectlApply.to(old, configMap), key))
                .map(old -> Presence.PRESENT)
                .orElse(Presence.UNDECLARED);
    }

    private static boolean isLive(Manifest object) {
        SourceText source = object.source();
        return source.path().equals(SourceText.NO_PATH) && (source.name().isEmpty() || object.isStored());
    }

    private static boolean hasKey(Manifest configMap, String key) {
        return DATA.stream()
                .flatMap(part -> configMap.read().get(part).entries().stream())
                .anyMatch(entry -> entry.key().equals(key));
    }

    private static PodDependency.Contents contentsOf(Manifest configMap) {
        Field root = configMap.read();
        Map<String, String> values = new HashMap<>();
        DATA.forEach(part -> values.putAll(root.get(part).scalars()));
        boolean recreated = SyncOptions.of(configMap).force()
                || configMap.annotation("helm.sh/hook").isPresent()
                || configMap
                        .annotation("kustomize.toolkit.fluxcd.io/force")
                        .filter("enabled"::equalsIgnoreCase)
                        .isPresent();
        return new PodDependency.Contents(values, root.get("immutable").isTrue(), recreated, root.get("immutable"));
    }

    private Presence whyNotFound(ObjectId id) {
        return context.find(id, asker).isDeleted()
                ? Presence.ABSENT
                : context.clusterLacks(id, asker) ? Presence.AWAITED : Presence.UNSEEN;
    }

    private Optional<Manifest> find(ObjectId id) {
        return context.find(id, asker).first();
    }

    /** Nothing if the pod starts without it. */
    private Optional<ObjectId> idOf(GroupKind kind, Field reference, String nameKey) {
        return reference
                .get(nameKey)
                .scalar()
                .filter(name -> !ConfigMaps.isOptional(reference))
                .map(name -> kind.named(asker.id().namespace(), name));
    }
}
