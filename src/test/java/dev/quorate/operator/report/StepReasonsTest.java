package dev.quorate.operator.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.operator.reconcile.SimulatedEngine;
import dev.quorate.operator.reconcile.World;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Alerts and dashboards match these words, so a release may add to them and never change one. */
class StepReasonsTest {

    @Test
    void everyActionKeepsItsReason() {
        assertThat(Stream.of(Action.class.getPermittedSubclasses())
                        .filter(type -> type != Action.CallEngine.class)
                        .map(type -> type.getSimpleName() + " " + StepReasons.of(type)))
                .containsExactlyInAnyOrder(
                        "RecordOnly Progress",
                        "CreateClaim CreateClaim",
                        "GrowClaim GrowClaim",
                        "DeleteClaim DeleteClaim",
                        "MarkDiverged MarkDiverged",
                        "MarkDataGroup MarkGroup",
                        "CreatePod CreatePod",
                        "RelabelPod Relabel",
                        "ReplacePod ReplacePod",
                        "DeletePods DeletePods",
                        "ReleaseLock Progress",
                        "RunJob RunJob",
                        "DeleteJob DeleteJob",
                        "RequestBackup RequestBackup",
                        "ReportBackup Backup",
                        "DeleteBackup DeleteBackup",
                        "FinishOperation Conclude",
                        "RemoveFinalizer Release",
                        "TakeOver Adopt");
    }

    @Test
    void everyCallToTheEngineKeepsItsReason() {
        assertThat(Stream.of(EngineCall.values()).map(call -> StepReasons.of(new Action.CallEngine(call, "demo-0"))))
                .containsExactly(
                        "AddMember",
                        "PromoteMember",
                        "RemoveMember",
                        "HandOver",
                        "RecallMember",
                        "Initiate",
                        "HoldFormat",
                        "ReleaseFormat",
                        "ClearAlarm",
                        "Defragment");
    }

    @Test
    void theMetricCountsStepsByTheirReasons() {
        World world = World.running(SimulatedEngine.Flavour.LIKE_ETCD, 3);

        assertThat(world.metrics.scrape())
                .contains(
                        "quorate_operator_steps_total{step=\"CreateClaim\"} 3.0",
                        "quorate_operator_steps_total{step=\"Relabel\"} 3.0");
    }
}
