package dev.quorate.cluster.driver.cockroach;

import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Cause;
import dev.quorate.cluster.state.StorageHealth.Space;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A node's node listing, or else why there is none.
 *
 * @param throttled whether it is ready, and gives no node listing only because of the licence
 */
record NodeReply(Optional<NodeListing> listing, Report report, StoreMetrics metrics, boolean throttled) {
    private static final WriteBlock THROTTLE = new WriteBlock(
            Cause.LICENCE,
            "",
            "Install a valid key with SET CLUSTER SETTING enterprise.license, and let a free or trial key's telemetry out: until then a node refuses more than five open transactions");

    static NodeReply unwell(String trouble) {
        return new NodeReply(
                Optional.empty(),
                Report.unwell(trouble),
                new StoreMetrics(
                        new RangeCounts(0, Optional.empty()), Optional.empty(), Optional.empty(), Optional.empty()),
                false);
    }

    boolean answers() {
        return listing.isPresent() || throttled;
    }

    static StorageHealth data(Map<String, NodeReply> replies) {

        Map<String, Space> space = new TreeMap<>();
        List<String> unread = new ArrayList<>();
        replies.forEach((member, reply) -> {
            // A store that has just started has not measured itself yet.
            reply.metrics
                    .disk()
                    .filter(disk -> disk.limit() > 0)
                    .ifPresent(disk -> space.put(member, new Space(disk, Optional.empty())));
            if (reply.answers() && reply.metrics.disk().isEmpty()) {
                unread.add("the metrics of %s do not say how full its store is".formatted(member));
            }
        });
        List<WriteBlock> blocks =
                replies.values().stream().anyMatch(NodeReply::throttled) ? List.of(THROTTLE) : List.of();
        return new StorageHealth(blocks, space, unread.stream().findFirst());
    }
}
