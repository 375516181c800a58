package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Version;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.reconcile.SimulatedEngine.Disk;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The kubelet, a storage driver and the garbage collector, each in its own time. */
public final class Kubelet {
    public static final String MISSING_IMAGE = "localhost/missing";
    static final String MISSING_CLASS = "missing";
    static final String FATAL_SETTING = "no-such-flag";

    /** As with 0.6 bytes of memory: the pod stays in ContainerCreating, and its status never says why. */
    static final String TINY_MEMORY = "600m";

    /** Its pod runs and answers nobody, as behind a NetworkPolicy. */
    static final String ISOLATING_LABEL = "isolated";

    /** Members whose node is gone, and members whose pods their kubelet rejects. */
    final Set<String> stranded = new HashSet<>();

    final Set<String> rejected = new HashSet<>();

    /** Members whose node has lost the API server, with the UID of the pod there. Its process lives on, and keeps its volume. */
    final Map<String, String> unplugged = new TreeMap<>();

    /** As with an etcd whose /health cannot leave an alarm out. */
    boolean quotaFailsProbe;

    private final World world;
    private final SimulatedApi api;
    private final Map<String, Disk> disks = new HashMap<>();

    private final Map<String, Pod> lastStarted = new HashMap<>();
    final PodStatuses statuses;

    Kubelet(World world) {
        this.world = world;
        this.api = world.api;
        this.statuses = new PodStatuses(world);
    }

    static boolean canRun(Pod pod) {
        Container container = pod.getSpec().getContainers().get(0);
        return !container.getImage().equals(MISSING_IMAGE)
                && !container.getArgs().get(0).contains(FATAL_SETTING)
                && !memory(pod).equals(TINY_MEMORY);
    }

    static String memory(Pod pod) {
        return String.valueOf(
                pod.getSpec().getContainers().get(0).getResources().getLimits().get("memory"));
    }

    Optional<Disk> disk(String member) {
        if (OldStatefulSet.has(member)) {
            return world.old.disk(member);
        }

        return api.find(PersistentVolumeClaim.class, ClusterNames.claim(member))
                .map(claim -> disks.get(claim.getMetadata().getUid()));
    }

    /** Unless its claim is being deleted. */
    Optional<Disk> lastingDisk(String member) {
        return api.find(PersistentVolumeClaim.class, ClusterNames.claim(member))
                .filter(claim -> !claim.isMarkedForDeletion())
                .flatMap(claim -> disk(member));
    }

    boolean canMount(String claim) {
        return api.find(PersistentVolumeClaim.class, claim)
                        .filter(it -> disks.containsKey(it.getMetadata().getUid()))
                        .isPresent()
                && unplugged.keySet().stream().map(ClusterNames::claim).noneMatch(claim::equals);
    }

    void unplug(String member) {
        api.find(Pod.class, member)
                .filter(pod -> world.engine.generations.runs(member) && !OldStatefulSet.has(member))
                .ifPresent(
                        pod -> unplugged.putIfAbsent(member, pod.getMetadata().getUid()));
    }

    void forceDeletion(String member) {
        api.find(Pod.class, member).filter(this::isUnplugged).ifPresent(pod -> {
            world.trace("the deletion of " + member + " is forced");
            api.erase(pod);
        });
    }

    /** The kubelet ends a process whose pod has gone. */
    void plugIn(String member) {
        world.trace("the node of " + member + " is back");
        if (api.find(Pod.class, member).filter(this::isUnplugged).isEmpty()) {
            world.engine.generations.stop(member);
        }
        unplugged.remove(member);
    }

    private boolean isUnplugged(Pod pod) {
        return pod.getMetadata().getUid().equals(unplugged.get(SimulatedApi.name(pod)));
    }

    /** From the manifest of the last that it ran in. */
    void makePodByHand(String member) {
        Pod last = lastStarted.get(member);
        if (last != null && api.find(Pod.class, member).isEmpty()) {
            world.trace("somebody makes a pod for " + member);
            api.add(new Pod(
                    "v1",
                    "Pod",
                    last.getMetadata().edit().addToLabels(Labels.VOTER, "true").build(),
                    last.getSpec(),
                    null));
        }
    }

    void crash(String member) {
        world.engine.generations.stop(member);
        api.find(Pod.class, member).ifPresent(pod -> statuses.show(pod, "crashed", "killed"));
    }

    /** Its engine ends at each start, until its disk is replaced. */
    void damage(String member) {
        disk(member).ifPresent(disk -> disk.damaged = true);
        crash(member);
    }

    /** As under node pressure: the pod stays, and never runs again. */
    void end(String member) {
        world.engine.generations.stop(member);
        api.find(Pod.class, member).ifPresent(pod -> statuses.show(pod, "Failed", ""));
    }

    void wipe(String member) {
        disk(member).filter(disk -> !OldStatefulSet.has(member)).ifPresent(disk -> {
            disk.formatted = false;
            disk.applied = 0;
        });
        crash(member);
    }

    /** Until the volume grows. */
    void fill(String member) {
        disk(member).ifPresent(disk -> disk.full = true);
        crash(member);
    }

