package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.Invariants.require;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.RestoreSource;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.operator.backup.BackupResources;
import dev.quorate.operator.reconcile.SimulatedEngine.Disk;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a restore and a recovery may do, judged by what the disks and the store truly hold. */
final class RecoveryInvariants {
    private final World world;
    private final SimulatedEngine engine;
    private final Set<String> started = new HashSet<>();
    private final Map<String, JobOrder.Seed> seeded = new HashMap<>();
    private final Set<String> survivors = new HashSet<>();

    /** Those whose data this recovery may pass over: it is marked as wrong, or no node could mount it. */
    private final Set<String> excused = new HashSet<>();

    /** Ready for the whole pass, whether or not the operator can reach them. */
    private final Set<String> servingThroughout = new HashSet<>();

    final Set<String> fenced = new TreeSet<>();
    int recoveries;
    int restores;

    RecoveryInvariants(World world) {
        this.world = world;
        this.engine = world.engine;
    }

    void passBegins() {
        servingThroughout.clear();
        servingThroughout.addAll(engine.membership.keySet());
    }

    void look(List<String> serving) {
        servingThroughout.retainAll(serving);
    }

    void starts(String member) {
        require(!fenced.contains(member), member + " starts again, though it is fenced");
        started.add(member);
    }

    void cannotSchedule(JobOrder order) {
        if (order instanceof JobOrder.Read read) {
            excused.add(read.source().describe());
        }
    }

    void seeds(JobOrder.Seed order, Disk disk) {
        require(
                !started.contains(order.founder()) && (!disk.formatted || disk.generation == Generations.NONE),
                "a Job writes to the claim of " + order.founder() + ", which is a member's");
        seeded.put(order.founder(), order);
    }

    void createsJob(Job job) {
        PodSpec pod = SimulatedJobs.template(job);
        Set<String> writable = Stream.concat(pod.getInitContainers().stream(), pod.getContainers().stream())
                .flatMap(it -> it.getVolumeMounts().stream())
                .filter(it -> !Objects.equals(it.getReadOnly(), true))
                .map(VolumeMount::getName)
                .collect(Collectors.toSet());
        for (Volume volume : pod.getVolumes()) {
            if (volume.getPersistentVolumeClaim() != null && writable.contains(volume.getName())) {
                String claim = volume.getPersistentVolumeClaim().getClaimName();
                require(
                        started.stream().map(ClusterNames::claim).noneMatch(claim::equals),
                        "a Job may write to " + claim);
            }
        }
    }

    void createsClaim(String member) {
        world.record()
                .filter(it -> !it.founded())
                .flatMap(it -> it.accepted().restore())
                .ifPresent(source -> require(
                        copyOf(source).filter(BackupStore.Copy::whole).isPresent(),
                        "makes the claim of " + member + " for a backup that is unfit"));
    }

    void deletesClaim(String member) {
        require(world.askedToDeleteData || !survivors.contains(member), "deletes the volume of the survivor " + member);
    }

    void records(ClusterRecord before, ClusterRecord after) {
        if (after.isRecovering() && !before.isRecovering()) {
            begins(after);
        }
        before.pendingFounder()
                .map(MemberRecord::name)
                .filter(founder ->
                        after.member(founder).filter(MemberRecord::isMember).isPresent())
                .ifPresent(founder -> founds(founder, before));
    }

    private void begins(ClusterRecord record) {
        require(world.user.consents.contains(record.operation().uid()), "begins to recover without consent");
        Set<String> mayVote = new HashSet<>(engine.voters());
        record.members().stream().filter(MemberRecord::isMember).forEach(it -> mayVote.add(it.name()));
        require(
                2 * engine.voters().stream().filter(servingThroughout::contains).count() <= mayVote.size(),
                "begins to recover while a quorum serves");
        excused.clear();
        engine.voters().stream().filter(world.invariants::isMarked).forEach(excused::add);
    }

    private void founds(String founder, ClusterRecord before) {
        JobOrder.Seed order = seeded.get(founder);
        require(order != null, "founds the cluster on " + founder + ", which has been given no data");
        long writes = order.position().index();
        if (before.founded()) {
            recoveries++;
            require(
                    before.operation() != null
                            && world.user.consents.contains(before.operation().uid()),
                    "gives up writes without consent");
            String named = before.operation().member();
            require(named.isEmpty() || named.equals(order.source().describe()), "recovers from another than " + named);
            for (String voter : engine.voters()) {
                Disk disk = world.kubelet
                        .lastingDisk(voter)
                        .filter(it -> it.formatted)
                        .orElse(null);
                if (disk != null) {
                    survivors.add(voter);
                    require(
                            !named.isEmpty() || excused.contains(voter) || disk.damaged || disk.applied <= writes,
                            "loses writes that the survivor " + voter + " holds");
                }
            }
        } else {
            restores++;
            require(engine.acknowledged == 0, "restores over acknowledged writes");
            require(
                    before.accepted()
                            .restore()
                            .flatMap(this::copyOf)
                            .filter(it -> it.writes() == writes)
                            .isPresent(),
                    "restores other data than the spec names");
        }
        before.members().stream()
                .map(MemberRecord::name)
                .filter(it -> !it.equals(founder))
                .forEach(fenced::add);
        world.trace("the cluster is founded on " + founder);
        engine.generations.succeed(founder, world.kubelet.disk(founder).orElseGet(Disk::new));
    }

    private Optional<BackupStore.Copy> copyOf(RestoreSource source) {
        Optional<BackupLocation> location = source instanceof RestoreSource.Stored stored
                ? Optional.of(stored.location())
                : world.api
                        .find(QuorumBackup.class, ((RestoreSource.Named) source).backup())
                        .flatMap(it -> BackupResources.stateOf(it).status().start())
                        .map(BackupState.Start::location);
        return location.flatMap(world.store::at);
    }
}
