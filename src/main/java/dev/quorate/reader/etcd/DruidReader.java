package dev.quorate.reader.etcd;

import dev.quorate.manifest.Field;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Resizer;
import dev.quorate.model.Resources;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Defaults;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Spreading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads Gardener's Etcd. Its sidecars add learners, and nothing removes a member. */
public final class DruidReader extends ResourceReader {
    private static final String NO_PODS = "druid.gardener.cloud/disable-etcd-runtime-component-creation";
    private static final Map<String, Object> RESOURCES = Map.of("requests", Map.of("cpu", "50m", "memory", "128Mi"));

    public DruidReader(Engines engines) {
        super(engines.get("etcd"), new Kind("druid.gardener.cloud", "Etcd"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field image = spec.get("etcd", "image");
        Field claimName = spec.get("volumeClaimTemplate");
        Field resources = spec.get("etcd", "resources");
        Field taken = new Defaults(spec)
                .orElse(resources, RESOURCES)
                .orElse(spec.get("backup", "resources"), RESOURCES)
                .spec();
        PodTemplate template = new PodTemplate(
                image.text()
                        .map(it -> Release.of(Image.parse(it), image, engine, List.of()))
                        .orElse(new Release(List.of(), Optional.empty(), Optional.empty(), List.of())),
                new PodTemplate.Compute(
                        Resources.read(resources.or(taken.get("etcd", "resources"))),
                        List.of(Resources.read(spec.get("backup", "resources"))),
                        List.of()),
                Fields.onClaim(
                        claimName.text().orElse(name),
                        claimName,
                        spec.get("storageCapacity"),
                        "16Gi",
                        spec.get("storageClass")),
                Fields.restartsIn(taken));
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.empty(), 0);
        Field peerTls = spec.get("etcd", "peerUrlTls");
        Field prefix = spec.get("memberNamePrefix");
        Field port = spec.get("etcd", "serverPort");
        return serial(
                spec,
                running(membership, spec, metadata),
                template,
                Fields.keepingQuorum(membership),
                new Workload.Builder(
                                Map.of("app.kubernetes.io/part-of", name, "app.kubernetes.io/managed-by", "etcd-druid"),
                                new Turnover(Turnover.Joining.SINGLY, false, false))
                        .knownBy(
                                "peer scheme",
                                new Mark(peerTls.present() ? "https" : "http", peerTls, Mark.Effect.MIGRATES))
                        .knownBy("peer port", new Mark(port.scalar().orElse("2380"), port, Mark.Effect.MIGRATES))
                        .knownBy("prefix of the members' names", Fields.mark(prefix, "none"))
                        .with(Weakness.UNSPREAD, Spreading.missingIn(spec.get("schedulingConstraints"))));
    }

    /** An annotation takes every pod away, and the members of a cluster that it joined vote beside its own. */
    private static Membership running(Membership declared, Field spec, Field metadata) {
        Field noPods = metadata.get("annotations", NO_PODS);
        if (noPods.present()) {
            return new Membership(Membership.State.RUNNING, List.of(), List.of(), noPods, List.of(), Resizer.NONE);
        }
        List<String> others = spec.get("etcd", "bootstrapWithExistingCluster", "members").items().stream()
                .flatMap(member -> member.get("name").text().stream())
                .toList();
        return new Membership(
                declared.state(),
                declared.members(),
                others,
                declared.size(),
                declared.selection(),
                declared.resizer());
    }
}
