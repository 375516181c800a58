package dev.quorate.check.reader.kubeblocks;

import dev.quorate.check.reader.kubeblocks.ComponentDefinition.DataVolume;
import dev.quorate.check.reader.kubeblocks.ComponentDefinition.Roles;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.ContainerMounts;
import dev.quorate.check.reader.pod.DataPath;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfile.AddOn;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code spec} of a ComponentDefinition, or one of an old ClusterDefinition's {@code componentDefs}. */
final class DefinitionSpec {
    private static final Set<String> STRATEGIES = Set.of("Serial", "BestEffortParallel", "Parallel");

    private final Field spec;
    private final String name;
    private final EngineProfiles engines;
    private final ObjectLookup lookup;
    private final boolean legacy;
    private final Field pod;
    private final EngineContainerFinder servers;

    /** KubeBlocks appends a component's variables to those of every container. */
    DefinitionSpec(Field spec, String name, List<Field> variables, EngineProfiles engines, ObjectLookup lookup) {
        this.spec = spec;
        this.name = name;
        this.engines = engines;
        this.lookup = lookup;
        this.legacy = spec.manifest().id().kind().equals(KubeBlocksApi.CLUSTER_DEFINITION.kind());
        this.pod = withVariables(spec.get(legacy ? "podSpec" : "runtime"), variables);
        this.servers = new EngineContainerFinder(pod, new ConfigMaps(lookup, spec.manifest(), ""));
    }

    private static Field withVariables(Field pod, List<Field> variables) {
        if (variables.isEmpty()) {
            return pod;
        }
        Manifest definition = pod.manifest();
        for (Field container : pod.get("containers").items()) {
            List<Object> end = container.get("env").steps();
            end.add(Integer.MAX_VALUE);
            for (Field variable : variables) {
                definition = definition.with(end, GraftedValue.of(variable));
            }
        }
        return definition.read().follow(pod.steps());
    }

    /** Nothing if it is not a quorum's. */
    Optional<ComponentDefinition> read() {
        Optional<StockAddOn> stock = legacy
                ? StockAddOn.ofComponent(spec.manifest().id().name(), name, true, engines)
                : StockAddOn.ofDefinition(name, engines);
        return engine(stock).map(engine -> {
            Optional<AddOn> addOn =
                    stock.filter(it -> it.engine().equals(engine)).flatMap(StockAddOn::addOn);
            Optional<EngineContainer> server = servers.named(engine);
            List<DataVolume> volumes = dataVolumes(engine, addOn, server);
            Optional<LifecycleActions> lifecycle = legacy
                    ? Optional.empty()
                    : Optional.of(new DefinitionActions(spec, lookup).read(name, engine, volumes));
            return new ComponentDefinition(
                    engine,
                    Optional.of(spec),
                    addOn.filter(it -> !engine.isGeneric()),
                    server.flatMap(it -> version(it.container(), engine)),
                    volumes,
                    server.map(EngineContainer::reservations).orElse(List.of()),
                    server.map(EngineContainer::flags).orElse(List.of()),
                    Optional.of(strategy()),
                    addOn.filter(it -> joinsObservers(lifecycle))
                            .map(AddOn::votingOrdinals)
                            .orElse(Integer.MAX_VALUE),
                    Optional.of(pod).filter(field -> !isPaced()),
                    lifecycle);
        });
    }

    /** A container that names no image gets one from a ComponentVersion, and with it any version. */
    private Optional<Declared<Version>> version(ResolvedContainer container, EngineProfile engine) {
        Field image = container.field().get("image");
        Field stated = spec.get("serviceVersion");
        return engine.versions()
                .of(container.image())
                .map(it -> new Declared<>(it, image))
                .or(() -> stated.scalar()
                        .filter(it -> image.present())
                        .flatMap(engine.versions()::parse)
                        .map(it -> new Declared<>(it, stated)));
    }

    /** The stock name comes first, because the old Keeper add-on calls itself a ZooKeeper. */
    private Optional<EngineProfile> engine(Optional<StockAddOn> stock) {
        Optional<EngineProfile> named = engines.annotatedOn(spec.manifest().read());
        String kind = spec.get(legacy ? "characterType" : "serviceKind")
                .text()
                .orElse("")
                .toLowerCase(Locale.ROOT);
        Optional<EngineProfile> engine = named.or(() ->
                        stock.filter(it -> legacy && it.addOn().isPresent()).map(StockAddOn::engine))
                .or(() -> engines.suggestedBy(kind).stream()
                        .filter(it -> it.serviceKinds().contains(kind))
                        .findFirst())
                .or(() -> servers.recognise(engines.suggestedBy("")).map(EngineContainer::engine))
                .or(() -> stock.filter(it -> kind.isEmpty()).map(StockAddOn::engine));
        if (roles() == Roles.SOME_VOTE) {
            return engine.or(() -> engines.find(EngineProfile.GENERIC));
        }
        boolean accessory = spec.get("workloadType").is("Stateless")
                || (!servers.containers().isEmpty()
                        && engine.flatMap(servers::named).isEmpty());
        return engine.filter(it -> !accessory && !it.isGeneric());
    }