    /** As a person would, who frees space and mends data by hand. */
    void mendDisks() {
        disks.values().forEach(disk -> {
            disk.full = false;
            disk.diverged = false;
        });
        api.all(PersistentVolumeClaim.class).stream()
                .filter(claim -> Stream.of(QuorateAnnotations.DIVERGED, Labels.DATA_GROUP)
                        .anyMatch(mark -> !Labels.annotation(claim, mark).isEmpty()))
                .forEach(claim -> api.edit(
                        PersistentVolumeClaim.class,
                        SimulatedApi.name(claim),
                        it -> it.getMetadata().setAnnotations(Map.of())));
    }

    /** Puts a copy of a disk back under a new claim, as a restore from an observation does. */
    void restore(PersistentVolumeClaim backup) {
        PersistentVolumeClaim claim = api.add(backup.edit()
                .editMetadata()
                .addToAnnotations(Labels.RESTORED, "true")
                .endMetadata()
                .build());
        Disk disk = new Disk();
        disk.formatted = true;
        disks.put(claim.getMetadata().getUid(), disk);
    }

    void tick() {
        world.memberPods().stream().filter(pod -> world.chance(0.7)).forEach(this::sync);
        api.all(PersistentVolumeClaim.class).stream()
                .filter(claim -> world.chance(0.7))
                .forEach(this::sync);
        String owner = world.cluster().map(it -> it.getMetadata().getUid()).orElse("");
        api.all(HasMetadata.class).stream()
                .filter(it -> !it.getMetadata().getOwnerReferences().isEmpty()
                        && !it.hasOwnerReferenceFor(owner)
                        && !it.isMarkedForDeletion())
                .forEach(api::remove);
    }

    private void sync(Pod pod) {
        String member = SimulatedApi.name(pod);
        if (isUnplugged(pod)) {
            statuses.show(pod, "running", "");
        } else if (unplugged.containsKey(member)) {
            if (pod.isMarkedForDeletion()) {
                api.erase(pod);
            } else {
                statuses.show(pod, "unschedulable", "");
            }
        } else if (stranded.contains(member)) {
            world.engine.generations.stop(member);
        } else if (rejected.contains(member) && !pod.isMarkedForDeletion()) {
            end(member);
        } else if (pod.isMarkedForDeletion()) {
            if (!world.engine.generations.stop(member)) {
                api.erase(pod);
            }
        } else if (world.engine.generations.runs(member)) {
            boolean probeFails = quotaFailsProbe && world.engine.data.alarm;
            statuses.show(pod, world.engine.generations.passesProbe(member) && !probeFails ? "ready" : "running", "");
        } else if (!"Failed".equals(statuses.of(pod))) {
            start(pod, member);
        }
    }

    private void start(Pod pod, String member) {
        Container container = pod.getSpec().getContainers().get(0);
        Map<String, String> record = api.find(ConfigMap.class, ClusterNames.recordOf(World.NAME))
                .map(ConfigMap::getData)
                .orElse(Map.of());
        Map<String, String> variables = new HashMap<>();
        container
                .getEnv()
                .forEach(it -> variables.put(
                        it.getName(),
                        record.get(it.getValueFrom().getConfigMapKeyRef().getKey())));
        boolean crowded = world.memberPods().size() > world.room
                && !Set.of("running", "ready", "crashed").contains(statuses.of(pod));
        if (disk(member).isEmpty() || crowded) {
            statuses.show(pod, "unschedulable", "");
        } else if (memory(pod).equals(TINY_MEMORY) || variables.containsValue(null)) {
            statuses.show(pod, "waiting", "ContainerCreating");
        } else if (container.getImage().equals(MISSING_IMAGE)) {
            statuses.show(pod, "waiting", "ImagePullBackOff");
        } else if (disk(member).get().damaged) {
            statuses.show(pod, "crashed", SimulatedEngine.DAMAGED);
        } else if (!canRun(pod)) {
            statuses.show(pod, "crashed", "flag provided but not defined");
        } else {
            lastStarted.put(member, pod);
            world.engine.isolated.remove(member);
            if (pod.getMetadata().getLabels().containsKey(ISOLATING_LABEL)) {
                world.engine.isolated.add(member);
            }
            world.engine
                    .start(
                            member,
                            disk(member).get(),
                            EnginePods.Boot.valueOf(variables.get("BOOT")),
                            List.of(variables.get("PEERS").split(",")),
                            Version.parse(container.getImage().replaceFirst(".*:v?", ""))
                                    .orElseThrow())
                    .ifPresentOrElse(
                            terminationMessage -> statuses.show(pod, "crashed", terminationMessage),
                            () -> statuses.show(pod, "running", ""));
        }
    }

    private void sync(PersistentVolumeClaim claim) {
        String name = SimulatedApi.name(claim);
        var requests = claim.getSpec().getResources().getRequests();
        if (claim.isMarkedForDeletion()) {
            if (api.find(Pod.class, name.substring(ClusterNames.claim("").length()))
                            .isEmpty()
                    && !world.jobs.mounts(name)) {
                api.erase(claim);
            }
        } else if (!MISSING_CLASS.equals(claim.getSpec().getStorageClassName())
                && (claim.getStatus() == null
                        || !claim.getStatus().getCapacity().toString().equals(requests.toString()))) {
            disks.computeIfAbsent(claim.getMetadata().getUid(), uid -> new Disk()).full = false;
            PersistentVolumeClaimStatus status = new PersistentVolumeClaimStatus();
            status.setCapacity(requests);
            api.edit(PersistentVolumeClaim.class, name, it -> it.setStatus(status));
        }
    }
}
