package dev.quorate.reader.etcd;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Declared;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Mark;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Rollout;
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
import java.util.stream.Collectors;

/** Reads Cozystack's EtcdCluster, whose operator makes pods itself and never replaces one that runs. */
public final class CozystackReader extends ResourceReader {
    private static final String ONLY_NEW = "the operator gives it only to members that it creates later";

    public CozystackReader(Engines engines) {
        super(engines.get("etcd"), new Kind("etcd-operator.cozystack.io", "EtcdCluster"), "v1alpha2");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field storage = spec.get("storage");
        Field medium = storage.get("medium");
        PodTemplate template = new PodTemplate(
                Fields.release(spec.get("version"), engine, List.of()),
                Fields.compute(spec.get("resources")),
                medium.is("Memory")
                        ? Fields.inPod(medium, "the data is in memory", new Edit.Remove(medium))
                        : Fields.onClaim("data", storage, storage.get("size"), "1Gi", storage.get("storageClassName")),
                Fields.restartsIn(spec));
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.of(3), 0);
        Set<String> everyone = membership.members().stream().map(Member::name).collect(Collectors.toSet());
        Field peerTls = spec.get("tls", "peer");
        // Its pods have random names, so none can be matched to a member.
        Workload.Builder workload = new Workload.Builder(Map.of(), Turnover.MANAGED)
                .knownBy("peer scheme", new Mark(peerTls.present() ? "https" : "http", peerTls, Mark.Effect.ESTRANGES))
                // Each member owns its claim, and the cluster its members.
                .with(Weakness.DELETION_ERASES_DATA, Optional.of(spec))
                .with(Weakness.UNSPREAD, Spreading.missingIn(spec));
        List.of("version", "resources").forEach(key -> workload.ignoring(spec.get(key), ONLY_NEW, true));
        return new Ensemble(
                spec,
                "",
                engine,
                membership,
                List.of(template),
                new Rollout(
                        new Declared<>(1, spec),
                        Optional.empty(),
                        Optional.of(new Declared<>(everyone, spec)),
                        Optional.empty(),
                        Optional.empty()),
                Optional.empty(),
                Fields.keepingQuorum(membership),
                workload.build());
    }
}
