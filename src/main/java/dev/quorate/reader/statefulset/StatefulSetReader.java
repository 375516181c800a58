package dev.quorate.reader.statefulset;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Declared;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reading;
import dev.quorate.model.Release;
import dev.quorate.model.Revision;
import dev.quorate.model.Rollout;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.pod.Budgets;
import dev.quorate.reader.pod.ConfigMaps;
import dev.quorate.reader.pod.Container;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
import dev.quorate.reader.pod.Share;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a StatefulSet that runs an engine with no operator above it. */
public final class StatefulSetReader implements Reader {
    /** Their StatefulSets follow a custom resource, and may each be one member of many. */
    private static final Set<String> OPERATOR_GROUPS = Set.of(
            "apps.kubeblocks.io",
            "workloads.kubeblocks.io",
            "crdb.cockroachlabs.com",
            "clickhouse-keeper.altinity.com",
            "clickhouse.altinity.com",
            "clickhouse.com",
            "operator.etcd.io",
            "etcd.aenix.io",
            "etcd-operator.cozystack.io",
            "druid.gardener.cloud",
            "zookeeper.pravega.io");

    private final Engines engines;

    public StatefulSetReader(Engines engines) {
        this.engines = engines;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(Kind.STATEFUL_SET);
    }

    @Override
    public Set<Kind> consults() {
        return Set.of(Kind.CONFIG_MAP, Kind.BUDGET);
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Manifest manifest = reading.manifest();
        if (isOperated(manifest.read())) {
            reading.addOtherPart("", manifest.read().get("metadata", "ownerReferences"));
            return;
        }
        Field root = reading.root();
        Field spec = root.get("spec");
        Servers servers = new Servers(
                spec.get("template", "spec"),
                new ConfigMaps(context, manifest, manifest.id().namespace()));
        Optional<Server> found =
                engines.annotatedOn(root).map(servers::named).orElseGet(() -> servers.recognise(engines.all()));
        Optional<Members> list = found.map(server -> new Members(manifest.id().name(), server));
        Optional<Membership> membership =
                found.flatMap(server -> list.orElseThrow().membership(spec, server));
        if (found.isEmpty() || membership.isEmpty()) {
            if (!servers.containers().isEmpty()) {
                reading.forgetRemarks();
                engines.annotatedOn(root);
            }
            reading.addOtherPart("", spec.get("template", "spec", "containers"));
            return;
        }
        Server server = found.get();
        reading.add(new Ensemble(
                spec,
                "",
                server.engine(),
                membership.get(),
                List.of(template(spec, server)),
                rollout(spec, membership.get().members(), server, servers.containers()),
                Optional.empty(),
                Budgets.covering(
                        spec.get("template", "metadata", "labels").scalars(),
                        membership.get().members().size()
                                + membership.get().outsideVoters().size(),
                        manifest,
                        context),
                Workloads.of(root, server, list.orElseThrow())));
    }

    private static boolean isOperated(Field root) {
        return root.get("metadata", "ownerReferences").items().stream()
                .flatMap(owner -> owner.get("apiVersion").scalar().stream())
                .anyMatch(version -> OPERATOR_GROUPS.contains(version.split("/", 2)[0]));
    }

    private static PodTemplate template(Field spec, Server server) {
        Container container = server.container();
        Field pod = spec.get("template", "spec");
        return new PodTemplate(
                Release.of(container.image(), container.field().get("image"), server.engine(), server.flags()),
                Fields.compute(pod, container.field(), server.reservations()),
                new Disks(spec, server).storage(),
                new Revision(Map.of("template", spec.get("template"))));
    }

    private static Rollout rollout(Field spec, List<Member> members, Server server, List<Container> containers) {
        Field type = spec.get("updateStrategy", "type");
        Field maxUnavailable = spec.get("updateStrategy", "rollingUpdate", "maxUnavailable");
        Field partition = spec.get("updateStrategy", "rollingUpdate", "partition");
        boolean onDelete = type.oneOf(Set.of("RollingUpdate", "OnDelete")).equals(Optional.of("OnDelete"));
        int together = Math.max(
                1, Share.of(maxUnavailable, members.size(), RoundingMode.DOWN).orElse(1));
        // The partition counts from the first ordinal, wherever that is.
        Set<String> held = members.stream()
                .limit(partition.count(Integer.MAX_VALUE).orElse(0))
                .map(Member::name)
                .collect(Collectors.toSet());
        boolean paced = !spec.get("template", "spec", "readinessGates").items().isEmpty()
                || containers.stream().anyMatch(StatefulSetReader::pacesRollout);
        return new Rollout(
                new Declared<>(together, maxUnavailable),
                Optional.of(type).filter(field -> onDelete),
                Optional.of(new Declared<>(held, partition)),
                Optional.of(server.container().field()).filter(field -> !paced),
                Optional.of(new Edit.Set(maxUnavailable, 1)));
    }

    /** An exporter is ready whether or not the engine is. */
    private static boolean pacesRollout(Container container) {
        Field field = container.field();
        String names =
                container.image().name() + " " + field.get("name").scalar().orElse("");
        return !field.get("readinessProbe")
                        .or(field.get("startupProbe"))
                        .entries()
                        .isEmpty()
                && !names.contains("exporter")
                && !names.contains("metrics");
    }
}
