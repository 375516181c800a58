package dev.quorate.operator.reconcile;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.reconcile.SimulatedEngine.Disk;
import dev.quorate.survey.Survey;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A StatefulSet that runs the engine before the operator does: its controller, its pods' kubelet, and a start script like Bitnami's. */
final class OldStatefulSet {
    static final String NAME = "old";
    static final Map<String, String> SELECTOR = Map.of("app", NAME);

    private final World world;
    private final SimulatedApi api;
    private final Map<String, Disk> disks = new TreeMap<>();

    /** The members that it began with. None if there is no StatefulSet. */
    final List<String> members = new ArrayList<>();

    OldStatefulSet(World world) {
        this.world = world;
        this.api = world.api;
    }

    static boolean has(String pod) {
        return pod.startsWith(NAME + "-");
    }

    /** Runs until its members serve. */
    void start(int size) {
        IntStream.range(0, size).forEach(ordinal -> members.add(NAME + "-" + ordinal));
        members.forEach(member -> world.engine.membership.put(member, true));
        apply();
        world.runUntil("serving", () -> members.stream().allMatch(world::isReady) && world.engine.acknowledged > 0);
    }

    /** As Git has them. */
    void apply() {
        if (api.find(StatefulSet.class, NAME).isEmpty()) {
            api.add(new StatefulSetBuilder()
                    .withNewMetadata()
                    .withName(NAME)
                    .endMetadata()
                    .withNewSpec()
                    .withNewTemplate()
                    .withNewMetadata()
                    .withLabels(SELECTOR)
                    .endMetadata()
                    .withNewSpec()
                    .endSpec()
                    .endTemplate()
                    .endSpec()
                    .withNewStatus()
                    .withUpdateRevision("old-1")
                    .endStatus()
                    .build());
            consent(true);
        }
        if (api.find(Service.class, NAME).isEmpty()) {
            api.add(service());
        }
        scale(members.size());
    }

    void scale(int replicas) {
        world.trace("the StatefulSet is scaled to " + replicas);
        api.edit(StatefulSet.class, NAME, it -> it.getSpec().setReplicas(replicas));
    }

    void consent(boolean given) {
        world.trace("the StatefulSet's owner consents: " + given);
        api.edit(
                StatefulSet.class,
                NAME,
                it -> it.getMetadata()
                        .setAnnotations(given ? Map.of(QuorateAnnotations.ADOPTED_BY, World.NAME) : Map.of()));
    }

    /** As Helm does, whatever the annotations say. */
    void uninstall() {
        world.trace("the old manifests are removed");
        api.find(Service.class, NAME).ifPresent(api::remove);
        api.find(StatefulSet.class, NAME).ifPresent(api::remove);
    }

    private static Service service() {
        return new ServiceBuilder()
                .withNewMetadata()
                .withName(NAME)
                .endMetadata()
                .withNewSpec()
                .withClusterIP("10.0.0.1")
                .withSelector(SELECTOR)
                .endSpec()
                .build();
    }

    Survey survey() {
        Inheritance.ClientService service = new Inheritance.ClientService(
                NAME, SELECTOR, new ObjectMapper().valueToTree(service()).toString());
        return new Survey.Adoptable(
                ClusterSpec.of(Map.of("engine", world.engine.id())),
                new Inheritance(NAME, NAME, Transport.standard(false), List.of(), Map.of(), List.of(service)),
                List.of());
    }

    Optional<Disk> disk(String member) {
        return Optional.ofNullable(disks.get(member));
    }

    static boolean isSelected(Pod pod) {
        return pod.getMetadata().getLabels().entrySet().containsAll(SELECTOR.entrySet());
    }

    void tick() {
        if (members.isEmpty()) {
            return;
        }
        int replicas = api.find(StatefulSet.class, NAME)
                .map(it -> it.getSpec().getReplicas())
                .orElse(0);
        // The controller makes pods in batches of 1, 2, 4 and so on, and ends with the batch in which a name was taken.
        boolean taken = false;
        for (int ordinal = 0; ordinal < replicas && !(taken && Integer.bitCount(ordinal + 1) == 1); ordinal++) {
            String name = NAME + "-" + ordinal;
            Optional<Pod> pod = api.find(Pod.class, name);
            taken |= pod.filter(it -> !isSelected(it)).isPresent();
            if (pod.isEmpty() && world.chance(0.7)) {
                api.add(new PodBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withLabels(SELECTOR)
                        .endMetadata()
                        .withNewSpec()
                        .endSpec()
                        .build());
            }
        }
        for (Pod pod : api.all(Pod.class)) {
            String name = SimulatedApi.name(pod);
            if (!has(name) || !world.chance(0.7)) {
                continue;
            }
            if (isSelected(pod)
                    && !pod.isMarkedForDeletion()
                    && MemberRecord.numberOf(NAME, name).orElseThrow() >= replicas) {
                api.remove(pod);
            } else {
                sync(pod, name);
            }
        }
    }

    private void sync(Pod pod, String name) {
        PodStatuses statuses = world.kubelet.statuses;
        if (pod.isMarkedForDeletion()
                && !world.engine.generations.runs(name)
                && pod.getFinalizers().isEmpty()) {
            api.erase(pod);
        } else if (pod.getSpec().getNodeName() == null) {
            if (pod.getSpec().getSchedulerName() == null && !pod.isMarkedForDeletion()) {
                api.edit(
                        Pod.class,
                        name,
                        it -> it.setSpec(
                                it.getSpec().edit().withNodeName("node").build()));
            }
        } else if (pod.isMarkedForDeletion() || isPastDeadline(pod)) {
            world.kubelet.end(name);
        } else if (world.engine.generations.runs(name)) {
            statuses.show(pod, world.engine.generations.passesProbe(name) ? "ready" : "running", "");
        } else if (!"Failed".equals(statuses.of(pod))) {
            world.invariants.adoption.starts(pod);
            Disk disk = disks.computeIfAbsent(name, it -> new Disk());
            disk.formatted = true;
            world.engine.generations.start(name, disk);
            if (world.engine.traits().hasLearners()
                    && world.engine.hasQuorum()
                    && world.engine.membership.putIfAbsent(name, true) == null) {
                world.trace(name + " adds itself");
            }
            statuses.show(pod, "running", "");
        }
    }

    private boolean isPastDeadline(Pod pod) {
        Long deadline = pod.getSpec().getActiveDeadlineSeconds();
        return deadline != null
                && !world.now()
                        .isBefore(Instant.parse(pod.getMetadata().getCreationTimestamp())
                                .plusSeconds(deadline));
    }
}
