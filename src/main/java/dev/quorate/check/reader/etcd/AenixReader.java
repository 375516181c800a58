package dev.quorate.check.reader.etcd;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.check.reader.custom.MemberFields;
import dev.quorate.check.reader.custom.OperatorDefaults;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.probe.ProbeChecks;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads Aenix's EtcdCluster, whose user may override any part of the pod, and the operator's flags with it. */
public final class AenixReader implements EnsembleReader {
    private static final String STOCK_IMAGE = "quay.io/coreos/etcd:v3.5.12";
    private static final String DEFAULT_SIZE = "4Gi";
    private static final String MOUNT = "/var/run/etcd";

    @Override
    public Ensemble read(DescribedResource resource) {
        Field spec = resource.spec();
        EngineProfile engine = resource.engine();
        Field pod = spec.get("podTemplate", "spec");
        Field container = pod.get("containers").namedOrEnd("etcd");
        Field image = container.get("image");
        EngineContainer server = EngineContainerFinder.of(pod, container, engine);
        EtcdFlags flags = flags(spec.get("options"), container, server);
        PodTemplate template = new PodTemplate(
                EngineRelease.of(ImageReference.parse(image.text().orElse(STOCK_IMAGE)), image, engine, flags.flags()),
                PodFields.compute(pod, container, List.of()),
                storage(
                        new DataVolume("data", MOUNT, resource.storage(), container, pod.get("volumes")),
                        container.get("args"),
                        flags),
                PodFields.restartsIn(withDefaults(spec, container)));
        Membership membership = resource.membership();
        Field budget = spec.get("podDisruptionBudgetTemplate");
        Field service = spec.get("headlessServiceTemplate", "metadata", "name");
        Field peerSecret = spec.get("security", "tls", "peerSecret");
        Workload.Builder workload = resource.workload()
                // Peers always speak https: without a Secret, each makes its own certificate and checks none.
                .identifiedBy("check of peers' certificates", peerSecret.text().isPresent(), peerSecret)
                .with(WorkloadWeakness.LIVENESS_NEEDS_QUORUM, new ProbeChecks(server).needingQuorum("livenessProbe"));
        String host =
                "$(POD_NAME).%s.$(POD_NAMESPACE).svc".formatted(service.text().orElse(resource.name() + "-headless"));
        return resource.ensemble(
                membership,
                template,
                IntOrPercent.budget(budget.get("spec"), membership.members().size())
                        .or(() -> MemberFields.keepingQuorum(membership).filter(it -> budget.present())),
                flags.addressed(workload, "https", host));
    }

    /** The container's own {@code args} replace all of the operator's, and the options with them. */
    private static EtcdFlags flags(Field options, Field container, EngineContainer server) {
        Field args = container.get("args");
        List<EngineFlag> flags = new ArrayList<>(args.items().isEmpty() ? PodFields.flags(options) : List.of());
        for (String name : args.items().isEmpty() ? List.of("wal-dir") : List.of("data-dir", "wal-dir")) {
            container
                    .get("env")
                    .named("ETCD_" + name.toUpperCase(Locale.ROOT).replace('-', '_'))
                    .ifPresent(it -> flags.add(
                            new EngineFlag(name, it.get("value").scalar().orElse("$(...)"), it)));
        }
        flags.addAll(server.flags());
        return new EtcdFlags(flags, args.items().isEmpty() ? options : args);
    }

    private static PodTemplate.Storage storage(DataVolume volume, Field args, EtcdFlags flags) {
        if (!args.items().isEmpty()
                && PodFields.lastFlag(flags.flags(), "data-dir").isEmpty()) {
            DataDirectory.Backing backing =
                    PodFields.lastFlag(flags.flags(), "config-file").isPresent()
                            ? new DataDirectory.Unknown("a configuration file names it")
                            : new DataDirectory.Ephemeral("args replace the operator's --data-dir, and name no other");
            return volume.holding(List.of(new DataDirectory("data", backing, args)));
        }
        return flags.on(volume, MOUNT + "/default.etcd");
    }

    /** The volume's size reaches the pods as the quota, unless an option sets that. */
    private static Field withDefaults(Field spec, Field container) {
        Field size = spec.get("storage", "volumeClaimTemplate", "spec", "resources", "requests", "storage");
        OperatorDefaults defaults = new OperatorDefaults(spec)
                .orElse(container.get("name"), "etcd")
                .orElse(container.get("image"), STOCK_IMAGE);
        boolean sizesQuota =
                spec.get("options", "quota-backend-bytes").orEmpty().isEmpty()
                        && !spec.get("storage", "emptyDir").present();
        return (sizesQuota ? defaults.orElse(size, DEFAULT_SIZE) : defaults.without(size)).spec();
    }
}
