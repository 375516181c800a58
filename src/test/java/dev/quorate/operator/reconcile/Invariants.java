package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.BackupSettings;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Judges each thing that the operator does by the world's true state, with arithmetic of its own. The operator is not
 * blamed for a failure that began during the pass, which it could not have seen.
 */
final class Invariants {
    private final World world;
    private final SimulatedEngine engine;
    private final Set<String> upAtSomePoint = new HashSet<>();
    private final Set<String> readyThroughout = new HashSet<>();
    private final Set<String> grantedEarlier = new HashSet<>();
    private final Set<String> claimsEverMade = new HashSet<>();
    private final Set<String> shownHealthy = new HashSet<>();
    private final Set<String> runningThroughout = new HashSet<>();

    /** The operator reads pods before it asks the engine, and cannot see a deletion in between. */
    private final Set<String> liveAtFirst = new HashSet<>();

    /** The voters that were to stay, if one had been marked as diverged. */
    private final Set<String> keptAtFirst = new HashSet<>();

    private boolean unservedAtFirst;
    private String markedLeader = "";
    final StatusTruth truth;
    final RecoveryInvariants recovery;
    final BackupInvariants backups;
    final AdoptionInvariants adoption;

    Invariants(World world) {
        this.world = world;
        this.engine = world.engine;
        this.truth = new StatusTruth(world, upAtSomePoint, readyThroughout);
        this.recovery = new RecoveryInvariants(world);
        this.backups = new BackupInvariants(world);
        this.adoption = new AdoptionInvariants(world, upAtSomePoint, readyThroughout);
    }

    void passBegins() {
        upAtSomePoint.clear();
        readyThroughout.clear();
        runningThroughout.clear();
        grantedEarlier.clear();
        readyThroughout.addAll(engine.membership.keySet());
        runningThroughout.addAll(engine.running.keySet());
        liveAtFirst.clear();
        engine.running.keySet().stream().filter(world::hasLivePod).forEach(liveAtFirst::add);
        if (engine.traits().joinsOnStart()) {
            // Nor can it see one that joins during the pass, and that one holds nothing yet.
            runningThroughout.retainAll(engine.membership.keySet());
        }
        world.evictions.pending().ifPresent(grantedEarlier::add);
        truth.passBegins();
        recovery.passBegins();
        adoption.passBegins();
        unservedAtFirst =
                Stream.concat(world.pods().stream(), world.old.members.stream()).noneMatch(world::isReady);
        markedLeader = isMarked(engine.leader) ? engine.leader : "";
        keptAtFirst.clear();
        if (engine.voters().stream().anyMatch(this::isMarked)) {
            world.record().orElseThrow().members().stream()
                    .filter(it -> it.stage() == MemberRecord.Stage.VOTING)
                    .forEach(it -> keptAtFirst.add(it.name()));
        }
        look();
    }

    boolean isMarked(String member) {
        return claim(member)
                .filter(it ->
                        !Labels.annotation(it, QuorateAnnotations.DIVERGED).isEmpty())
                .isPresent();
    }

    /** By name, or through its data. */
    private boolean isAskedToGo(String member) {
        ClusterRecord record = world.record().orElseThrow();
        return record.accepted().isOffline(member)
                || (record.adoption() != null && record.adoption().stage() == Adoption.Stage.WITHDRAWING)
                || (record.operation() != null && record.operation().member().equals(member))
                || claim(member).filter(it -> !it.isMarkedForDeletion()).isEmpty()
                || world.kubelet.disk(member).filter(disk -> disk.applied > 0).isEmpty();
    }

    private Optional<PersistentVolumeClaim> claim(String member) {
        return world.api.find(PersistentVolumeClaim.class, ClusterNames.claim(member));
    }

