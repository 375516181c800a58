package dev.quorate.webhook.configuration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.webhook.configuration.ConfigurationReconciler.Phase;
import dev.quorate.webhook.known.GuardedObject;
import dev.quorate.webhook.known.KnownEnsembles.Snapshot;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GuardedNamesTest extends SimulatedReplicas {
    @Test
    void aNameIsAddedAtOnceAndDroppedOnlyWhenItHasLongBeenUnknown() {
        Replica quick = inService();
        Replica slow = inService();

        quick.knows(KV, SETTINGS);
        pass(ConfigurationReconciler.TICK);
        int writes = store.writes;
        assertThat(listed()).containsExactly("db kvS", "db settingsC");
        assertThat(NameConditions.keysIn(store.validating().ownConditions(WebhookEntry.ADVISE_KNOWN)))
                .containsExactly("db settingsC");
        pass(Duration.ofSeconds(8));
        slow.knows(KV, SETTINGS);
        pass(Duration.ofSeconds(30));
        assertThat(store.writes).isEqualTo(writes);

        running.forEach(Replica::knows);
        pass(GuardedNames.DROP_AFTER.plusSeconds(3));
        assertThat(listed()).isEmpty();
        assertThat(store.validating().rules(WebhookEntry.ENFORCE_KNOWN)).isEmpty();
        assertThat(store.validating().rules(WebhookEntry.ADVISE_KNOWN)).isEmpty();
    }

    @Test
    void aPodFailsOnlyOpenAndStaysListedWhileAReplicaIsBehind() {
        inService()
                .knows(
                        KV,
                        new GuardedObject("services", "db", "kv"),
                        new GuardedObject("pods", "db", "kv-0"),
                        new GuardedObject("customresourcedefinitions", "", "quorumclusters.quorate.dev"));
        pass(Duration.ofSeconds(1));
        running.clear();
        start().known = new Snapshot(Set.of(), false);
        pass(Duration.ofMinutes(1));

        assertThat(listed()).containsExactly("db kvS", "db kvV", "quorumclusters.quorate.dev C");
        assertThat(store.validating().rules(WebhookEntry.ENFORCE_KNOWN).toString())
                .contains("services")
                .doesNotContain("pods");
        assertThat(NameConditions.keysIn(store.validating().ownConditions(WebhookEntry.ADVISE_KNOWN)))
                .containsExactly("db kv-0M", "db kvV");
        assertThat(store.validating().rules(WebhookEntry.ADVISE_KNOWN))
                .map(rule -> rule.at("/resources/0").asText() + " "
                        + rule.get("operations").size())
                .containsExactly("configmaps 3", "services 3", "pods 1");
    }

    @Test
    void aReplicaThatHasNotReadEverythingDropsNothing() {
        inService().knows(KV);
        pass(Duration.ofSeconds(1));
        running.clear();

        start().known = new Snapshot(Set.of(SETTINGS), false);
        pass(Duration.ofMinutes(1));

        assertThat(listed()).containsExactly("db kvS", "db settingsC");
    }

    @Test
    void ofTwoWritesAtOnceNeitherIsLost() {
        Replica first = inService();
        Replica second = inService();
        first.knows(KV);
        second.knows(SETTINGS);
        store.beforeNextWrite = second::tick;

        pass(Duration.ofSeconds(1));

        assertThat(listed()).containsExactly("db kvS", "db settingsC");
    }

    @Test
    void aKindWithNoScaleIsNotListedAsOneThatSharesItsLetter() {
        inService().knows(new GuardedObject("clusters/scale", "db", "kb"), KV);
        pass(Duration.ofSeconds(1));

        assertThat(listed()).containsExactly("db kvS");
    }

    @Test
    void fiveThousandEnsemblesInAsManyNamespacesFitAndAreWrittenSeldom() {
        Replica replica = inService();
        replica.known = fleet(5_000);
        pass(Duration.ofSeconds(1));

        assertThat(listed()).hasSize(5_000 * 8);
        assertThat(replica.reconciler.namesLeftOut()).isZero();
        assertFitsTheApiServer();
        replica.known = fleet(5_001);
        pass(Duration.ofSeconds(2));
        assertThat(listed()).hasSize(5_000 * 8);
        replica.phase = Phase.STOPPING;
        pass(ConfigurationReconciler.TICK);
        assertThat(listed()).hasSize(5_001 * 8);
    }

    @Test
    void whatFindsNoRoomIsCountedAndTheRestIsKeptWithNoFurtherWrite() {
        Replica replica = inService();
        replica.known = fleet(10_000);
        pass(Duration.ofSeconds(1));
        int writes = store.writes;
        pass(Duration.ofSeconds(30));

        assertFitsTheApiServer();
        assertThat(replica.reconciler.namesLeftOut()).isPositive();
        assertThat(listed()).hasSizeGreaterThan(5_000 * 8);
        assertThat(log.toString()).containsOnlyOnce("has no room");
        assertThat(store.writes).isEqualTo(writes);
    }

    private void assertFitsTheApiServer() {
        assertThat(store.validating().webhooks().toString()).hasSizeLessThan(1_400_000);
        assertThat(store.validating().ownConditions(WebhookEntry.ENFORCE_KNOWN))
                .hasSizeLessThan(64)
                .allMatch(expression -> expression.length() < 100_000);
    }

    private static Snapshot fleet(int size) {
        Set<GuardedObject> objects = new HashSet<>();
        for (int i = 0; i < size; i++) {
            String namespace = "customer-%05d-production".formatted(i);
            String name = "customer-%05d-etcd".formatted(i);
            objects.add(new GuardedObject("namespaces", "", namespace));
            objects.add(new GuardedObject("statefulsets/scale", namespace, name));
            objects.add(new GuardedObject("configmaps", namespace, name + "-configuration"));
            objects.add(new GuardedObject("configmaps", namespace, name + "-scripts"));
            objects.add(new GuardedObject("services", namespace, name + "-headless"));
            for (int member = 0; member < 3; member++) {
                objects.add(new GuardedObject("pods", namespace, name + "-" + member));
                objects.add(new GuardedObject("persistentvolumeclaims", namespace, "data-" + name + "-" + member));
            }
        }
        return new Snapshot(objects, true);
    }
}
