package dev.quorate.check.reader.keeper;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.check.reader.custom.MemberFields;
import dev.quorate.check.reader.custom.OperatorDefaults;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.pod.IntOrPercent;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.manifest.Field;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the KeeperCluster of ClickHouse's own operator, which takes one safe step at a time. */
public final class KeeperClusterReader implements EnsembleReader {
    private static final String DATA = "/var/lib/clickhouse";
    private static final String VOLUME = "clickhouse-storage-volume";
    private static final int MOST_REPLICAS = 15;

    /** What older and newer releases of the operator write into a spec that has no resources. */
    private static final List<Map<String, Object>> RESOURCES =
            List.of(resources("256Mi", "1Gi"), resources("512Mi", "512Mi"));

    @Override
    public Ensemble read(DescribedResource resource) {
        Field spec = resource.spec();
        Field container = spec.get("containerTemplate");
        Field pod = spec.get("podTemplate");
        Field image = container.get("image");
        Field tag = image.get("tag");
        // The operator uses the hash only if there is no tag.
        String reference = image.get("repository").text().orElse("clickhouse-keeper")
                + tag.scalar()
                        .map(it -> ":" + it)
                        .or(() -> image.get("hash").text().map(it -> "@" + it))
                        .orElse("");
        List<EngineFlag> flags = resource.settings();
        Field resources = container.get("resources");
        boolean hasDefaults = areDefaults(spec, resources);
        OperatorDefaults defaults = new OperatorDefaults(spec);
        if (hasDefaults) {
            defaults.set(resources, RESOURCES.get(0));
        }
        if (tag.present()) {
            defaults.without(image.get("hash"));
        }
        Field filled = defaults.spec();
        DataVolume volume = new DataVolume(VOLUME, DATA, resource.storage(), container, pod.get("volumes"));
        PodTemplate template = new PodTemplate(
                EngineRelease.of(ImageReference.parse(reference), tag.or(image.get("hash")), resource.engine(), flags),
                PodFields.compute(hasDefaults ? filled.get("containerTemplate", "resources") : resources),
                volume.holding(KeeperDirectories.of(flags, DATA, "/coordination/log", volume::follow)),
                PodFields.restartsIn(filled));
        Membership membership = resource.membership();
        checkSize(membership);
        // settings.tls covers clients alone.
        Field secure = spec.get("settings", "extraConfig", "keeper_server", "raft_configuration", "secure");
        Optional<EvictionBudget> budget = budget(spec.get("podDisruptionBudget"), membership);
        boolean placed =
                pod.get("topologyZoneKey").or(pod.get("nodeHostnameKey")).present();
        Workload.Builder workload = resource.workload()
                .identifiedBy("TLS between peers", AltinityReader.isYes(secure), secure)
                .with(WorkloadWeakness.UNSPREAD, PodSpreading.missingIn(pod).filter(it -> !placed));
        return resource.ensemble(membership, template, budget, workload);
    }

    private static void checkSize(Membership membership) {
        int size = membership.members().size();
        if (size > MOST_REPLICAS || (size > 0 && size % 2 == 0)) {
            membership
                    .size()
                    .malformed(
                            "replicas must be 0 or an odd number up to %d, and is %d.".formatted(MOST_REPLICAS, size),
                            "Set it to %d.".formatted(Math.min(MOST_REPLICAS, size + 1)));
        }
    }

    private static Optional<EvictionBudget> budget(Field budget, Membership membership) {
        return budget.get("policy").text().orElse("Enabled").equals("Enabled")
                ? IntOrPercent.budget(budget, membership.members().size())
                        .or(() -> MemberFields.keepingQuorum(membership))
                : Optional.empty();
    }

    private static boolean areDefaults(Field spec, Field resources) {
        return resources.entries().isEmpty()
                || RESOURCES.stream()
                        .map(it -> new OperatorDefaults(spec)
                                .set(resources, it)
                                .spec()
                                .get("containerTemplate", "resources"))
                        .anyMatch(it -> SpecDiff.difference(it, resources).isEmpty());
    }

    private static Map<String, Object> resources(String request, String limit) {
        return Map.of(
                "requests", Map.of("cpu", "250m", "memory", request), "limits", Map.of("cpu", "1", "memory", limit));
    }
}
