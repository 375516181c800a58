package dev.quorate.webhook.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.FakeCluster;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DisruptionCheckTest extends Reviewer {
    @Test
    void anEvictionWaitsForTheMemberThatIsDown() {
        cluster.add(THREE).run(THREE, "a", List.of("kv-0"));

        assertThat(validate(Reviews.eviction("kv-1").by("system:kube-controller-manager"))
                        .refusal()
                        .orElseThrow()
                        .code())
                .isEqualTo(429);
        assertThat(validate(Reviews.eviction("kv-0")).refusal()).isEmpty();
        assertThat(validate(Reviews.eviction("kv-web-1")).refusal()).isEmpty();
        assertThat(cluster.slots).isEmpty();
        cluster.run(THREE, "a", List.of());
        assertThat(validate(Reviews.eviction("kv-1")).refusal()).isEmpty();
    }

    @Test
    void aHoldLastsUntilItsMemberIsBackOrForTwoMinutes() {
        cluster.add(THREE).run(THREE, "a", List.of());

        assertThat(validate(Reviews.eviction("kv-0")).refusal()).isEmpty();
        assertThat(validate(Reviews.eviction("kv-0")).refusal()).isEmpty();
        assertThat(message(Reviews.eviction("kv-1"))).contains("kv-0 has just been let go");
        cluster.run(THREE, "b", List.of());
        assertThat(validate(Reviews.eviction("kv-1")).refusal()).isEmpty();
        assertThat(validate(Reviews.eviction("kv-2")).refusal()).isPresent();
        clock = Clock.offset(clock, DisruptionLock.LONGEST.plusSeconds(1));
        assertThat(validate(Reviews.eviction("kv-2")).refusal()).isEmpty();
    }

    @Test
    void ofTwoEvictionsThatSawOneHealthyViewOnePasses() {
        List<AdmissionResponse> answers = new ArrayList<>();
        cluster = new FakeCluster() {
            private boolean raced;

            @Override
            public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
                if (!raced) {
                    raced = true;
                    answers.add(validate(Reviews.eviction("kv-2")));
                }
                return super.put(expected, hold);
            }
        };
        cluster.add(THREE).run(THREE, "a", List.of());
        AdmissionResponse outer = validate(Reviews.eviction("kv-1"));

        assertThat(answers).singleElement().matches(answer -> answer.refusal().isEmpty());
        assertThat(outer.refusal().orElseThrow().code()).isEqualTo(429);
    }

    @Test
    void aDryRunLeavesNothingBehind() {
        cluster.add(THREE).run(THREE, "a", List.of());

        assertThat(validate(Reviews.eviction("kv-0")
                                .with(request -> request.withObject("/object/deleteOptions")
                                        .putArray("dryRun")
                                        .add("All")))
                        .refusal())
                .isEmpty();
        assertThat(validate(Reviews.of(THREE, ONE).with(request -> request.put("dryRun", true)))
                        .refusal())
                .isPresent();
        assertThat(cluster.slots).isEmpty();
        assertThat(cluster.events).isEmpty();
    }

    @Test
    void aMemberWhoseClaimIsGoingCountsAsDown() {
        String claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-kv-%d, namespace: db%s}}";
        cluster.add(THREE).run(THREE, "a", List.of()).add(claim.formatted(0, ", deletionTimestamp: now"));

        assertThat(message(Reviews.of(claim.formatted(1, ""), null))).contains("live-quorum", "Not healthy: kv-0");
        assertThat(validate(Reviews.of(claim.formatted(7, ""), null)).refusal()).isEmpty();
        assertThat(validate(Reviews.of(claim.formatted(0, ""), null)).warnings())
                .isEmpty();
        assertThat(validate(Reviews.eviction("kv-0")).refusal()).isEmpty();
    }

    @Test
    void aMemberThatHasDivergedCountsAsDownThoughItsPodIsReady() {
        cluster.add(THREE).run(THREE, "a", List.of()).add("""
                        apiVersion: v1
                        kind: PersistentVolumeClaim
                        metadata: {name: data-kv-0, namespace: db, annotations: {quorate.dev/diverged: "true"}}
                        """);

        assertThat(message(Reviews.eviction("kv-1"))).contains("live-quorum", "Not healthy: kv-0");
        assertThat(validate(Reviews.eviction("kv-0")).refusal()).isEmpty();
    }

    @Test
    void withQuorumLostAClaimMayBeTheLastCopy() {
        cluster.add(THREE);
        AdmissionResponse answer = validate(Reviews.of(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-kv-1, namespace: db}}", null));

        assertThat(answer.refusal()).isEmpty();
        assertThat(answer.warnings()).singleElement().asString().contains("last copy");
    }

    @Test
    void statefulSetsThatListOneAnotherLoseOneMemberAtATime() {
        String list =
                "args: [\"--initial-cluster=a=http://kv-a-0.kv:2380,b=http://kv-b-0.kv:2380,c=http://kv-c-0.kv:2380\", ";
        String sets = Stream.of("kv-a", "kv-b", "kv-c")
                .map(name -> ONE.replace("{name: kv,", "{name: " + name + ",")
                        .replace("app: kv", "app: " + name)
                        .replace("args: [", list))
                .collect(Collectors.joining("---\n"));
        cluster.add(sets).run(sets, "a", List.of("kv-c-0"));

        assertThat(message(Reviews.eviction("kv-a-0"))).contains("Not healthy: kv-c-0");
        assertThat(validate(Reviews.eviction("kv-c-0")).refusal()).isEmpty();

        cluster.run(sets, "a", List.of());
        assertThat(validate(Reviews.eviction("kv-b-0")).refusal()).isEmpty();
        assertThat(message(Reviews.eviction("kv-a-0"))).contains("kv-b-0 has just been let go");

        cluster.run(sets, "b", List.of());
        assertThat(validate(Reviews.eviction("kv-a-0")).refusal()).isEmpty();
    }
}
