package dev.quorate.reader.keeper;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Declared;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Quantity;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Resources;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Mount;
import dev.quorate.reader.pod.Mounted;
import dev.quorate.reader.pod.Spreading;
import dev.quorate.reader.pod.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads the KeeperCluster of ClickHouse's own operator, which takes one safe step at a time. */
public final class KeeperClusterReader extends ResourceReader {
    private static final String DATA = "/var/lib/clickhouse";

    public KeeperClusterReader(Engines engines) {
        super(engines.get("clickhouse-keeper"), new Kind("clickhouse.com", "KeeperCluster"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field container = spec.get("containerTemplate");
        Field pod = spec.get("podTemplate");
        Field image = container.get("image");
        String reference = image.get("repository").text().orElse("clickhouse-keeper")
                + image.get("tag").scalar().map(it -> ":" + it).orElse("")
                + image.get("hash").text().map(it -> "@" + it).orElse("");
        List<Flag> flags = Fields.flags(spec.get("settings", "extraConfig", "keeper_server"));
        PodTemplate template = new PodTemplate(
                Release.of(Image.parse(reference), image.get("tag"), engine, flags),
                new PodTemplate.Compute(resources(container.get("resources")), List.of(), List.of()),
                Fields.offMount(
                                flags,
                                Set.of("storage_path", "log_storage_path", "snapshot_storage_path"),
                                DATA,
                                container)
                        .orElseGet(() -> storage(spec.get("dataVolumeClaimSpec"), container, pod.get("volumes"))),
                Fields.revision(
                        spec,
                        "podTemplate",
                        "settings",
                        "containerTemplate.env",
                        "containerTemplate.securityContext",
                        "containerTemplate.volumeMounts"));
        Membership membership =
                Fields.members(spec.get("replicas"), OptionalInt.of(3), 0, id -> name + "-keeper-" + id + "-0");
        Field domain = spec.get("clusterDomain");
        return serial(
                spec,
                membership,
                template,
                Fields.keepingQuorum(membership),
                new Workload.Builder(Map.of("app", name + "-keeper"), Turnover.IN_TURN)
                        .lostAtZero(Optional.of("the operator deletes each as a member, with no check"))
                        .knownBy(
                                "cluster domain",
                                new Mark(domain.text().orElse("cluster.local"), domain, Mark.Effect.ESTRANGES))
                        .with(
                                Weakness.UNSPREAD,
                                Spreading.missingIn(pod)
                                        .filter(it -> !pod.get("topologyZoneKey")
                                                .or(pod.get("nodeHostnameKey"))
                                                .present())));
    }

    private static Resources resources(Field field) {
        return field.entries().isEmpty()
                ? new Resources(field, amounts(field, "250m", "256Mi"), amounts(field, "1", "1Gi"))
                : Resources.read(field);
    }

    private static Map<String, Declared<Quantity>> amounts(Field field, String cpu, String memory) {
        return Map.of(
                "cpu",
                new Declared<>(Quantity.parse(cpu).orElseThrow(), field),
                Resources.MEMORY,
                new Declared<>(Quantity.parse(memory).orElseThrow(), field));
    }

    private static PodTemplate.Storage storage(Field claim, Field container, Field volumes) {
        if (claim.present()) {
            return Fields.onClaim(claim, "");
        }
        List<Mount> mounts = Mount.readAll(container);
        if (Mount.holding(DATA, mounts).isEmpty()) {
            return Fields.inPod(
                    claim, "there is no dataVolumeClaimSpec", new Edit.Set(claim, Volumes.suggestedClaim()));
        }
        return new PodTemplate.Storage(
                List.of(new Mounted(container, mounts, volumes, Map.of()).follow("data", DATA)), List.of(), List.of());
    }
}
