package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.SimulatedEngine.Flavour.LIKE_ETCD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.state.EngineCall;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdoptionTest {
    private World world = adopting(LIKE_ETCD, 3);

    @ParameterizedTest
    @CsvSource({"LIKE_ETCD, 1", "LIKE_ETCD, 3", "LIKE_ETCD, 4", "LIKE_ZOOKEEPER, 3", "LIKE_ZOOKEEPER, 5"})
    void neverSurvivesFewerFailuresThanBefore(Flavour flavour, int size) {
        world = adopting(flavour, size);
        world.user.create();
        awaitPhase("Joining");
        world.runUntil("counted", () -> world.status().replicas() == size);
        world.beforeEachPass = () ->
                assertThat(world.status().survives()).as("%s", world.status()).isGreaterThanOrEqualTo((size - 1) / 2);
        world.settle();

        assertThat(world.engine.voters()).hasSize(size).isEqualTo(world.pods());
        assertThat(world.status().adoption()).isEqualTo(new ClusterStatus.Adoption("old", "Complete", size, 0));
        assertThat(world.pods()).allMatch(world::hasClients);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            consent  | give it the annotation quorate.dev/adopted-by: demo
            another  | is to be adopted by other
            missing  | There is no StatefulSet old
            down     | old-1: it does not answer
            stranger | but it lists old-0, old-1, old-2, stranger (with no vote)
            smaller  | 2 replicas survive fewer failures than the 3 of old
            tls      | Create this cluster again with tls.enabled: false
            password | There is no Secret root in this namespace
            """)
    void nothingIsMadeOrChangedWhileItIsRefused(String mistake, String cause) {
        switch (mistake) {
            case "consent" -> world.old.consent(false);
            case "another" ->
                world.api.edit(
                        StatefulSet.class,
                        "old",
                        it -> it.getMetadata().setAnnotations(Map.of(QuorateAnnotations.ADOPTED_BY, "other")));
            case "missing" -> world.old.uninstall();
            case "down" -> world.engine.partitioned.add("old-1");
            case "stranger" -> world.engine.membership.put("stranger", false);
            case "smaller" -> world.user.set("replicas", 2);
            case "tls" -> world.user.set("tls", Map.of("enabled", true));
            default ->
                world.user.set(
                        "adopt",
                        Map.of("statefulSet", "old", "passwordSecret", Map.of("name", "root", "key", "password")));
        }
        world.user.create();
        assertThat(world.awaitDegraded("AdoptionRefused")).contains(cause);
        world.run(30);

        assertThat(world.status().adoption().phase()).isEqualTo("Pending");
        assertThat(world.engine.requests).isEmpty();
        assertThat(world.claimedMembers()).isEmpty();
        assertThat(world.api.all(Secret.class)).isEmpty();
    }

    @Test
    void theSecretsAreCopiedAndGoWithAWithdrawal() {
        world.api.add(new SecretBuilder()
                .withNewMetadata()
                .withName("root")
                .endMetadata()
                .addToData("password", SecretData.encode("open sesame\n"))
                .build());
        world.user
                .set("adopt", Map.of("statefulSet", "old", "passwordSecret", Map.of("name", "root", "key", "password")))
                .create();
        world.runUntil("a new voter", () -> world.engine.voters().size() == 4);
        assertThat(new SecretData(world.api
                                .find(Secret.class, "demo-admin")
                                .orElseThrow()
                                .getData())
                        .text("password"))
                .isEqualTo("open sesame");

        world.user.delete();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        new AdoptionStorm(world).assertAsItWas();
        assertThat(world.api.all(Secret.class)).extracting(SimulatedApi::name).containsExactly("root");
    }

    /** The shortest deadline is a second, in which the kubelet could start it. */
    @Test
    void anOldPodThatHasNotStartedIsDeletedAsItIsRetired() {
        world.user.create();
        world.settle();
        world.api.erase(world.api.find(Pod.class, "old-0").orElseThrow());
        world.api.add(new PodBuilder()
                .withNewMetadata()
                .withName("old-0")
                .withLabels(OldStatefulSet.SELECTOR)
                .endMetadata()
                .withNewSpec()
                .withNodeName("node")
                .endSpec()
                .build());
        world.pass();

        Pod retired = world.api.find(Pod.class, "old-0").orElseThrow();
        assertThat(retired.hasFinalizer(Labels.RETIRED_FINALIZER)).isTrue();
        assertThat(retired.isMarkedForDeletion()).isTrue();
    }

    @Test
    void aRetirementThatKubernetesRefusesLeavesTheWayBackOpen() {
        world.admission = (verb, object) -> {
            if (verb.endsWith("update") && SimulatedApi.name(object).equals("old-2")) {
                throw SimulatedApi.failure(403, "a policy forbids it");
            }
        };
        world.user.create();
        assertThat(world.awaitDegraded("Refused")).contains("a policy forbids it");
        world.old.consent(false);
        awaitPhase("Pending");
        new AdoptionStorm(world).assertAsItWas();
    }

    @Test
    void aRetirementThatWasRecordedIsNotTakenOnceTheConsentIsGone() {
        world.admission = (verb, object) -> {
            if (verb.equals("update") && SimulatedApi.name(object).equals("old-2")) {
                world.admission = (anyVerb, anyObject) -> {};
                world.old.consent(false);
                throw SimulatedApi.failure(500, "try again");
            }
        };
        world.user.create();
        awaitPhase("Joining");
        awaitPhase("Pending");
        new AdoptionStorm(world).assertAsItWas();
    }

    @Test
    void anOldMemberAboveARetiredOneGetsItsPodBackWhenTheQuorumNeedsIt() {
        world.user.create();
        awaitPhase("Retiring");
        world.engine.partitioned.add("old-0");
        world.runUntil("retired out of turn", () -> world.invariants.adoption.retired.containsKey("old-0"));
        world.api.remove(world.api.find(Pod.class, "old-1").orElseThrow());
        world.kubelet.wipe("demo-0");
        world.settle();
        assertThat(world.api.events).contains("Start old-1, which its StatefulSet cannot");
        assertThat(world.engine.voters()).hasSize(3).isEqualTo(world.pods());
    }

    @Test
    void aMemberThatLosesTheLabelsOfTheOldServiceGetsThemBack() {
        world.user.create();
        world.settle();
        world.api.edit(
                Pod.class,
                "demo-1",
                it -> it.setMetadata(
                        it.getMetadata().edit().removeFromLabels("app").build()));
        assertThat(world.hasClients("demo-1")).isFalse();
        world.run(3);
        assertThat(world.hasClients("demo-1")).isTrue();
    }

    @Test
    void afterTheFirstRetirementADeletionWaitsForTheStatefulSetToGo() {
        world.user.create();
        awaitPhase("Retiring");
        world.old.consent(false);
        world.user.delete();
        awaitPhase("Complete");
        assertThat(world.awaitDegraded("DeletionBlocked"))
                .contains("the StatefulSet old could start its retired members again");

        world.old.uninstall();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        world.runUntil(
                "only members are left",
                () -> world.api.all(Pod.class).size() == world.pods().size());
        assertThat(world.claimedMembers()).hasSizeGreaterThanOrEqualTo(3);
    }

    @Test
    void retiredPodsOutlastTheirDeletionButNotThatOfTheirNamespace() {
        world.user.create();
        world.settle();
        world.old.members.forEach(
                name -> world.api.remove(world.api.find(Pod.class, name).orElseThrow()));
        world.run(30);
        assertThat(world.old.members)
                .allMatch(name -> world.api
                        .find(Pod.class, name)
                        .filter(Pod::isMarkedForDeletion)
                        .isPresent());

        world.old.scale(0);
        world.engine.partitioned.addAll(world.pods());
        world.run(3);
        world.admission = (verb, object) -> {
            if (verb.equals("try") || verb.equals("create")) {
                throw SimulatedApi.failure(
                        403, "unable to create new content in namespace db because it is being terminated");
            }
        };
        world.runUntil(
                "gone",
                () -> world.old.members.stream()
                        .allMatch(name -> world.api.find(Pod.class, name).isEmpty()));
    }

    @Test
    void aMembershipThatHasForgottenTheNewMembersCostsThemNoData() {
        world.user.create();
        world.runUntil(
                "one has left",
                () -> !world.engine.membership.containsKey("old-2")
                        && world.record().orElseThrow().inFlight() == null);
        List<String> claimed = world.claimedMembers();
        world.engine.membership.clear();
        world.old.members.forEach(name -> world.engine.membership.put(name, true));
        world.run(60);
        assertThat(world.claimedMembers()).isEqualTo(claimed);
        assertThat(world.awaitDegraded("SecondQuorum")).contains("forgotten");
    }

    @Test
    void aRetiredMemberComesBackIfTheQuorumIsLostBeforeItsRemoval() {
        world.user.create();
        awaitPhase("Retiring");
        List.of("demo-0", "demo-1").forEach(world.kubelet::wipe);
        world.settle();
        assertThat(world.api.events)
                .contains("old-2 may come back, since it is still a member and the quorum may need it");
        assertThat(world.engine.voters()).hasSize(3).isEqualTo(world.pods());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRetiredMemberComesBackIfTheQuorumIsLostWhileItsRemovalIsOpen(boolean removed) {
        world.engine.whileAsked = () -> {
            if (world.engine.requests.contains("REMOVE old-2")) {
                world.engine.whileAsked = () -> {};
                world.engine.partitioned.addAll(List.of("demo-0", "demo-1"));
                if (!removed) {
                    world.engine.membership.put("old-2", true);
                }
            }
        };
        world.user.create();
        world.runUntil("cut off", () -> !world.engine.partitioned.isEmpty());
        assertThat(world.record().orElseThrow().inFlight().call()).isEqualTo(EngineCall.REMOVE);
        world.runUntil("let back", () -> world.engine.running.containsKey("old-2"));
        if (!removed) {
            world.runUntil("a quorum", world.engine::hasQuorum);
        }
        world.engine.partitioned.clear();
        world.settle();
        assertThat(world.engine.voters()).hasSize(3).isEqualTo(world.pods());
        assertThat(world.engine.running.keySet()).noneMatch(OldStatefulSet::has);
    }

    @Test
    void aDeletionWaitsForTheStatefulSetThoughTheRecordIsGone() {
        world.user.create();
        world.settle();
        world.api.remove(world.api.find(ConfigMap.class, "demo-record").orElseThrow());
        world.restartOperator();
        world.user.delete();
        assertThat(world.awaitDegraded("DeletionBlocked")).contains("the StatefulSet old");
        assertThat(world.api.find(Pod.class, "old-0").orElseThrow().getFinalizers())
                .containsExactly(Labels.RETIRED_FINALIZER);

        world.old.uninstall();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
    }

    @Test
    void theGarbageCollectorCannotTakeTheMembersUntilItIsComplete() {
        world.user.create();
        awaitPhase("Retiring");
        assertThat(world.memberPods())
                .hasSize(2)
                .allMatch(it -> it.getMetadata().getOwnerReferences().isEmpty());
        world.settle();
        assertThat(world.memberPods())
                .allMatch(it -> Labels.isOwnedBy(it, world.cluster().orElseThrow()));
    }

    @Test
    void retiredPodsAreUnpinnedThoughTheRecordGoesFirst() {
        world.user.create();
        world.settle();
        world.api.remove(world.api.find(ConfigMap.class, "demo-record").orElseThrow());
        world.old.uninstall();
        world.user.delete();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        assertThat(world.api.all(Pod.class)).allMatch(it -> it.getFinalizers().isEmpty());
    }

    @Test
    void aLeaderThatCannotHandOverIsRemovedBeforeItIsStopped() {
        world = adopting(Flavour.LIKE_ZOOKEEPER, 3);
        world.beforeEachPass = () -> world.engine.leader = world.engine.voters().stream()
                .filter(it -> OldStatefulSet.has(it) && world.engine.isCaughtUp(it))
                .reduce((lower, higher) -> higher)
                .orElse(world.engine.leader);
        world.user.create();
        awaitPhase("Complete");
        assertThat(world.engine.running.keySet()).noneMatch(OldStatefulSet::has);
        assertThat(world.api.events).containsSubsequence("Remove old-2 from the membership", "Retire old-2");
    }

    @Test
    void aFoundedClusterIgnoresIt() {
        world = World.running(LIKE_ETCD, 3);
        world.user.set("adopt", Map.of("statefulSet", "old"));
        world.settle();
        assertThat(world.status()
                        .condition(ClusterStatus.ADOPTION_IGNORED)
                        .orElseThrow()
                        .getMessage())
                .contains("old is not adopted");
    }

    private static World adopting(Flavour flavour, int size) {
        World world = new World(1, flavour);
        world.old.start(size);
        world.user.set("replicas", size).set("adopt", Map.of("statefulSet", OldStatefulSet.NAME));
        return world;
    }

    private void awaitPhase(String phase) {
        world.runUntil(
                phase,
                () -> world.status().adoption() != null
                        && world.status().adoption().phase().equals(phase));
    }
}
