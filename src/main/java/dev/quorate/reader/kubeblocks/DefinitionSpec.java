package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Graft;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Action;
import dev.quorate.model.Context;
import dev.quorate.model.Declared;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.EngineProfile.AddOn;
import dev.quorate.model.Engines;
import dev.quorate.model.Lifecycle;
import dev.quorate.model.Version;
import dev.quorate.reader.kubeblocks.Definition.DataVolume;
import dev.quorate.reader.kubeblocks.Definition.Roles;
import dev.quorate.reader.pod.ConfigMaps;
import dev.quorate.reader.pod.Container;
import dev.quorate.reader.pod.DataPath;
import dev.quorate.reader.pod.Mount;
import dev.quorate.reader.pod.Mounted;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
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
    private final Engines engines;
    private final Context context;
    private final boolean legacy;
    private final Field pod;
    private final Servers servers;

    /** KubeBlocks appends a component's variables to those of every container. */
    DefinitionSpec(Field spec, String name, List<Field> variables, Engines engines, Context context) {
        this.spec = spec;
        this.name = name;
        this.engines = engines;
        this.context = context;
        this.legacy = spec.manifest().id().kind().equals(Api.CLUSTER_DEFINITION.kind());
        this.pod = withVariables(spec.get(legacy ? "podSpec" : "runtime"), variables);
        this.servers = new Servers(pod, new ConfigMaps(context, spec.manifest(), ""));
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
                definition = definition.with(end, Graft.of(variable));
            }
        }
        return definition.read().follow(pod.steps());
    }

    /** Nothing if it is not a quorum's. */
    Optional<Definition> read() {
        Optional<Stock> stock = legacy
                ? Stock.ofComponent(spec.manifest().id().name(), name, true, engines)
                : Stock.ofDefinition(name, engines);
        return engine(stock).map(engine -> {
            Optional<AddOn> addOn =
                    stock.filter(it -> it.engine().equals(engine)).flatMap(Stock::addOn);
            Optional<Server> server = servers.named(engine);
            List<DataVolume> volumes = dataVolumes(engine, addOn, server);
            Optional<Lifecycle> lifecycle =
                    legacy ? Optional.empty() : Optional.of(new Actions(spec, context).read(name, engine, volumes));
            return new Definition(
                    engine,
                    Optional.of(spec),
                    addOn.filter(it -> !engine.isGeneric()),
                    server.flatMap(it -> version(it.container(), engine)),
                    volumes,
                    server.map(Server::reservations).orElse(List.of()),
                    server.map(Server::flags).orElse(List.of()),
                    Optional.of(strategy()),
                    addOn.filter(it -> joinsObservers(lifecycle))
                            .map(AddOn::votingOrdinals)
                            .orElse(Integer.MAX_VALUE),
                    Optional.of(pod).filter(field -> !isPaced()),
                    lifecycle);
        });
    }

    /** A container that names no image gets one from a ComponentVersion, and with it any version. */
    private Optional<Declared<Version>> version(Container container, EngineProfile engine) {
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
    private Optional<EngineProfile> engine(Optional<Stock> stock) {
        Optional<EngineProfile> named = engines.annotatedOn(spec.manifest().read());
        String kind = spec.get(legacy ? "characterType" : "serviceKind")
                .text()
                .orElse("")
                .toLowerCase(Locale.ROOT);
        Optional<EngineProfile> engine = named.or(() ->
                        stock.filter(it -> legacy && it.addOn().isPresent()).map(Stock::engine))
                .or(() -> engines.all().stream()
                        .filter(it -> it.serviceKinds().contains(kind))
                        .findFirst())
                .or(() -> servers.recognise(engines.all()).map(Server::engine))
                .or(() -> stock.filter(it -> kind.isEmpty()).map(Stock::engine));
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

    private Definition.Strategy strategy() {
        Field field = legacy
                ? spec.get("consensusSpec", "updateStrategy").or(spec.get("rsmSpec", "memberUpdateStrategy"))
                : spec.get("updateStrategy");
        return new Definition.Strategy(new Declared<>(field.oneOf(STRATEGIES).orElse("Serial"), field), roles());
    }

    /** A pod with roles counts as ready only once its role is known. */
    private boolean isPaced() {
        boolean probed = legacy || spec.get("lifecycleActions", "roleProbe").present();
        return (roles() != Roles.NONE && probed)
                || pod.get("containers").items().stream()
                        .anyMatch(it -> it.get("readinessProbe").present());
    }

    private boolean joinsObservers(Optional<Lifecycle> lifecycle) {
        return spec.get("roles").named("observer").isPresent()
                && lifecycle
                        .filter(it -> it.handler(Action.JOIN).support() == Lifecycle.Support.PRESENT)
                        .isPresent();
    }

    /** Directories that the command names come first; then the mounts whose names or flags say that they hold data. */
    private List<DataVolume> dataVolumes(EngineProfile engine, Optional<AddOn> addOn, Optional<Server> server) {
        List<Mount> mounts = server.map(it -> it.container().mounts()).orElse(List.of());
        List<DataVolume> volumes = new ArrayList<>();
        for (DataPath path : server.map(DataPath::of).orElse(List.of())) {
            locate(path, server.orElseThrow()).ifPresent(volumes::add);
        }
        boolean configured = !volumes.isEmpty();
        Map<String, String> roles = rolesByVolume(engine, addOn);
        for (Mount mount : mounts) {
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
    private Optional<DataVolume> locate(DataPath path, Server server) {
        Container container = server.container();
        Mounted mounted = new Mounted(
                container.field(),
                container.mounts(),
                pod.get("volumes"),
                Map.of(),
                server.engine().volumesOf(container.image()));
        List<String> onMounts = path.candidates().stream()
                .filter(it -> Mount.holding(it, container.mounts()).isPresent())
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
                .map(directory -> Mount.holding(directory, container.mounts())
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