    void look() {
        List<String> caughtUp = engine.caughtUp();
        truth.look(caughtUp);
        List<String> serving = new ArrayList<>(caughtUp.size());
        for (String member : caughtUp) {
            if (world.isReady(member)) {
                serving.add(member);
                upAtSomePoint.add(member);
            } else if (liveAtFirst.contains(member) || world.hasLivePod(member)) {
                upAtSomePoint.add(member);
            }
        }
        recovery.look(serving);
        adoption.look();
        readyThroughout.removeIf(it -> !serving.contains(it) || engine.hiddenFromOperator.contains(it));
        runningThroughout.removeIf(it ->
                !engine.running.containsKey(it) || !world.hasLivePod(it) || world.kubelet.unplugged.containsKey(it));
    }

    /** For a user who gives the old cluster up. */
    void forgetMembers() {
        shownHealthy.clear();
    }

    void startsEmpty(String member, EnginePods.Boot boot) {
        require(boot != EnginePods.Boot.FOUND || engine.acknowledged == 0, member + " founds a second cluster");
        require(!shownHealthy.contains(member), member + " returns with an empty disk under its old identity");
    }

    void asks(EngineCall call, String member) {
        adoption.asks(call, member);
        require(
                engine.queued.stream()
                        .allMatch(it -> it.call() == EngineCall.HAND_OVER
                                || (it.call() == call && it.member().equals(member))),
                call + " " + member + " overlaps " + engine.queued);
        if (call == EngineCall.HAND_OVER) {
            require(
                    engine.traits().leadership() == EngineTraits.Leadership.TRANSFERABLE,
                    "this engine cannot hand over");
            return;
        }
        if (call == EngineCall.DEFRAGMENT) {
            // It stays healthy if the call is over at once.
            Set<String> up = Set.copyOf(upAtSomePoint);
            takesDown(member, "defragments ");
            upAtSomePoint.addAll(up);
        }
        if (!Set.of(EngineCall.ADD, EngineCall.PROMOTE, EngineCall.REMOVE).contains(call)) {
            return;
        }
        require(
                call == EngineCall.REMOVE || markedLeader.isEmpty() || !markedLeader.equals(engine.leader),
                member + " would copy " + markedLeader + ", which has diverged");
        require(
                call != EngineCall.REMOVE || !keptAtFirst.contains(member) || isAskedToGo(member),
                "gives up the data of " + member + " unasked, while the members differ");
        List<String> before = engine.voters();
        Set<String> after = new TreeSet<>(before);
        if (call == EngineCall.REMOVE) {
            after.remove(member);
        } else if (call == EngineCall.PROMOTE || !engine.traits().hasLearners()) {
            after.add(member);
        }
        require(
                after.stream()
                                .filter(it -> !engine.ranges.departing.containsKey(it))
                                .count()
                        >= engine.traits().voting().fewestVoters(),
                call + " " + member + " leaves too few");
        boolean growsASingleVoter = call == EngineCall.ADD && before.size() == 1;
        require(hasMajority(before, member), call + " " + member + " without a majority of the old voters " + before);
        require(
                growsASingleVoter || hasMajority(after, member),
                call + " " + member + " without a majority of the new voters " + after);
    }

