package dev.quorate.check.reader.cockroach;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.MemberFields;
import dev.quorate.check.reader.custom.OperatorDefaults;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.custom.StorageFields;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.pod.PodSpreading;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.MembershipHandling;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The CrdbCluster of the newer operator, which counts its nodes by region. */
final class RegionalCrdbCluster {
    private static final List<Map<String, String>> LOCALITIES = List.of(
            Map.of("nodeLabel", "topology.kubernetes.io/region", "localityLabel", "region"),
            Map.of("nodeLabel", "topology.kubernetes.io/zone", "localityLabel", "zone"));

    private RegionalCrdbCluster() {}

    static Ensemble read(Field spec, EngineProfile engine) {
        Field node = spec.get("template", "spec");
        Field pod = node.get("podTemplate", "spec");
        boolean decommissions = spec.get("mode").text().orElse("MutableOnly").equals("MutableOnly");
        Field container = pod.get("containers").namedOrEnd("cockroachdb");
        Field upserted = node.get("startFlags", "upsert");
        List<EngineFlag> given = new ArrayList<>(PodFields.flags(node.get("flags")));
        given.addAll(EngineFlag.among(upserted.texts(), upserted));
        given.addAll(EngineContainerFinder.of(pod, container, engine).flags());
        StartFlags flags = new StartFlags(given, upserted);
        Field retention = node.get("persistentVolumeClaimRetentionPolicy", "whenDeleted");
        // Its pods have random names, so none can be matched to a member.
        Workload.Builder workload = new Workload.Builder(
                        Map.of(), new MembershipHandling(MembershipHandling.Joining.SINGLY, decommissions, false))
                .lostAtZero(Optional.of("the operator decommissions each node that it removes")
                        .filter(it -> decommissions))
                .withIf(!retention.is("Retain"), WorkloadWeakness.DELETION_ERASES_DATA, retention)
                .with(
                        WorkloadWeakness.UNSPREAD,
                        PodSpreading.missingIn(node).flatMap(it -> PodSpreading.missingIn(pod)));
        flags.handshaking(workload, spec.get("tlsEnabled"));
        if (!decommissions) {
            workload.ignoring(spec.get("template"), "in this mode the operator changes no node that exists", true);
        }
        return new Ensemble(
                spec,
                engine,
                membership(spec.get("regions")),
                template(spec, container, flags, engine),
                RolloutStrategy.serial(spec),
                Optional.empty(),
                workload.build());
    }

    private static Membership membership(Field regions) {
        List<Member> members = new ArrayList<>();
        Membership last = Membership.unknown(regions);
        for (Field region : regions.items()) {
            String code = region.get("code").orEmpty();
            last = MemberFields.members(region.get("nodes"), OptionalInt.of(0), 0, ordinal -> code + "-" + ordinal);
            if (last.state() == Membership.State.UNKNOWN || members.size() > Membership.MOST_MEMBERS) {
                return Membership.unknown(last.size());
            }
            members.addAll(last.members());
        }
        return regions.items().size() == 1
                ? last
                : Membership.running(members, regions, List.of(regions), Resizer.NONE);
    }

    private static PodTemplate template(Field spec, Field container, StartFlags start, EngineProfile engine) {
        Field node = spec.get("template", "spec");
        Field pod = node.get("podTemplate", "spec");
        List<EngineFlag> flags = start.flags();
        // The pod template is laid over what the operator makes.
        Field image = container.get("image").text().isPresent() ? container.get("image") : node.get("image");
        DataVolume volume = new DataVolume(
                StartFlags.VOLUME, StartFlags.STORE, storage(node.get("dataStore")), container, pod.get("volumes"));
        List<EngineMemorySetting> reservations = EngineMemorySetting.among(
                engine,
                setting -> flags.stream()
                        .filter(it -> ("--" + it.name()).equals(setting.name()))
                        .map(EngineFlag::value)
                        .toList());
        PodTemplate.Compute compute = PodFields.compute(pod, container, reservations);
        Field own = container.get("resources");
        Field resources =
                own.entries().isEmpty() ? node.get("resourceRequirements").or(own) : own;
        OperatorDefaults defaults = new OperatorDefaults(spec).orElse(node.get("localityMappings"), LOCALITIES);
        return new PodTemplate(
                image.text()
                        .map(it -> EngineRelease.of(ImageReference.parse(it), image, engine, flags))
                        .orElse(EngineRelease.unknown(flags)),
                new PodTemplate.Compute(ContainerResources.read(resources), compute.others(), reservations),
                withFailover(start.on(volume), node.get("walFailoverSpec")),
                PodFields.restartsIn(defaults.spec()));
    }

    private static PodTemplate.Storage storage(Field store) {
        Field claim = store.get("volumeClaimTemplate");
        Field source = store.get("volumeSource");
        if (claim.present()) {
            return StorageFields.onClaim(
                    claim.get("metadata", "name").text().orElse(StartFlags.VOLUME), claim.get("spec"));
        }
        if (source.get("hostPath").present()) {
            return StorageFields.on(StartFlags.onHost(source.get("hostPath")));
        }
        DataDirectory.Backing backing = source.present()
                ? Volumes.backing(source, "the store", Set.of())
                : new DataDirectory.Unknown("there is no dataStore, and the operator's default is not published");
        return StorageFields.on(new DataDirectory("data", backing, source));
    }

    /** A node that has failed its log over needs that volume until it has once started with failover disabled. */
    private static PodTemplate.Storage withFailover(PodTemplate.Storage stores, Field failover) {
        Field status = failover.get("status");
        if (status.text().isEmpty()) {
            return stores;
        }
        String name = failover.get("name").text().orElse("datadir-wal-failover");
        List<VolumeClaim> claims = new ArrayList<>(stores.claims());
        claims.add(new VolumeClaim(name, Quantity.read(failover.get("size")), failover.get("storageClassName")));
        List<DataDirectory> directories = new ArrayList<>(stores.directories());
        if (status.is("enable")) {
            directories.add(new DataDirectory("failover WAL", new DataDirectory.Persistent(name, Set.of()), failover));
        }
        return new PodTemplate.Storage(directories, claims, stores.persist());
    }
}
