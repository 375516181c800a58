package dev.quorate.cluster.quorum;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the step that asks the engine for something, or the wait that stands in its way. */
public final class EngineSteps {
    private static final Duration SOON = Duration.ofSeconds(1);

    private EngineSteps() {}

    public static Decision change(ClusterFacts cluster, EngineCall call, String member) {
        return QuorumSafety.ofChanging(cluster, call, member)
                .<Decision>map(objection -> new Wait("Cannot %s yet: %s".formatted(phrase(call, member), objection)))
                .orElseGet(() -> ask(cluster, call, member));
    }

    /** Nothing if the member does not lead, or its engine moves leadership only by election. A withdrawal hands it to an old member. */
    public static Optional<Decision> handOver(ClusterFacts cluster, String from, List<MemberRecord> candidates) {
        if (!cluster.leads(from) || cluster.traits().leadership() != EngineTraits.Leadership.TRANSFERABLE) {
            return Optional.empty();
        }
        Stream<String> old = cluster.record().wantedMembers() == 0 ? cluster.oldMembers().stream() : Stream.empty();
        return Stream.concat(candidates.stream().map(MemberRecord::name), old)
                .filter(candidate -> !candidate.equals(from)
                        && cluster.votes(candidate)
                        && cluster.isAvailable(candidate)
                        && cluster.isHealthyAndConsistent(candidate))
                .findFirst()
                .map(candidate -> ask(cluster, EngineCall.HAND_OVER, candidate));
    }

    /** The wait for a request whose outcome is open. */
    public static Optional<Decision> awaitOpenCall(ClusterFacts cluster) {
        InFlightStep step = cluster.record().inFlight();
        EngineCall call = step == null ? null : step.call();
        return step == null || call == null || !step.isOpen()
                ? Optional.empty()
                : Optional.of(new Wait(departure(cluster, call, step.member())
                        .orElse("Waiting for the engine to " + phrase(call, step.member()))));
    }

    public static Decision ask(ClusterFacts cluster, EngineCall call, String member) {
        String phrase = phrase(call, member);
        Optional<InFlightStep> last = cluster.inFlight();
        if (last.filter(InFlightStep::isOpen).isPresent()) {
            return new Wait("Cannot %s yet: the step for %s is not over"
                    .formatted(phrase, last.get().member()));
        }
        Duration pause = cluster.isOverdue() ? cluster.traits().changeTimeout().dividedBy(2) : SOON;
        if (cluster.wasAsked(call, member)
                && cluster.now().isBefore(last.orElseThrow().since().plus(pause))) {
            return new Wait("The engine will not %s yet: %s"
                    .formatted(phrase, last.get().refusal()));
        }
        boolean removes = call == EngineCall.REMOVE;
        ClusterRecord record = cluster.record()
                .member(member)
                .filter(it -> removes)
                .map(it -> cluster.record().with(it.withStage(MemberRecord.Stage.LEAVING)))
                .orElse(cluster.record())
                .withInFlight(InFlightStep.ofCall(call, member, cluster.now()));
        String description =
                departure(cluster, call, member).orElse(Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1));
        return Step.recordThenAct(description, record, new Action.CallEngine(call, member))
                .disrupting(removes || call == EngineCall.DEFRAGMENT ? cluster.disruptionOf(member) : Optional.empty());
    }

    private static Optional<String> departure(ClusterFacts cluster, EngineCall call, String member) {
        return cluster.replicasToMove(member).stream()
                .filter(left -> call == EngineCall.REMOVE)
                .mapToObj(left -> "Removing %s, which has %d replicas left to move".formatted(member, left))
                .findFirst();
    }

    public static String phrase(EngineCall call, String member) {
        return switch (call) {
            case ADD -> "add " + member + " to the membership";
            case PROMOTE -> "promote " + member + " to a voter";
            case REMOVE -> "remove " + member + " from the membership";
            case HAND_OVER -> "hand leadership to " + member;
            case RECALL -> "take back the removal of " + member;
            case INITIATE -> "initialise the cluster on " + member;
            case HOLD_FORMAT -> "hold the data's format, so that an upgrade can be rolled back";
            case RELEASE_FORMAT -> "finalise the upgrade";
            case DEFRAGMENT -> "defragment " + member;
            case CLEAR_ALARM -> "clear the quota's alarm";
        };
    }
}
