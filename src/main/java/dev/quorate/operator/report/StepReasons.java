package dev.quorate.operator.report;

import static java.util.Map.entry;

import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.EngineCall;
import java.util.Map;
import java.util.Objects;

/** The reason of each step's Event, which is also its label in the metrics. Users' alerts depend on these words. */
final class StepReasons {
    private static final Map<Class<? extends Action>, String> REASONS = Map.ofEntries(
            entry(Action.RecordOnly.class, "Progress"),
            entry(Action.CreateClaim.class, "CreateClaim"),
            entry(Action.GrowClaim.class, "GrowClaim"),
            entry(Action.DeleteClaim.class, "DeleteClaim"),
            entry(Action.MarkDiverged.class, "MarkDiverged"),
            entry(Action.MarkDataGroup.class, "MarkGroup"),
            entry(Action.CreatePod.class, "CreatePod"),
            entry(Action.RelabelPod.class, "Relabel"),
            entry(Action.ReplacePod.class, "ReplacePod"),
            entry(Action.DeletePods.class, "DeletePods"),
            entry(Action.ReleaseLock.class, "Progress"),
            entry(Action.RunJob.class, "RunJob"),
            entry(Action.DeleteJob.class, "DeleteJob"),
            entry(Action.RequestBackup.class, "RequestBackup"),
            entry(Action.ReportBackup.class, "Backup"),
            entry(Action.DeleteBackup.class, "DeleteBackup"),
            entry(Action.FinishOperation.class, "Conclude"),
            entry(Action.TakeOver.class, "Adopt"),
            entry(Action.RemoveFinalizer.class, "Release"));

    private StepReasons() {}

    static String of(Action action) {
        return action instanceof Action.CallEngine engine ? of(engine.call()) : of(action.getClass());
    }

    static String of(Class<?> action) {
        return Objects.requireNonNull(REASONS.get(action), () -> action + " has no reason");
    }

    static String of(EngineCall call) {
        return switch (call) {
            case ADD -> "AddMember";
            case PROMOTE -> "PromoteMember";
            case REMOVE -> "RemoveMember";
            case HAND_OVER -> "HandOver";
            case RECALL -> "RecallMember";
            case INITIATE -> "Initiate";
            case HOLD_FORMAT -> "HoldFormat";
            case RELEASE_FORMAT -> "ReleaseFormat";
            case DEFRAGMENT -> "Defragment";
            case CLEAR_ALARM -> "ClearAlarm";
        };
    }
}
