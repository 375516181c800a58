package dev.quorate.reader.etcd;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Resources;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Defaults;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Spreading;
import dev.quorate.reader.pod.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads the EtcdCluster of the etcd project's own operator. Its peers speak http, with or without {@code tls}. */
public final class EtcdIoReader extends ResourceReader {
    private static final String VOLUME = "etcd-data";
    private static final String DATA = "/var/lib/etcd";
    private static final String WITH_RESIZE =
            "some releases of the operator pass it on only with the next change of size";

    public EtcdIoReader(Engines engines) {
        super(engines.get("etcd"), new Kind("operator.etcd.io", "EtcdCluster"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field options = spec.get("etcdOptions");
        EtcdFlags flags = new EtcdFlags(Flag.among(options.texts(), options), options);
        Field pod = spec.get("podTemplate", "spec");
        Defaults defaults = new Defaults(spec);
        if (spec.get("tls").present()) {
            // Pods get volumes for the certificates, whoever issues them.
            defaults.set(spec.get("tls", "provider"), "auto");
        }
        DataVolume volume = new DataVolume(VOLUME, DATA, storage(spec.get("storageSpec")), pod, pod.get("volumes"));
        PodTemplate template = new PodTemplate(
                Fields.release(spec.get("version"), engine, flags.flags()),
                new PodTemplate.Compute(new Resources(spec, Map.of(), Map.of()), List.of(), List.of()),
                flags.on(volume, DATA),
                Fields.restartsIn(defaults.spec()));
        Workload.Builder workload = new Workload.Builder(Map.of("app", name, "controller", name), Turnover.MANAGED)
                // Its pods have no readiness probe.
                .with(Weakness.OPERATOR_DOES_NOT_WAIT, Optional.of(spec))
                .with(Weakness.UNSPREAD, Spreading.missingIn(pod));
        List.of("version", "etcdOptions", "podTemplate")
                .forEach(key -> workload.ignoring(spec.get(key), WITH_RESIZE, false));
        return serial(
                spec,
                Fields.members(spec.get("size"), OptionalInt.empty(), 1),
                template,
                Optional.empty(),
                flags.addressed(workload, "http", "$(POD_NAME).%s.$(POD_NAMESPACE).svc.cluster.local".formatted(name)));
    }

    private static PodTemplate.Storage storage(Field storage) {
        if (!storage.present()) {
            return Fields.inPod(
                    storage,
                    "there is no storageSpec",
                    new Edit.Set(storage, Map.of("volumeSizeRequest", Volumes.SUGGESTED_SIZE)));
        }
        Optional<String> mode = storage.get("accessModes").oneOf(Set.of("ReadWriteOnce", "ReadWriteMany"));
        if (mode.filter("ReadWriteMany"::equals).isEmpty()) {
            return Fields.onClaim(
                    VOLUME, storage, storage.get("volumeSizeRequest"), "", storage.get("storageClassName"));
        }
        // Each member has a directory of its own in this one claim.
        Field shared = storage.get("pvcName");
        if (shared.text().isEmpty()) {
            shared.malformed(
                    "The operator refuses ReadWriteMany without a pvcName.", "Name the claim that the members share.");
        }
        return Fields.on(new DataDirectory(
                "data",
                new DataDirectory.Persistent(
                        "persistentVolumeClaim " + shared.text().orElse(""), Set.of()),
                shared));
    }
}
