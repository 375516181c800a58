package dev.quorate.cluster.facts;

import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The names of members to come, and of those from before a recovery. */
public final class MemberNames {
    private MemberNames() {}

    /** With a number that no member, claim or entry of offlineMembers has used. */
    public static String free(ClusterFacts cluster, ClusterRecord latest) {
        return IntStream.iterate(latest.nextNumber(), number -> number + 1)
                .mapToObj(number -> cluster.observation().desired().name() + "-" + number)
                .filter(name -> !cluster.spec().isOffline(name)
                        && !cluster.observation().claims().containsKey(name))
                .findFirst()
                .orElseThrow();
    }

    public static boolean isFenced(ClusterFacts cluster, String member) {
        int limit = cluster.record().fencedBelow();
        return limit > 0
                && MemberRecord.numberOf(cluster.observation().desired().name(), member).stream()
                        .anyMatch(number -> number < limit);
    }

    /** The fenced members whose claims stay until a person deletes them. */
    public static List<String> withKeptClaims(ClusterFacts cluster) {
        return cluster.observation().claims().entrySet().stream()
                .filter(it -> !it.getValue().terminating())
                .map(Map.Entry::getKey)
                .filter(member -> isFenced(cluster, member)
                        && cluster.record().member(member).isEmpty())
                .toList();
    }
}
