package dev.quorate.cluster.state;

import dev.quorate.model.change.OperationType;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The operation under way, with what it found when it began.
 *
 * @param member the one it names, or empty
 * @param pods for a restart, the UID of each pod to replace
 * @param leader empty if there was none
 * @param done for a defragmentation, the members that have had it
 */
public record RunningOperation(
        String uid,
        OperationType type,
        String member,
        Instant started,
        Map<String, String> pods,
        String leader,
        List<String> done) {
    public RunningOperation {
        pods = Collections.unmodifiableMap(new TreeMap<>(pods));
    }

    public RunningOperation withPods(Map<String, String> uids) {
        return new RunningOperation(uid, type, member, started, uids, leader, done);
    }

    public RunningOperation withDone(String treated) {
        return new RunningOperation(
                uid,
                type,
                member,
                started,
                pods,
                leader,
                Stream.concat(done.stream(), Stream.of(treated)).distinct().toList());
    }
}
