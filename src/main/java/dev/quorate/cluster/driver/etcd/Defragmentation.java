package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.JsonGateway.NoReply;
import dev.quorate.cluster.driver.etcd.JsonGateway.Rejection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Shrinks one member's database. A large one outlasts the call and goes on by itself, and the next call then finds nothing left to do. */
record Defragmentation(JsonGateway gateway, String member) {
    private static final Duration TO_COMPACT = Duration.ofSeconds(2);
    private static final Duration TO_DEFRAGMENT = Duration.ofSeconds(6);
    private static final long LARGE = 32 << 20;
    private static final double WORTH_FREEING = 0.02;

    /** Old revisions are the clients' to keep, so they are dropped only to get out of a full quota. */
    Answer run(boolean quotaIsFull) {
        Optional<String> refusal = quotaIsFull ? compact() : Optional.empty();
        if (refusal.isPresent()) {
            return new Answer.Refused(refusal.get());
        }
        if (!(call("maintenance/status", Map.of(), EtcdDriver.READ) instanceof Body status)) {
            return new Answer.Refused("it does not answer");
        }
        long size = status.json().path("dbSize").asLong();
        if (size > LARGE && size - status.json().path("dbSizeInUse").asLong() < size * WORTH_FREEING) {
            return new Answer.Taken();
        }
        Reply reply = call("maintenance/defragment", Map.of(), TO_DEFRAGMENT);
        if (reply instanceof NoReply silence) {
            return silence.sent() ? new Answer.Unknown(silence.reason()) : new Answer.Refused(silence.reason());
        }
        return reply instanceof Rejection rejection ? new Answer.Refused(rejection.message()) : new Answer.Taken();
    }

    /** Also for a revision that is compacted already, the member answers only once it has deleted what lies before. */
    private Optional<String> compact() {
        if (!(call("maintenance/status", Map.of(), EtcdDriver.READ) instanceof Body status)) {
            return Optional.of("it does not answer");
        }
        Reply reply = call(
                "kv/compaction",
                Map.of("revision", status.json().at("/header/revision").asLong(), "physical", true),
                TO_COMPACT);
        if (reply instanceof Rejection rejection) {
            return Optional.of(rejection.message()).filter(it -> !it.endsWith("has been compacted"));
        }
        return reply instanceof Body ? Optional.empty() : Optional.of("it is still compacting");
    }

    private Reply call(String path, Map<String, Object> request, Duration limit) {
        return ClusterConnection.within(
                limit, new NoReply("it does not answer", true), () -> gateway.call(member, path, request, limit));
    }
}