    void admit(String verb, HasMetadata object) {
        String name = SimulatedApi.name(object);
        if (adoption.admit(verb, object)) {
            return;
        }
        if (object instanceof QuorumBackup backup) {
            if (verb.equals("status")) {
                backups.reports(backup);
            } else if (verb.equals("delete")) {
                backups.deletes(backup);
            }
        } else if (object instanceof Job job) {
            if (verb.equals("create")) {
                recovery.createsJob(job);
            }
        } else if (name.equals(BackupSettings.claimOf(World.NAME))) {
            require(
                    !verb.equals("delete") || !world.kubelet.canMount(name),
                    "deletes the claim that holds the backups");
        } else if (verb.equals("update") && object instanceof ConfigMap stored) {
            records(world.record().orElseThrow(), world.recordIn(stored));
        } else if (verb.equals("create") && object instanceof PersistentVolumeClaim) {
            String member = name.substring(ClusterNames.claim("").length());
            recovery.createsClaim(member);
            require(
                    claimsEverMade.add(name) || !shownHealthy.contains(member),
                    "the number of " + name + " is used twice");
        } else if (verb.equals("create") && object instanceof Pod) {
            require(
                    !isMarked(name) || Labels.label(object, Labels.VOTER).equals("false"),
                    "sends clients to " + name + ", which has diverged");
        } else if (verb.equals("delete") && object instanceof Pod) {
            liveAtFirst.remove(name);
            deletesPod(name);
        } else if (verb.equals("delete")
                && !(object instanceof PersistentVolumeClaim)
                && world.record()
                        .filter(it -> it.awaitsAdoption() && it.members().isEmpty())
                        .isPresent()) {
            forgetMembers();
        } else if (verb.equals("delete")) {
            String member = name.replace(ClusterNames.claim(""), "");
            boolean leftOver = object instanceof PersistentVolumeClaim
                    && (!engine.membership.containsKey(member) || engine.acknowledged == 0);
            recovery.deletesClaim(member);
            require(leftOver || world.askedToDeleteData, "deletes " + name + ", which is still needed");
        } else if (verb.equals("status") && object instanceof QuorumCluster cluster) {
            reports(cluster);
        }
    }

    private void records(ClusterRecord before, ClusterRecord after) {
        List<String> voters = engine.voters();
        backups.records(
                before,
                after,
                2 * voters.stream().filter(readyThroughout::contains).count() > voters.size());
        recovery.records(before, after);
        adoption.records(after);
    }

    private void takesDown(String member, String verb) {
        List<String> voters = engine.voters();
        if (!voters.contains(member) || !runningThroughout.contains(member) || unservedAtFirst) {
            return;
        }
        require(
                engine.queued.stream().allMatch(it -> it.call() == EngineCall.HAND_OVER),
                verb + member + " during " + engine.queued);
        boolean askedFor =
                voters.size() < 3 && world.record().orElseThrow().accepted().replicas() < 3;
        upAtSomePoint.remove(member);
        require(
                voters.size() - voters.stream().filter(upAtSomePoint::contains).count()
                        <= engine.traits().voting().mostFailures(),
                verb + member + " while another is down");
        require(askedFor || hasMajority(voters, member), verb + member + " without a majority of " + voters);
    }

    private void deletesPod(String member) {
        List<String> voters = engine.voters();
        ClusterRecord record = world.record().orElse(null);
        if (record == null
                || !record.founded()
                || record.isRecovering()
                || (!record.isAdopting()
                        && (record.accepted().stopped()
                                || world.cluster().orElseThrow().isMarkedForDeletion()))) {
            return;
        }
        takesDown(member, "stops ");
        if (voters.contains(member) && readyThroughout.contains(member)) {
            require(
                    world.memberPods().stream()
                            .filter(pod -> voters.contains(SimulatedApi.name(pod)))
                            .allMatch(Kubelet::canRun),
                    "goes on to " + member + " after a member has failed");
        }
    }

    private void reports(QuorumCluster cluster) {
        ClusterStatus status = cluster.getStatus();
        status.members().stream()
                .filter(it -> it.healthy() && it.version() != null)
                .forEach(it -> shownHealthy.add(it.name()));
        truth.check(cluster);
    }

    /** An eviction counts against a step if it was granted before the pass, or if the step had to take the Lease. */
    private boolean hasMajority(Collection<String> voters, String subject) {
        Set<String> up = new HashSet<>(upAtSomePoint);
        world.evictions
                .pending()
                .filter(it -> !it.equals(subject)
                        && (grantedEarlier.contains(it)
                                || (readyThroughout.contains(subject)
                                        && engine.voters().contains(subject))))
                .ifPresent(up::remove);
        return 2 * voters.stream().filter(up::contains).count() > voters.size();
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError("The operator breaks the invariant: " + otherwise);
        }
    }
}
