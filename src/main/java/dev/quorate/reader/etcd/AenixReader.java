package dev.quorate.reader.etcd;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Defaults;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Server;
import dev.quorate.reader.pod.Servers;
import dev.quorate.reader.pod.Share;
import dev.quorate.reader.pod.Spreading;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;

/** Reads Aenix's EtcdCluster, whose operator hands the size straight to a StatefulSet. */
public final class AenixReader extends ResourceReader {
    private static final String STOCK_IMAGE = "quay.io/coreos/etcd:v3.5.12";
    private static final String STANDARD_SIZE = "4Gi";
    private static final String MOUNT = "/var/run/etcd";

    public AenixReader(Engines engines) {
        super(engines.get("etcd"), new Kind("etcd.aenix.io", "EtcdCluster"), "v1alpha1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field pod = spec.get("podTemplate", "spec");
        Field container = Fields.container(pod, "etcd");
        Field image = container.get("image");
        Server server = Servers.of(pod, container, engine);
        EtcdFlags flags = flags(spec.get("options"), container, server);
        PodTemplate template = new PodTemplate(
                Release.of(Image.parse(image.text().orElse(STOCK_IMAGE)), image, engine, flags.flags()),
                Fields.compute(pod, container, List.of()),
                storage(spec.get("storage"), pod, container, flags),
                Fields.restartsIn(withDefaults(spec, container)));
        Membership membership = Fields.members(spec.get("replicas"), OptionalInt.of(3), 0);
        Field budget = spec.get("podDisruptionBudgetTemplate");
        Field service = spec.get("headlessServiceTemplate", "metadata", "name");
        Field peerSecret = spec.get("security", "tls", "peerSecret");
        Workload.Builder workload = new Workload.Builder(
                        Map.of(
                                "app.kubernetes.io/name",
                                "etcd",
                                "app.kubernetes.io/instance",
                                name,
                                "app.kubernetes.io/managed-by",
                                "etcd-operator"),
                        Turnover.NONE)
                .knownBy("peer service", Fields.mark(service, name + "-headless"))
                // Peers always speak https: without a Secret, each makes its own certificate and checks none.
                .knownBy(
                        "check of peers' certificates",
                        Fields.toggle(peerSecret.text().isPresent(), peerSecret))
                .with(Weakness.LIVENESS_NEEDS_QUORUM, server.needingQuorum("livenessProbe"))
                .with(Weakness.UNSPREAD, Spreading.missingIn(pod));
        String host =
                "$(POD_NAME).%s.$(POD_NAMESPACE).svc".formatted(service.text().orElse(name + "-headless"));
        return serial(
                spec,
                membership,
                template,
                Share.budget(budget.get("spec"), membership.members().size())
                        .or(() -> Fields.keepingQuorum(membership).filter(it -> budget.present())),
                flags.addressed(workload, "https", host));
    }

    /** The container's own {@code args} replace all of the operator's, and the options with them. */
    private static EtcdFlags flags(Field options, Field container, Server server) {
        Field args = container.get("args");
        List<Flag> flags = new ArrayList<>(args.items().isEmpty() ? Fields.flags(options) : List.of());
        for (String name : args.items().isEmpty() ? List.of("wal-dir") : List.of("data-dir", "wal-dir")) {
            container
                    .get("env")
                    .named("ETCD_" + name.toUpperCase(Locale.ROOT).replace('-', '_'))
                    .ifPresent(it ->
                            flags.add(new Flag(name, it.get("value").scalar().orElse("$(...)"), it)));
        }
        flags.addAll(server.flags());
        return new EtcdFlags(flags, args.items().isEmpty() ? options : args);
    }

    private static PodTemplate.Storage storage(Field storage, Field pod, Field container, EtcdFlags flags) {
        Field args = container.get("args");
        Field emptyDir = storage.get("emptyDir");
        Field claim = storage.get("volumeClaimTemplate");
        DataVolume volume = new DataVolume(
                "data",
                MOUNT,
                emptyDir.present()
                        ? Fields.inPod(emptyDir, "the data is on an emptyDir", new Edit.Remove(emptyDir))
                        : Fields.onClaim(
                                claim.get("metadata", "name").text().orElse("data"), claim.get("spec"), STANDARD_SIZE),
                container,
                pod.get("volumes"));
        if (!args.items().isEmpty() && Fields.last(flags.flags(), "data-dir").isEmpty()) {
            DataDirectory.Backing backing =
                    Fields.last(flags.flags(), "config-file").isPresent()
                            ? new DataDirectory.Unknown("a configuration file names it")
                            : new DataDirectory.Ephemeral("args replace the operator's --data-dir, and name no other");
            return volume.holding(List.of(new DataDirectory("data", backing, args)));
        }
        return flags.on(volume, MOUNT + "/default.etcd");
    }

    /** The volume's size reaches the pods as the quota, unless an option sets that. */
    private static Field withDefaults(Field spec, Field container) {
        Field size = spec.get("storage", "volumeClaimTemplate", "spec", "resources", "requests", "storage");
        Defaults defaults =
                new Defaults(spec).orElse(container.get("name"), "etcd").orElse(container.get("image"), STOCK_IMAGE);
        boolean sizesQuota =
                spec.get("options", "quota-backend-bytes").scalar().orElse("").isEmpty()
                        && !spec.get("storage", "emptyDir").present();
        return (sizesQuota ? defaults.orElse(size, STANDARD_SIZE) : defaults.without(size)).spec();
    }
}
