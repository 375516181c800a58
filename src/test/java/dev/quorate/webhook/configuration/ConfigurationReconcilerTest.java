package dev.quorate.webhook.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.standin.Await;
import dev.quorate.webhook.configuration.ConfigurationReconciler.Phase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ConfigurationReconcilerTest extends SimulatedReplicas {
    @Test
    void onlyThePathsInTheConfigurationsAreTrustedEachAsItsEntry() {
        Replica replica = inService();

        for (WebhookEntry entry : store.validating().entries()) {
            assertThat(store.path(entry)).matches(entry.route + "/[0-9a-f]{32}");
            assertThat(replica.reconciler.trustOf(store.path(entry))).isEqualTo(entry.trust);
        }
        assertThat(store.stored.get(WebhookConfiguration.Type.MUTATING).toString())
                .containsPattern("/mutate/enforce/\\w{32}");
        assertThat(List.of("/", "/validate", "/validate/enforce", "/validate/enforce/" + "0".repeat(32)))
                .allMatch(path -> replica.reconciler.trustOf(path) == CallerTrust.ANONYMOUS);
        assertThat(log.toString()).doesNotContain("/validate");
    }

    @Test
    void itChangesNothingThatTheChartDeclares() {
        JsonNode declared = store.validating().webhooks();
        inService().knows(KV, SETTINGS);
        pass(Duration.ofSeconds(1));

        JsonNode kept = store.validating().webhooks();
        assertThat(kept).hasSameSizeAs(declared).isNotEqualTo(declared);
        for (int i = 0; i < kept.size(); i++) {
            kept.get(i).withObject("/clientConfig/service").remove("path");
            kept.get(i)
                    .withArrayProperty("matchConditions")
                    .removeIf(it -> it.path("name").asText().startsWith("known-"));
            if (!declared.get(i).has("rules")) {
                kept.get(i).withObject("").remove("rules");
            }
        }
        assertThat(kept).isEqualTo(declared);
    }

    @Test
    void whileNothingChangesTwoReplicasWriteOnlyTheHourlyPaths() {
        inService().knows(KV, SETTINGS);
        inService().knows(KV, SETTINGS);
        pass(Duration.ofMinutes(1));
        int writes = store.writes;
        String closed = store.path(WebhookEntry.ENFORCE);
        String open = store.path(WebhookEntry.ENFORCE_OPEN);

        pass(Duration.ofMinutes(50));
        assertThat(store.writes).isEqualTo(writes);
        pass(Duration.ofMinutes(11));
        assertThat(store.writes).isEqualTo(writes + 2);
        assertThat(store.path(WebhookEntry.ENFORCE)).isNotEqualTo(closed);
        assertThat(store.path(WebhookEntry.ENFORCE_OPEN)).isEqualTo(open);
    }

    @Test
    void aPathThatWasQuotedInAnOutageIsNeverTrustedAgain() {
        inService();
        running.clear();
        String quoted = store.path(WebhookEntry.ENFORCE_KNOWN);

        Replica next = start();
        assertThat(next.reconciler.trustOf(quoted)).isEqualTo(CallerTrust.ANONYMOUS);

        String quotedWhileStarting = store.path(WebhookEntry.ENFORCE);
        next.phase = Phase.READY;
        pass(Duration.ofSeconds(1));
        assertThat(next.reconciler.trustOf(quotedWhileStarting)).isEqualTo(CallerTrust.ENTRY_THAT_FAILS_CLOSED);
        pass(Duration.ofSeconds(1));
        assertThat(store.path(WebhookEntry.ENFORCE)).isNotEqualTo(quotedWhileStarting);
        assertThat(next.reconciler.trustOf(quotedWhileStarting)).isEqualTo(CallerTrust.ENTRY_THAT_FAILS_CLOSED);
        pass(AcceptedUrlPaths.GRACE);
        assertThat(next.reconciler.trustOf(quotedWhileStarting)).isEqualTo(CallerTrust.ANONYMOUS);
    }

    @Test
    void losingTouchWithTheApiServerKeepsThePathsAndThenReplacesThem() {
        Replica replica = inService();
        String path = store.path(WebhookEntry.ENFORCE);
        store.away = true;
        pass(Duration.ofMinutes(1));

        assertThat(replica.reconciler.trustOf(path)).isNotEqualTo(CallerTrust.ANONYMOUS);
        assertThatThrownBy(() -> askWhileTicking(replica, "/validate/enforce/new"))
                .hasCauseInstanceOf(ClusterUnavailableException.class);
        store.away = false;
        pass(Duration.ofSeconds(3));
        assertThat(store.path(WebhookEntry.ENFORCE)).isNotEqualTo(path);
        assertThat(log.toString()).containsOnlyOnce("no answer");
    }

    @Test
    void aPathThatAnotherReplicaHasJustWrittenIsTrustedAtOnce() throws Exception {
        Replica first = inService();
        new Replica().tick();

        assertThat(first.reconciler.trustOf(store.path(WebhookEntry.ENFORCE))).isEqualTo(CallerTrust.ANONYMOUS);
        assertThat(askWhileTicking(first, store.path(WebhookEntry.ENFORCE)))
                .isEqualTo(CallerTrust.ENTRY_THAT_FAILS_CLOSED);
    }

    @Test
    void whileAnEarlierReleaseServesThePathsAreTheDocumentedOnes() {
        store.hasEarlierReplica = true;
        Replica replica = inService();
        replica.knows(KV);
        pass(Duration.ofSeconds(5));

        assertThat(store.path(WebhookEntry.ENFORCE)).isEqualTo("/validate/enforce");
        assertThat(replica.reconciler.trustOf("/validate/enforce")).isEqualTo(CallerTrust.TRUSTED);
        assertThat(store.validating().rules(WebhookEntry.ENFORCE_KNOWN)).isEmpty();
        store.hasEarlierReplica = false;
        pass(Duration.ofSeconds(13));
        assertThat(replica.reconciler.trustOf("/validate/enforce")).isEqualTo(CallerTrust.ANONYMOUS);
        assertThat(listed()).containsExactly("db kvS");
    }

    @Test
    void aConfigurationThatIsDeletedIsNotMadeAgainAndOneThatComesBackIsFilled() {
        Replica replica = inService();
        replica.knows(KV);
        store.stored.clear();
        pass(Duration.ofMinutes(1));
        assertThat(store.stored).isEmpty();
        assertThat(start().reconciler.isSettled()).isTrue();

        store.install();
        pass(Duration.ofSeconds(3));

        assertThat(listed()).containsExactly("db kvS");
        assertThat(replica.reconciler.trustOf(store.path(WebhookEntry.WARN))).isEqualTo(CallerTrust.TRUSTED);
    }

    private CallerTrust askWhileTicking(Replica replica, String path) throws Exception {
        CompletableFuture<CallerTrust> answer =
                CompletableFuture.supplyAsync(() -> replica.reconciler.trustAfterRereading(path));
        Await.until("it is answered", () -> {
            replica.tick();
            return answer.isDone();
        });
        return answer.get();
    }
}
