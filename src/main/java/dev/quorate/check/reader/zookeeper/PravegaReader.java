package dev.quorate.check.reader.zookeeper;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.custom.StorageFields;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.value.ImageReference;
import java.util.List;
import java.util.Optional;

/** Reads Pravega's ZookeeperCluster. Its operator writes its defaults back into the spec. */
public final class PravegaReader implements EnsembleReader {
    private static final String DATA = "/data";

    @Override
    public Ensemble read(DescribedResource resource) {
        Field spec = resource.spec();
        EngineProfile engine = resource.engine();
        Field tag = spec.get("image", "tag");
        ImageReference image =
                ImageReference.parse(spec.get("image", "repository").text().orElse("pravega/zookeeper") + ":"
                        + tag.scalar().filter(it -> !it.isEmpty()).orElse("0.2.15"));
        Field pod = spec.get("pod");
        Field stored = PravegaDefaults.fill(spec, resource.name());

        PodTemplate template = new PodTemplate(
                EngineRelease.of(image, tag, engine, List.of()),
                PodFields.compute(
                        spec, pod, EngineMemorySetting.orDefaults(engine, image, setting -> variable(pod, setting))),
                storage(resource),
                PodFields.restartsIn(stored));
        Field unavailable = spec.get("maxUnavailableReplicas");
        Workload.Builder workload = resource.workload();
        for (String port : List.of("client", "quorum", "leader-election")) {
            stored.get("ports")
                    .named(port)
                    .ifPresent(it -> workload.identifiedBy(port + " port", it.get("containerPort"), "none"));
        }
        quorumTls(spec.get("config", "additionalConfig"), workload);
        return resource.ensemble(
                resource.membership(),
                template,
                Optional.of(EvictionBudget.maxUnavailable(Math.max(1, unavailable.countOr(1)), unavailable)),
                workload);
    }

    /** A member with unified ports accepts both kinds of peer, which allows the switch in three steps. */
    private static void quorumTls(Field settings, Workload.Builder workload) {
        Field tls = settings.get("sslQuorum");
        boolean on = tls.is("true"::equalsIgnoreCase);
        boolean unified = settings.get("portUnification").is("true"::equalsIgnoreCase);
        if (on || !unified) {
            workload.identifiedBy("TLS between peers", on, tls);
        }
        if (!on || !unified) {
            workload.identifiedBy("need for TLS between peers", on, tls);
        }
    }

    /** The operator's own {@code dataDir} comes after the user's settings, and wins. */
    private static PodTemplate.Storage storage(DescribedResource resource) {
        Field spec = resource.spec();
        Field type = spec.get("storageType");
        PodTemplate.Storage whole =
                type.text().filter("ephemeral"::equalsIgnoreCase).isPresent()
                        ? StorageFields.inPod(type, "the data is on an emptyDir", new Edit.Set(type, "persistence"))
                        : resource.storage();
        DataVolume volume = new DataVolume("data", DATA, whole, spec, spec.get("volumes"));
        return volume.holding(List.of(
                volume.follow("data", Optional.empty(), DATA),
                volume.follow("transaction log", PodFields.lastFlag(resource.settings(), "dataLogDir"), DATA)));
    }

    private static List<String> variable(Field pod, EngineSetting setting) {
        Optional<String> value =
                pod.get("env").namedOrEnd(setting.name()).get("value").scalar();
        return setting.kind() == EngineSetting.Kind.ENV ? value.stream().toList() : List.of();
    }
}
