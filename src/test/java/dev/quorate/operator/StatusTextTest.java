package dev.quorate.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.operator.SimulatedEngine.Flavour;
import org.junit.jupiter.api.Test;

class StatusTextTest {
    private final World world = World.running(Flavour.LIKE_ETCD, 3);

    @Test
    void showsMembersLeaderAndWhatItSurvives() {
        world.engine.leader = "demo-1";
        world.run(1);
        assertThat(text()).isEqualTo("""
                db/demo  etcd 3.4.38  Running
                   3 of 3 voters healthy: it survives 1 more failure.
                   MEMBER  ROLE    VERSION  VOLUME  LAG  STATE
                   demo-0  Voter   3.4.38   1Gi     0    healthy
                   demo-1  Leader  3.4.38   1Gi     0    healthy
                   demo-2  Voter   3.4.38   1Gi     0    healthy
                """);
    }

    @Test
    void showsTheStepAndTheTrouble() {
        world.user.set("image", Kubelet.MISSING_IMAGE);
        assertThat(text()).contains("has not yet seen the latest edit");
        world.awaitAlarm("MemberFailed");
        assertThat(text())
                .contains(
                        "Degraded\n",
                        "survives no more failures",
                        "healthy, to be restarted",
                        "Step: Waiting for demo-",
                        "MemberFailed: demo-",
                        "ImagePullBackOff");
    }

    @Test
    void keepsASpecsTextFromSteeringTheTerminal() {
        world.user.set("version", "3\u001B[2J");
        world.run(1);
        assertThat(text()).contains("3\\u001B[2J").doesNotContain("\u001B");
    }

    private String text() {
        return StatusText.of(world.cluster().stream().toList());
    }
}
