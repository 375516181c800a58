package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.LostQuorum;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.seed.Recovery;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.OperationRequest.Outcome;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.cluster.state.Seeding;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Has {@link Recovery} found the cluster anew, and waits until it has grown. The point of no return is the write that makes the new founder the
 * only member. If the operation ends before that, the old members start again as they were.
 */
final class RecoverOperation extends ClusterOperation {
    RecoverOperation(ClusterFacts cluster, RunningOperation state) {
        super(cluster, state);
    }

    @Override
    Optional<Decision> refusal(OperationRequest request) {
        if (!request.acceptsDataLoss()) {
            return Optional.of(
                    finish(
                            request,
                            Outcome.NO_CONSENT,
                            "Recover gives up every write that the survivor lacks. To consent, create it with acceptDataLoss: true"));
        }
        if (!cluster.record().founded()) {
            return Optional.of(finish(
                    request, Outcome.INVALID, "The cluster has not been founded, so there is nothing to recover"));
        }
        if (cluster.record().isAdopting()) {
            return Optional.of(
                    finish(
                            request,
                            Outcome.INVALID,
                            "The adoption is not complete, and the newest data may be on volumes that the operator never mounts. Bring the members back, or restore a backup to a new cluster"));
        }
        if (cluster.observation().desired().spec().paused()) {
            // To begin would keep the members from starting, and nothing more would follow.
            return Optional.of(
                    finish(request, Outcome.INVALID, "The cluster is paused. Remove spec.paused, and ask again"));
        }
        if (cluster.spec().stopped()
                || (namesAbsentMember() && !MemberNames.withKeptClaims(cluster).contains(state.member()))) {
            return super.refusal(request);
        }
        if (!cluster.hasMembership() && !LostQuorum.in(cluster)) {
            return Optional.of(awaitLoss(request));
        }
        long ready = cluster.voters().stream()
                .filter(it -> cluster.podIs(it, PodState.Phase.READY))
                .count();
        if (!cluster.hasMembership()
                && ready >= Quorum.majority(cluster.voters().size())) {
            return Optional.of(
                    finish(
                            request,
                            Outcome.QUORUM_ANSWERS,
                            "A majority of the voters is ready, so clients may have a quorum that the operator cannot reach. Mend its network"));
        }
        return new Recovery(cluster, state).obstacle().map(it -> finish(request, it.outcome(), it.message()));
    }

    /** Consent must not lie in wait for a later outage, nor be used up on an election. */
    private Decision awaitLoss(OperationRequest request) {
        Optional<String> lockedOut = cluster.data().unread();
        if (lockedOut.isPresent()) {
            return finish(request, Outcome.QUORUM_ANSWERS, "The members may have a quorum: " + lockedOut.get());
        }
        return cluster.now().isAfter(request.created().plus(request.deadline()))
                ? finish(request, Outcome.DEADLINE_EXCEEDED, "The quorum never counted as lost")
                : new Decision.Wait("Waiting for the quorum to count as lost");
    }

    @Override
    ClusterRecord begun() {
        return super.begun().progressedAt(cluster.now());
    }

    @Override
    ClusterRecord ended() {
        return super.ended().withSeeding(null);
    }

    @Override
    Optional<Decision> failure(OperationRequest request) {
        return super.failure(request)
                .or(() -> Recovery.of(cluster)
                        .flatMap(Recovery::failure)
                        .map(it -> finish(request, it.outcome(), it.message())));
    }

    @Override
    OperationProgress progress() {
        boolean chosen = cluster.record().seeding() != null;
        boolean founded = !cluster.record().isRecovering();
        DataAgreement agreement = cluster.observation().agreement();
        boolean grown = founded
                && MemberSelection.of(cluster).isComplete(cluster.spec().replicas())
                && cluster.members().stream()
                        .allMatch(it -> cluster.isHealthyAndConsistent(it.name())
                                && cluster.pod(it.name()).orElseThrow().labelledVoter())
                && (agreement instanceof DataAgreement.Same || agreement instanceof DataAgreement.Unavailable);
        return OperationProgress.of(
                chosen || cluster.observation().pods().isEmpty(),
                chosen,
                founded,
                founded && cluster.hasMembership(),
                grown);
    }

    @Override
    String result() {
        Seeding seeding = Objects.requireNonNull(cluster.record().seeding());
        List<String> kept = MemberNames.withKeptClaims(cluster);
        return "Recovered from %s at %s"
                        .formatted(seeding.source(), seeding.position().text())
                + (kept.isEmpty()
                        ? ""
                        : ". The claims of %s stay as they were, until you delete them"
                                .formatted(String.join(", ", kept)));
    }
}
