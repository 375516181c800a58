package dev.quorate.reader.zookeeper;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Budget;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Reservation;
import dev.quorate.model.Revision;
import dev.quorate.model.Setting;
import dev.quorate.model.Turnover;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads Pravega's ZookeeperCluster. Its pods start in order, join as observers, and remove themselves on the way out. */
public final class PravegaReader extends ResourceReader {
    public PravegaReader(Engines engines) {
        super(engines.get("zookeeper"), new Kind("zookeeper.pravega.io", "ZookeeperCluster"), "v1beta1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field tag = spec.get("image", "tag");
        Image image = Image.parse(spec.get("image", "repository").text().orElse("pravega/zookeeper") + ":"
                + tag.scalar().filter(it -> !it.isEmpty()).orElse("0.2.15"));
        Field type = spec.get("storageType");
        Field pod = spec.get("pod");
        PodTemplate template = new PodTemplate(
                Release.of(image, tag, engine, List.of()),
                Fields.compute(spec, pod, Reservation.among(engine, setting -> variable(pod, setting))),
                type.text().filter("ephemeral"::equalsIgnoreCase).isPresent()
                        ? Fields.inPod(type, "the data is on an emptyDir", new Edit.Set(type, "persistence"))
                        : Fields.offMount(
                                        Fields.flags(spec.get("config", "additionalConfig")),
                                        Set.of("dataDir", "dataLogDir"),
                                        "/data",
                                        spec)
                                .orElseGet(() -> Fields.onClaim(spec.get("persistence", "spec"), "20Gi")),
                Fields.revision(
                        spec,
                        "pod.env",
                        "pod.imagePullSecrets",
                        "pod.annotations",
                        "pod.nodeSelector",
                        "pod.securityContext",
                        "pod.tolerations",
                        "pod.topologySpreadConstraints",
                        "containers",
                        "initContainers",
                        "volumes",
                        "volumeMounts"));
        Field restart = spec.get("triggerRollingRestart");
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.of(3), 1);
        Field unavailable = spec.get("maxUnavailableReplicas");
        Field domain = spec.get("kubernetesClusterDomain");
        // The operator writes its defaults for these back into the spec, so only an edit to a value that is there
        // counts.
        Revision revision = template.revision().with(restart);
        for (Field setting : Fields.revision(
                        spec,
                        "pod.affinity",
                        "pod.labels",
                        "pod.serviceAccountName",
                        "pod.terminationGracePeriodSeconds",
                        "probes",
                        "ports")
                .settings()
                .values()) {
            revision = setting.present() ? revision.with(setting) : revision;
        }
        return serial(
                spec,
                membership,
                new PodTemplate(template.release(), template.compute(), template.storage(), revision),
                Optional.of(Budget.maxUnavailable(
                        Math.max(1, unavailable.count(Integer.MAX_VALUE).orElse(1)), unavailable)),
                new Workload.Builder(Map.of("app", name, "kind", "ZookeeperMember"), Turnover.MANAGED)
                        .knownBy(
                                "cluster domain",
                                new Mark(domain.text().orElse("cluster.local"), domain, Mark.Effect.ESTRANGES)));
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
