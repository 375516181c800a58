package dev.quorate.reader.etcd;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Mark;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Resources;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Spreading;
import dev.quorate.reader.pod.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads the EtcdCluster of the etcd project's own operator. */
public final class EtcdIoReader extends ResourceReader {
    public EtcdIoReader(Engines engines) {
        super(engines.get("etcd"), new Kind("operator.etcd.io", "EtcdCluster"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field options = spec.get("etcdOptions");
        List<Flag> flags = Flag.among(options.texts(), options);
        Field tls = spec.get("tls");
        PodTemplate template = new PodTemplate(
                Fields.release(spec.get("version"), engine, flags),
                new PodTemplate.Compute(new Resources(spec, Map.of(), Map.of()), List.of(), List.of()),
                Fields.offMount(flags, Set.of("data-dir", "wal-dir"), "/var/lib/etcd", spec.get("podTemplate"))
                        .orElseGet(() -> storage(spec.get("storageSpec"))),
                Fields.revision(spec, "etcdOptions", "imageRegistry", "podTemplate"));
        return serial(
                spec,
                Fields.members(spec.get("size"), OptionalInt.empty(), 1),
                template,
                Optional.empty(),
                new Workload.Builder(Map.of("app", name, "controller", name), Turnover.MANAGED)
                        .knownBy("peer scheme", new Mark(tls.present() ? "https" : "http", tls, Mark.Effect.ESTRANGES))
                        .ignoring(
                                spec.get("version"),
                                "some releases of the operator pass it on only with the next change of size",
                                false)
                        .with(Weakness.UNSPREAD, Spreading.missingIn(spec.get("podTemplate", "spec"))));
    }

    private static PodTemplate.Storage storage(Field storage) {
        return storage.present()
                ? Fields.named(
                        storage.get("pvcName"),
                        Fields.onClaim(storage, storage.get("volumeSizeRequest"), "", storage.get("storageClassName")))
                : Fields.inPod(
                        storage,
                        "there is no storageSpec",
                        new Edit.Set(storage, Map.of("volumeSizeRequest", Volumes.SUGGESTED_SIZE)));
    }
}