    private Roles roles() {
        if (spec.get("consensusSpec").present()) {
            return Roles.SOME_VOTE;
        }
        List<Field> roles = (legacy ? spec.get("rsmSpec") : spec).get("roles").items();
        if (roles.isEmpty()) {
            return spec.get("workloadType").is("Consensus") ? Roles.SOME_VOTE : Roles.NONE;
        }
        // A primary and its replicas are no quorum, although `canVote` is true by default.
        boolean votes = roles.stream()
                .anyMatch(role -> legacy
                        ? !role.get("canVote").is("false")
                                && !spec.get("workloadType").is("Replication")
                        : role.get("participatesInQuorum").isTrue()
                                || role.get("votable").isTrue());
        return votes ? Roles.SOME_VOTE : Roles.NONE_VOTE;
    }

    private ComponentDefinition.Strategy strategy() {
        Field field = legacy
                ? spec.get("consensusSpec", "updateStrategy").or(spec.get("rsmSpec", "memberUpdateStrategy"))
                : spec.get("updateStrategy");
        return new ComponentDefinition.Strategy(
                new Declared<>(field.oneOf(STRATEGIES).orElse("Serial"), field), roles());
    }

    /** A pod with roles counts as ready only once its role is known. */
    private boolean isPaced() {
        boolean probed = legacy || spec.get("lifecycleActions", "roleProbe").present();
        return (roles() != Roles.NONE && probed)
                || pod.get("containers").items().stream()
                        .anyMatch(it -> it.get("readinessProbe").present());
    }

    private boolean joinsObservers(Optional<LifecycleActions> lifecycle) {
        return spec.get("roles").named("observer").isPresent()
                && lifecycle
                        .filter(it -> it.handler(LifecycleAction.JOIN).support() == LifecycleActions.Support.PRESENT)
                        .isPresent();
    }

    /** Directories that the command names come first; then the mounts whose names or flags say that they hold data. */
    private List<DataVolume> dataVolumes(
            EngineProfile engine, Optional<AddOn> addOn, Optional<EngineContainer> server) {
        List<VolumeMount> mounts = server.map(it -> it.container().mounts()).orElse(List.of());
        List<DataVolume> volumes = new ArrayList<>();
        for (DataPath path : server.map(EngineContainer::dataPaths).orElse(List.of())) {
            locate(path, server.orElseThrow()).ifPresent(volumes::add);
        }
        boolean configured = !volumes.isEmpty();
        Map<String, String> roles = rolesByVolume(engine, addOn);
        for (VolumeMount mount : mounts) {
            String role = roles.get(mount.volume());
            boolean covered = volumes.stream()
                    .anyMatch(it ->
                            it.names().contains(mount.volume()) || it.role().equals(role));
            if (role != null && !covered && (!configured || addOn.isPresent())) {
                volumes.add(new DataVolume(role, mount.path(), List.of(mount.volume())));
            }
        }
        return volumes;
    }

    /** A default path counts only where it shows that the mount holds nothing. */
    private Optional<DataVolume> locate(DataPath path, EngineContainer server) {
        ResolvedContainer container = server.container();
        ContainerMounts mounted = new ContainerMounts(
                container.field(),
                container.mounts(),
                pod.get("volumes"),
                Map.of(),
                server.engine().volumesOf(container.image()));
        List<String> onMounts = path.candidates().stream()
                .filter(it -> VolumeMount.holding(it, container.mounts()).isPresent())
                .toList();
        if (path.doubt().isEmpty()
                && !onMounts.isEmpty()
                && onMounts.stream().allMatch(it -> mounted.hiding(it).isPresent())) {
            String what = onMounts.get(0) + ", which a volume of the image hides from its mount,";
            return Optional.of(new DataVolume(path.role(), what, List.of()));
        }
        return path.candidates().stream()
                .filter(it -> path.isCertain())
                .findFirst()
                .map(directory -> VolumeMount.holding(directory, container.mounts())
                        .map(mount -> new DataVolume(
                                path.role(), directory, List.of(mount.volume()), Set.of(mount.inVolume(directory))))
                        .orElseGet(() -> new DataVolume(path.role(), directory, List.of())));
    }

    private Map<String, String> rolesByVolume(EngineProfile engine, Optional<AddOn> addOn) {
        Map<String, String> roles = new LinkedHashMap<>(Map.of("data", "data"));
        addOn.map(List::of).orElse(engine.addOns()).stream()
                .flatMap(it -> Stream.concat(it.volumes().entrySet().stream(), it.legacyVolumes().entrySet().stream()))
                .forEach(volume -> volume.getValue().forEach(volumeName -> roles.put(volumeName, volume.getKey())));
        List<Field> declared = spec.get(legacy ? "volumeTypes" : "volumes").items();
        for (Field volume : declared) {
            if (declared.size() == 1
                    || volume.get("needSnapshot").isTrue()
                    || volume.get("type").is("data")) {
                volume.get("name").scalar().ifPresent(volumeName -> roles.putIfAbsent(volumeName, volumeName));
            }
        }
        return roles;
    }
}
