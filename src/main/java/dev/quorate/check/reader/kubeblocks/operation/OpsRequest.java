package dev.quorate.check.reader.kubeblocks.operation;

import dev.quorate.check.reader.kubeblocks.ClusterShorthand;
import dev.quorate.check.reader.kubeblocks.Component;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.FieldErrorListener;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.change.Operation;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An OpsRequest, applied as KubeBlocks applies it: by editing the Cluster. */
final class OpsRequest implements Operation {
    enum Type {
        HORIZONTAL_SCALING("HorizontalScaling", "horizontalScaling"),
        VERTICAL_SCALING("VerticalScaling", "verticalScaling"),
        VOLUME_EXPANSION("VolumeExpansion", "volumeExpansion"),
        RESTART("Restart", "restart"),
        STOP("Stop", "stop"),
        START("Start", "start"),
        UPGRADE("Upgrade", "upgrade"),
        SWITCHOVER("Switchover", "switchover"),
        RECONFIGURING("Reconfiguring", "reconfigures"),
        REBUILD_INSTANCE("RebuildInstance", "rebuildFrom"),
        CUSTOM("Custom", "custom");

        private final String spelling;
        private final String payload;

        Type(String spelling, String payload) {
            this.spelling = spelling;
            this.payload = payload;
        }

        String spelling() {
            return spelling;
        }
    }

    private final Field spec;
    private final Type type;
    private final Declared<ObjectId> target;
    private final Reader clusters;
    private final ObjectLookup lookup;
    private final Field payload;
    /** One for each component that it names; none means all. */
    private final List<Field> entries;

    private OpsRequest(Field spec, Type type, Declared<ObjectId> target, Reader clusters, ObjectLookup lookup) {
        this.spec = spec;
        this.type = type;
        this.target = target;
        this.clusters = clusters;
        this.lookup = lookup;
        this.payload = switch (type) {
            case RECONFIGURING -> spec.get("reconfigure").or(spec.get(type.payload));
            case CUSTOM -> spec.get(type.payload).or(spec.get("customSpec"));
            default -> spec.get(type.payload);
        };
        this.entries = switch (type) {
            case RECONFIGURING ->
                spec.get("reconfigure").present()
                        ? List.of(payload)
                        : spec.get(type.payload).items();
            case UPGRADE -> payload.get("components").items();
            case CUSTOM ->
                payload.get("componentName").present()
                        ? List.of(payload)
                        : payload.get("components").items();
            default -> payload.items();
        };
    }

    static Optional<Operation> read(Field spec, Type type, Reader clusters, ObjectLookup lookup) {
        return KubeBlocksClusterEdits.target(spec.get("clusterName").or(spec.get("clusterRef")))
                .map(target -> new OpsRequest(spec, type, target, clusters, lookup))
                .filter(OpsRequest::isComplete)
                .map(Operation.class::cast);
    }

    /** Also reads every value once, so that a malformed one is reported even without the target. */
    private boolean isComplete() {
        if (entries.isEmpty() && !appliesToAll()) {
            spec.get(type.payload)
                    .malformed(
                            "A %s request needs spec.%s to name a component.".formatted(type.spelling, type.payload),
                            "Add it, or correct spec.type.");
            return false;
        }
        resources();
        claimSizes();
        withInstances(Type.VERTICAL_SCALING)
                .map(entry -> entry.get("resources"))
                .filter(Field::present)
                .forEach(wrapper -> wrapper.malformed(
                        "An operation has no resources field, so these values would be dropped.",
                        "Put requests and limits directly in the entry."));
        if (type == Type.HORIZONTAL_SCALING) {
            entries.forEach(HorizontalScaling::validate);
        }
        return true;
    }

    private boolean appliesToAll() {
        boolean needsNoEntry = type == Type.STOP || type == Type.START || type == Type.CUSTOM;
        return entries.isEmpty() && (needsNoEntry || clusterVersion().present());
    }

    private Field clusterVersion() {
        return spec.get("upgrade", "clusterVersionRef");
    }

    @Override
    public Declared<ObjectId> target() {
        return target;
    }

    @Override
    public List<ContainerResources> resources() {
        return withInstances(Type.VERTICAL_SCALING)
                .map(ContainerResources::read)
                .toList();
    }

    @Override
    public List<Declared<Quantity>> claimSizes() {
        return withInstances(Type.VOLUME_EXPANSION)
                .flatMap(entry -> entry.get("volumeClaimTemplates").items().stream())
                .flatMap(claim -> Quantity.read(claim.get("storage")).stream())
                .toList();
    }

