package dev.quorate.reader.etcd;

import dev.quorate.manifest.Field;
import dev.quorate.model.Claim;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Resources;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Spreading;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads Gardener's Etcd. Its sidecars add learners, and nothing removes a member. */
public final class DruidReader extends ResourceReader {
    public DruidReader(Engines engines) {
        super(engines.get("etcd"), new Kind("druid.gardener.cloud", "Etcd"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field image = spec.get("etcd", "image");
        Field claimName = spec.get("volumeClaimTemplate");
        String claim = claimName.text().orElse(name);
        Claim sized = Fields.onClaim(spec, spec.get("storageCapacity"), "16Gi", spec.get("storageClass"))
                .claims()
                .get(0);
        PodTemplate template = new PodTemplate(
                image.text()
                        .map(it -> Release.of(Image.parse(it), image, engine, List.of()))
                        .orElse(new Release(List.of(), Optional.empty(), Optional.empty(), List.of())),
                new PodTemplate.Compute(
                        Resources.read(spec.get("etcd", "resources")),
                        List.of(Resources.read(spec.get("backup", "resources"))),
                        List.of()),
                new PodTemplate.Storage(
                        List.of(new DataDirectory("data", new DataDirectory.Persistent(claim, Set.of()), claimName)),
                        List.of(new Claim(claim, sized.size(), sized.storageClass())),
                        List.of()),
                Fields.revision(
                        spec,
                        "annotations",
                        "labels",
                        "etcd",
                        "backup",
                        "sharedConfig",
                        "priorityClassName",
                        "runAsRoot",
                        "schedulingConstraints"));
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.empty(), 0);
        Field peerTls = spec.get("etcd", "peerUrlTls");
        Field prefix = spec.get("memberNamePrefix");
        return serial(
                spec,
                membership,
                template,
                Fields.keepingQuorum(membership),
                new Workload.Builder(
                                Map.of("app.kubernetes.io/part-of", name, "app.kubernetes.io/managed-by", "etcd-druid"),
                                new Turnover(Turnover.Joining.SINGLY, false, false))
                        .knownBy(
                                "peer scheme",
                                new Mark(peerTls.present() ? "https" : "http", peerTls, Mark.Effect.MIGRATES))
                        .knownBy(
                                "prefix of the members' names",
                                new Mark(prefix.text().orElse("none"), prefix, Mark.Effect.ESTRANGES))
                        .with(Weakness.UNSPREAD, Spreading.missingIn(spec.get("schedulingConstraints"))));
    }
}
