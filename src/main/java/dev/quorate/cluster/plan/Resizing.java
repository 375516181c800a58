package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.quorum.Divergence;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.cluster.state.PodState;
import dev.quorate.model.value.Quorum;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes the membership, one member at a time. Those that add nothing to the quorum leave first, then others join, and
 * healthy voters leave last, so that the cluster is never weaker than it has to be.
 */
record Resizing(ClusterFacts cluster, MemberSelection selection) {
    static Stream<Decision> next(ClusterFacts cluster) {
        Optional<Decision> open = EngineSteps.awaitOpenCall(cluster);
        if (open.isPresent() || !cluster.hasMembership()) {
            return open.stream();
        }
        if (!cluster.unknownMembers().isEmpty()) {
            return Stream.of(new Wait("Waiting for unknown members to be removed"));
        }
        return new Resizing(cluster, MemberSelection.of(cluster)).decisions();
    }

    /** With no removal to take back, nothing would show when such a request had landed. */
    private Decision recall(MemberRecord member) {
        return cluster.replicasToMove(member.name()).isPresent()
                ? EngineSteps.ask(cluster, EngineCall.RECALL, member.name())
                : Decision.Step.recordOnly(
                        member.name() + " stays after all", cluster.record().with(member.withStage(Stage.VOTING)));
    }

    private Stream<Decision> decisions() {
        List<Decision> decisions = new ArrayList<>();
        List<MemberRecord> lastLeavers = new ArrayList<>();
        selection.staying().stream().filter(it -> it.stage() == Stage.LEAVING).forEach(it -> decisions.add(recall(it)));
        Optional<String> objection =
                selection.surplus().isEmpty() ? Optional.empty() : Divergence.objectionToShrinking(cluster);
        List<Decision> held = new ArrayList<>();
        for (MemberRecord leaver : selection.leaving()) {
            if (cluster.entry(leaver.name()).isEmpty()) {
                if (leaver.stage() == Stage.NEW) {
                    decisions.add(giveUp(leaver));
                }
            } else if (objection.isPresent()
                    && leaver.stage() == Stage.VOTING
                    && selection.surplus().contains(leaver)) {
                held.add(new Wait("Cannot remove %s yet: %s".formatted(leaver.name(), objection.get())));
            } else if (cluster.groups().isDisputed() && QuorumSafety.mayGoWithout(cluster, leaver.name())) {
                // Naming it is a person's verdict, and its successor cannot join before that is carried out.
                decisions.add(handOverOrRemove(leaver));
            } else if ((cluster.disruptionOf(leaver.name()).isEmpty() || cluster.hasDiverged(leaver.name()))
                    && QuorumSafety.mayGoWithout(cluster, leaver.name())) {
                decisions.add(EngineSteps.change(cluster, EngineCall.REMOVE, leaver.name()));
            } else {
                lastLeavers.add(leaver);
            }
        }
        Optional<Decision> joining = selection.joiner().map(this::advance).or(this::beginNewMember);
        if (!decisions.isEmpty()) {
            joining.filter(it -> cluster.traits().has(EngineTraits.Trait.REMOVAL_NEEDS_ROOM))
                    .ifPresent(it -> decisions.add(0, it));
        } else {
            joining.ifPresent(decisions::add);

            // First the one that holds the Lease, then one whose data will not outlast its pod, and the leader last.
            lastLeavers.stream()
                    .min(Comparator.comparing((MemberRecord it) -> cluster.isAvailable(it.name()))
                            .thenComparing(it -> !cluster.isLosingData(it))
                            .thenComparing(it -> cluster.leads(it.name())))
                    .filter(this::mayRemoveNow)
                    .map(this::handOverOrRemove)
                    .ifPresent(decisions::add);
        }
        return Stream.concat(decisions.stream(), held.stream());
    }

    private Decision giveUp(MemberRecord leaver) {
        ClusterRecord record = cluster.record().with(leaver.withStage(Stage.GONE));
        return Step.recordOnly(
                "Give up " + leaver.name() + ", which has not joined", record.progressedAt(cluster.now()));
    }

    private Optional<Decision> beginNewMember() {
        if (selection.staying().size() >= cluster.record().wantedMembers()) {
            return Optional.empty();
        }
        Optional<MemberRecord> untried =
                selection.staying().stream().filter(it -> !it.hasServed()).findFirst();
        if (untried.isPresent()) {
            return untried.map(cluster::waitFor);
        }
        String name = MemberNames.free(cluster, cluster.record());
        ClusterRecord record = cluster.record().with(MemberRecord.pending(name, Stage.NEW, revisionOfJoiner()));
        return Optional.of(Step.recordOnly("Begin a new member, " + name, record.progressedAt(cluster.now())));
    }

    /** The newest, unless a member is failing on it. */
    private String revisionOfJoiner() {
        return RollingRestart.mayTryTarget(cluster, "")
                ? cluster.targetRevision()
                : cluster.members().stream()
                        .filter(it -> cluster.isHealthy(it.name()))
                        .map(MemberRecord::revision)
                        .findFirst()
                        .orElse(cluster.targetRevision());
    }

    private Decision advance(MemberRecord joiner) {
        if (joiner.stage() == Stage.LEARNING) {
            return cluster.isHealthy(joiner.name())
                    ? EngineSteps.change(cluster, EngineCall.PROMOTE, joiner.name())
                    : cluster.waitFor(joiner);
        }
        boolean prepared = cluster.traits().hasLearners()
                ? cluster.canRestart(joiner)
                : cluster.record().isAdopting() ? follows(joiner) : cluster.runs(joiner.name());
        return prepared && !cluster.traits().joinsOnStart()
                ? EngineSteps.change(cluster, EngineCall.ADD, joiner.name())
                : cluster.waitFor(joiner);
    }

    /** Given its vote before that, it would count against the failures that an adopted ensemble must go on surviving. */
    private boolean follows(MemberRecord joiner) {
        return cluster.podIs(joiner.name(), PodState.Phase.READY)
                && cluster.report(joiner.name())
                        .filter(EngineView.Report::caughtUp)
                        .isPresent();
    }

    /** Once its successor votes, or if there is no room for the successor until it has gone. */
    private boolean mayRemoveNow(MemberRecord leaver) {
        int replicas = cluster.record().wantedMembers();

        boolean crowded = selection
                .joiner()
                .filter(it -> cluster.podIs(it.name(), PodState.Phase.UNSCHEDULABLE) && fitsInPlaceOf(it, leaver))
                .isPresent();
        return selection.established() >= replicas
                || (crowded
                        && cluster.isOverdue()
                        && Quorum.spare(replicas) > 0
                        && cluster.voters().size() >= replicas);
    }

    /** Otherwise something else may be what keeps it from being scheduled. */
    private boolean fitsInPlaceOf(MemberRecord joiner, MemberRecord leaver) {
        return joiner.revision().equals(leaver.revision())
                && cluster.claim(joiner)
                        .flatMap(claim -> cluster.claim(leaver)
                                .filter(old -> old.storageClass().equals(claim.storageClass())
                                        && (claim.isBound() || !old.requested().isBelow(claim.requested()))))
                        .isPresent();
    }

    private Decision handOverOrRemove(MemberRecord leaver) {
        Decision removal = EngineSteps.change(cluster, EngineCall.REMOVE, leaver.name());
        return removal instanceof Step
                ? EngineSteps.handOver(cluster, leaver.name(), selection.staying())
                        .orElse(removal)
                : removal;
    }
}
