package dev.quorate.reader.zookeeper;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Budget;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Reservation;
import dev.quorate.model.Setting;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads Pravega's ZookeeperCluster. Its pods start in order, join as observers, and remove themselves on the way out. */
public final class PravegaReader extends ResourceReader {
    private static final String DATA = "/data";

    public PravegaReader(Engines engines) {
        super(engines.get("zookeeper"), new Kind("zookeeper.pravega.io", "ZookeeperCluster"), "v1beta1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field tag = spec.get("image", "tag");
        Image image = Image.parse(spec.get("image", "repository").text().orElse("pravega/zookeeper") + ":"
                + tag.scalar().filter(it -> !it.isEmpty()).orElse("0.2.15"));
        Field pod = spec.get("pod");
        Field stored = PravegaDefaults.fill(spec, name);
        Field settings = spec.get("config", "additionalConfig");
        PodTemplate template = new PodTemplate(
                Release.of(image, tag, engine, List.of()),
                Fields.compute(spec, pod, Reservation.orDefaults(engine, image, setting -> variable(pod, setting))),
                storage(spec, Fields.flags(settings)),
                Fields.restartsIn(stored));
        Field unavailable = spec.get("maxUnavailableReplicas");
        Workload.Builder workload = new Workload.Builder(
                        Map.of("app", name, "kind", "ZookeeperMember"), Turnover.MANAGED)
                .knownBy("cluster domain", Fields.mark(spec.get("kubernetesClusterDomain"), "cluster.local"))
                .with(
                        Weakness.DELETION_ERASES_DATA,
                        Optional.of(spec.get("persistence", "reclaimPolicy")).filter(it -> it.is("Delete")));
        for (String port : List.of("client", "quorum", "leader-election")) {
            stored.get("ports")
                    .named(port)
                    .ifPresent(it -> workload.knownBy(port + " port", Fields.mark(it.get("containerPort"), "none")));
        }
        quorumTls(settings, workload);
        return serial(
                spec,
                Fields.members(spec.get("replicas"), OptionalInt.of(3), 1),
                template,
                Optional.of(Budget.maxUnavailable(
                        Math.max(1, unavailable.count(Integer.MAX_VALUE).orElse(1)), unavailable)),
                workload);
    }

    /** A member with unified ports accepts both kinds of peer, which allows the switch in three steps. */
    private static void quorumTls(Field settings, Workload.Builder workload) {
        Field tls = settings.get("sslQuorum");
        boolean on = tls.scalar().filter("true"::equalsIgnoreCase).isPresent();
        boolean unified = settings.get("portUnification")
                .scalar()
                .filter("true"::equalsIgnoreCase)
                .isPresent();
        if (on || !unified) {
            workload.knownBy("TLS between peers", Fields.toggle(on, tls));
        }
        if (!on || !unified) {
            workload.knownBy("need for TLS between peers", Fields.toggle(on, tls));
        }
    }

    /** The operator's own {@code dataDir} comes after the user's settings, and wins. */
    private static PodTemplate.Storage storage(Field spec, List<Flag> settings) {
        Field type = spec.get("storageType");
        DataVolume volume = new DataVolume(
                "data",
                DATA,
                type.text().filter("ephemeral"::equalsIgnoreCase).isPresent()
                        ? Fields.inPod(type, "the data is on an emptyDir", new Edit.Set(type, "persistence"))
                        : Fields.onClaim("data", spec.get("persistence", "spec"), "20Gi"),
                spec,
                spec.get("volumes"));
        return volume.holding(List.of(
                volume.follow("data", Optional.empty(), DATA),
                volume.follow("transaction log", Fields.last(settings, "dataLogDir"), DATA)));
    }

    private static List<String> variable(Field pod, Setting setting) {
        return pod
                .get("env")
                .named(setting.name())
                .filter(it -> setting.kind() == Setting.Kind.ENV)
                .flatMap(it -> it.get("value").scalar())
                .stream()
                .toList();
    }
}
