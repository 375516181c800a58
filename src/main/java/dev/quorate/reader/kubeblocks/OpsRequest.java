package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Graft;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.Remarks;
import dev.quorate.model.Action;
import dev.quorate.model.Context;
import dev.quorate.model.Declared;
import dev.quorate.model.Meaning;
import dev.quorate.model.Operation;
import dev.quorate.model.Quantity;
import dev.quorate.model.Resizer;
import dev.quorate.model.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        REBUILD_INSTANCE("RebuildInstance", "rebuildFrom");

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
    private final Context context;
    private final Field payload;
    /** One for each component that it names; none means all. */
    private final List<Field> entries;

    private OpsRequest(Field spec, Type type, Declared<ObjectId> target, Context context) {
        this.spec = spec;
        this.type = type;
        this.target = target;
        this.context = context;
        Field single = spec.get("reconfigure");
        boolean isSingle = type == Type.RECONFIGURING && single.present();
        this.payload = isSingle ? single : spec.get(type.payload);
        this.entries =
                isSingle ? List.of(single) : (type == Type.UPGRADE ? payload.get("components") : payload).items();
    }

    static Optional<Operation> read(Field spec, Type type, Context context) {
        Field name = spec.get("clusterName").or(spec.get("clusterRef"));
        if (!name.present()) {
            name.malformed("The request names no Cluster.", "Set spec.clusterName.");
        }
        String namespace = spec.manifest().id().namespace();
        return name.text()
                .map(cluster -> new OpsRequest(
                        spec, type, new Declared<>(Api.CLUSTER.named(namespace, cluster), name), context))
                .filter(OpsRequest::isComplete)
                .map(Operation.class::cast);
    }

    /** Also reads every value once, so that a malformed one is remarked on even without the target. */
    private boolean isComplete() {
        if (entries.isEmpty() && !appliesToAll()) {
            payload.malformed(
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
            entries.forEach(Scaling::validate);
        }
        return true;
    }

    private boolean appliesToAll() {
        return entries.isEmpty()
                && (type == Type.STOP || type == Type.START || clusterVersion().present());
    }

    private Field clusterVersion() {
        return spec.get("upgrade", "clusterVersionRef");
    }

    @Override
    public Declared<ObjectId> target() {
        return target;
    }

    @Override
    public List<Resources> resources() {
        return withInstances(Type.VERTICAL_SCALING).map(Resources::read).toList();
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
                && Meaning.difference(earlier.payload, payload).isEmpty();
    }

    @Override
    public Outcome applyTo(Manifest original, Remarks remarks) {
        Manifest cluster = Shorthand.expand(original, context);
        List<Request> requests = new ArrayList<>();
        if (type == Type.UPGRADE && clusterVersion().present()) {
            cluster = cluster.with(List.of("spec", "clusterVersionRef"), Graft.of(clusterVersion()));
        }
        for (Field entry : appliesToAll() ? List.of(spec.get("type")) : entries) {
            List<Component> named = Component.listIn(cluster.read().get("spec")).stream()
                    .filter(component -> appliesToAll() || names(entry, component))
                    .toList();
            if (named.isEmpty() && !appliesToAll()) {
                remarks.unknown(
                        entry.get("componentName"),
                        "%s has no component %s."
                                .formatted(
                                        original.id(),
                                        entry.get("componentName").quotation()),
                        "Correct the name, or bring the Cluster's manifest up to date.");
            }
            for (Component component : named) {
                if (component.variant().isEmpty()) {
                    cluster = edit(cluster, component, entry, remarks);
                }
                requests.add(request(component, entry));
            }
        }
        return new Outcome(cluster, requests);
    }

    private static boolean names(Field entry, Component component) {
        String object = entry.get("componentObjectName").scalar().orElse("") + "-";
        return entry.get("componentName").is(component.name())
                || object.equals(component.podPrefix())
                || (component.sharding().isPresent() && object.startsWith(component.podPrefix()));
    }

    private Manifest edit(Manifest cluster, Component component, Field entry, Remarks remarks) {
        return switch (type) {
            case HORIZONTAL_SCALING -> new Scaling(component, entry).applyTo(cluster, remarks);
            case VERTICAL_SCALING -> resize(cluster, component, entry);
            case VOLUME_EXPANSION -> expand(cluster, component, entry);
            case RESTART, RECONFIGURING -> restart(cluster, component, entry);
            case STOP, START -> cluster.with(component.pathTo("stop"), Graft.of(type == Type.STOP, entry));
            case UPGRADE -> upgrade(cluster, component, entry);
            case SWITCHOVER, REBUILD_INSTANCE -> cluster;
        };
    }

    private Request request(Component component, Field entry) {
        return switch (type) {
            case HORIZONTAL_SCALING ->
                new Request(component.part(), entry, Set.of(), Set.of(), new Scaling(component, entry).resizer());
            case SWITCHOVER -> new Request(component.part(), entry, Set.of(Action.HAND_OVER), Set.of(), Resizer.NONE);
            case REBUILD_INSTANCE ->
                new Request(
                        component.part(),
                        entry.get("instances"),
                        entry.get("inPlace").isTrue() ? Set.of() : Set.of(Action.JOIN, Action.LEAVE),
                        entry.get("instances").items().stream()
                                .flatMap(instance -> instance.get("name").scalar().stream())
                                .collect(Collectors.toSet()),
                        Resizer.NONE);
            default -> Request.of(component.part(), entry);
        };
    }

    /** The whole block is replaced, so requests alone delete the limits. */
    private static Manifest resize(Manifest original, Component component, Field entry) {
        Manifest cluster = original;
        if (!entry.get("requests").entries().isEmpty()
                || !entry.get("limits").entries().isEmpty()) {
            cluster = cluster.with(component.pathTo("resources"), resourcesIn(entry));
        }
        if (entry.get("classDefRef").present()) {
            cluster = cluster.with(component.pathTo("classDefRef"), Graft.of(entry.get("classDefRef")));
        }
        List<Field> templates = component.get("instances").items();
        for (int index = 0; index < templates.size(); index++) {
            Optional<Field> resized = templates.get(index).get("name").scalar().flatMap(entry.get("instances")::named);
            if (resized.isPresent()) {
                cluster = cluster.with(component.pathTo("instances", index, "resources"), resourcesIn(resized.get()));
            }
        }
        return cluster;
    }

    private static Graft resourcesIn(Field entry) {
        return Graft.of(
                Map.of("requests", Graft.of(entry.get("requests")), "limits", Graft.of(entry.get("limits"))), entry);
    }

    private static Manifest expand(Manifest original, Component component, Field entry) {
        Manifest cluster = original;
        List<Field> claims = component.get("volumeClaimTemplates").items();
        for (int index = 0; index < claims.size(); index++) {
            Optional<Field> grown =
                    claims.get(index).get("name").scalar().flatMap(entry.get("volumeClaimTemplates")::named);
            if (grown.isPresent()) {
                cluster = cluster.with(
                        component.pathTo("volumeClaimTemplates", index, "spec", "resources", "requests", "storage"),
                        Graft.of(grown.get().get("storage")));
            }
        }
        return cluster;
    }

    private static Manifest restart(Manifest cluster, Component component, Field entry) {
        String earlier = component.get("annotations").get(Api.RESTART).scalar().orElse("");
        return cluster.with(component.pathTo("annotations", Api.RESTART), Graft.of(earlier + "+", entry));
    }

    /** A version that the Cluster leaves to the operator may be any, so naming one counts as a restart at least. */
    private Manifest upgrade(Manifest original, Component component, Field entry) {
        if (appliesToAll()) {
            return component.cluster().get("clusterVersionRef").present()
                    ? original
                    : restart(original, component, entry);
        }
        Manifest cluster = original;
        for (Map.Entry<String, String> names : List.of(
                Map.entry("serviceVersion", "serviceVersion"), Map.entry("componentDefinitionName", "componentDef"))) {
            Field wanted = entry.get(names.getKey());
            if (wanted.present()) {
                cluster = cluster.with(component.pathTo(names.getValue()), Graft.of(wanted));
                if (!component.get(names.getValue()).scalar().equals(wanted.scalar())) {
                    cluster = restart(cluster, component, wanted);
                }
            }
        }
        return cluster;
    }
}