    private Stream<Field> withInstances(Type wanted) {
        return entries.stream()
                .filter(entry -> type == wanted)
                .flatMap(entry -> Stream.concat(Stream.of(entry), entry.get("instances").items().stream()));
    }

    @Override
    public boolean repeats(Operation other) {
        return other instanceof OpsRequest earlier
                && type == earlier.type
                && target.value().name().equals(earlier.target.value().name())
                && SpecDiff.difference(earlier.payload, payload).isEmpty();
    }

    @Override
    public Outcome applyTo(Manifest original, FieldErrorListener errors) {
        Manifest cluster = ClusterShorthand.expand(original, lookup);
        List<Request> requests = new ArrayList<>();
        if (type == Type.UPGRADE && clusterVersion().present()) {
            // A Cluster that names none may run any, so naming one counts as a restart at least.
            if (!cluster.read().get("spec", "clusterVersionRef").present()) {
                for (Component component : Component.listIn(cluster.read().get("spec"))) {
                    cluster = KubeBlocksClusterEdits.restart(cluster, component, clusterVersion());
                }
            }
            cluster = cluster.with(List.of("spec", "clusterVersionRef"), GraftedValue.of(clusterVersion()));
        }
        for (Field entry : appliesToAll() ? List.of(spec.get("type")) : entries) {
            List<Component> named = Component.listIn(cluster.read().get("spec")).stream()
                    .filter(component -> appliesToAll() || names(entry, component))
                    .toList();
            if (named.isEmpty() && !appliesToAll()) {
                KubeBlocksClusterEdits.reportUnknownName(entry.get("componentName"), "component", original, errors);
            }
            for (Component component : named) {
                if (component.variant().isEmpty()) {
                    cluster = edit(cluster, component, entry, errors);
                }
                if (type != Type.CUSTOM) {
                    requests.add(request(component, entry));
                } else if (isQuorum(component, original)) {
                    errors.unknown(
                            spec.get("type"),
                            "Quorate cannot tell what a custom operation does.",
                            "Review it by hand.");
                }
            }
        }
        return new Outcome(cluster, requests);
    }

    private boolean isQuorum(Component component, Manifest cluster) {
        Reading.Builder reading = new Reading.Builder(cluster);
        clusters.read(reading, lookup);
        return reading.build().ensemble(component.part()).isPresent();
    }

    private static boolean names(Field entry, Component component) {
        String object = entry.get("componentObjectName").orEmpty() + "-";
        return entry.get("componentName").is(component.name())
                || object.equals(component.podPrefix())
                || (component.sharding().isPresent() && object.startsWith(component.podPrefix()));
    }

    private Manifest edit(Manifest cluster, Component component, Field entry, FieldErrorListener errors) {
        return switch (type) {
            case HORIZONTAL_SCALING -> new HorizontalScaling(component, entry).applyTo(cluster, errors);
            case VERTICAL_SCALING -> KubeBlocksClusterEdits.resize(cluster, component, entry);
            case VOLUME_EXPANSION -> KubeBlocksClusterEdits.expand(cluster, component, entry);
            case RESTART, RECONFIGURING -> KubeBlocksClusterEdits.restart(cluster, component, entry);
            case STOP, START -> cluster.with(component.pathTo("stop"), GraftedValue.of(type == Type.STOP, entry));
            case UPGRADE -> appliesToAll() ? cluster : KubeBlocksClusterEdits.upgrade(cluster, component, entry);
            case SWITCHOVER, REBUILD_INSTANCE, CUSTOM -> cluster;
        };
    }

    private Request request(Component component, Field entry) {
        return switch (type) {
            case HORIZONTAL_SCALING ->
                new Request(
                        component.part(), entry, Set.of(), Set.of(), new HorizontalScaling(component, entry).resizer());
            case SWITCHOVER ->
                new Request(component.part(), entry, Set.of(LifecycleAction.HAND_OVER), Set.of(), Resizer.NONE);
            case REBUILD_INSTANCE ->
                new Request(
                        component.part(),
                        entry.get("instances"),
                        entry.get("inPlace").isTrue() ? Set.of() : Set.of(LifecycleAction.JOIN, LifecycleAction.LEAVE),
                        entry.get("instances").items().stream()
                                .flatMap(instance -> instance.get("name").scalar().stream())
                                .collect(Collectors.toSet()),
                        Resizer.NONE);
            default -> Request.of(component.part(), entry);
        };
    }
}
