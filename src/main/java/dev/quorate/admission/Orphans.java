package dev.quorate.admission;

import dev.quorate.kube.ClusterView;
import dev.quorate.kube.LiveContext;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Graft;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Membership;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pods that {@code --cascade=orphan} left. A new StatefulSet adopts them, and removes those outside its range. */
final class Orphans {
    private Orphans() {}

    /** The new StatefulSet as it would have to be to keep them all, if it does not. */
    static Optional<Manifest> keptBy(Ensemble ensemble, ClusterView cluster) {
        Manifest set = ensemble.declaration().manifest();
        Map<String, String> labels = ensemble.workload().podLabels();
        if (labels.isEmpty()) {
            return Optional.empty();
        }
        Pattern member = Pattern.compile(Pattern.quote(set.id().name()) + "-([0-9]{1,9})");
        IntSummaryStatistics ordinals = cluster.read(LiveContext.POD, set.id().namespace(), labels).stream()
                .filter(pod -> isOrphan(pod.read()))
                .map(pod -> member.matcher(pod.id().name()))
                .filter(Matcher::matches)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .summaryStatistics();
        Field size = set.read().get("spec", "replicas");
        Field start = set.read().get("spec", "ordinals", "start");
        int first = start.count(Integer.MAX_VALUE).orElse(0);
        if (ordinals.getCount() == 0
                || (ordinals.getMin() >= first
                        && ordinals.getMax() - first < ensemble.members().size())) {
            return Optional.empty();
        }
        // A pod that died meanwhile was not replaced, so gaps count as members.
        int from = Math.min(first, ordinals.getMin());
        int count = Math.min(ordinals.getMax() - from + 1, Membership.MOST_MEMBERS);
        return Optional.of(set.with(size.steps(), Graft.of(count, size)).with(start.steps(), Graft.of(from, start)));
    }

    private static boolean isOrphan(Field pod) {
        return !LiveContext.isTerminating(pod)
                && pod.get("metadata", "ownerReferences").items().stream()
                        .noneMatch(owner -> owner.get("controller").isTrue());
    }
}
