package dev.quorate.reader.etcd;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
import dev.quorate.reader.pod.Share;
import dev.quorate.reader.pod.Spreading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Reads Aenix's EtcdCluster, whose operator hands the size straight to a StatefulSet. */
public final class AenixReader extends ResourceReader {
    private static final String STOCK_IMAGE = "etcd:v3.5.12";

    public AenixReader(Engines engines) {
        super(engines.get("etcd"), new Kind("etcd.aenix.io", "EtcdCluster"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field pod = spec.get("podTemplate", "spec");
        Field container = Fields.container(pod, "etcd");
        Field image = container.get("image");
        Field emptyDir = spec.get("storage", "emptyDir");
        List<Flag> flags = new ArrayList<>(Fields.flags(spec.get("options")));
        Server server = Servers.of(pod, container, engine);
        flags.addAll(server.flags());
        Field claim = spec.get("storage", "volumeClaimTemplate");
        Field peerSecret = spec.get("security", "tls", "peerSecret");
        PodTemplate template = new PodTemplate(
                Release.of(Image.parse(image.text().orElse(STOCK_IMAGE)), image, engine, flags),
                Fields.compute(pod, container, List.of()),
                emptyDir.present()
                        ? Fields.inPod(emptyDir, "the data is on an emptyDir", new Edit.Remove(emptyDir))
                        : Fields.offMount(flags, Set.of("data-dir", "wal-dir"), "/var/run/etcd", container)
                                .orElseGet(() -> Fields.named(
                                        claim.get("metadata", "name"), Fields.onClaim(claim.get("spec"), "4Gi"))),
                Fields.revision(spec, "options", "podTemplate", "security"));
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.of(3), 0);
        Field budget = spec.get("podDisruptionBudgetTemplate");
        Field service = spec.get("headlessServiceTemplate", "metadata", "name");
        return serial(
                spec,
                membership,
                template,
                Share.budget(budget.get("spec"), membership.members().size())
                        .or(() -> Fields.keepingQuorum(membership).filter(it -> budget.present())),
                new Workload.Builder(
                                Map.of("app.kubernetes.io/name", "etcd", "app.kubernetes.io/instance", name),
                                Turnover.NONE)
                        .knownBy(
                                "peer service",
                                new Mark(service.text().orElse(name + "-headless"), service, Mark.Effect.ESTRANGES))
                        .knownBy(
                                "peer scheme",
                                new Mark(
                                        peerSecret.text().isPresent() ? "https" : "http",
                                        peerSecret,
                                        Mark.Effect.ESTRANGES))
                        .with(Weakness.LIVENESS_NEEDS_QUORUM, server.needingQuorum("livenessProbe"))
                        .with(Weakness.UNSPREAD, Spreading.missingIn(pod)));
    }
}
