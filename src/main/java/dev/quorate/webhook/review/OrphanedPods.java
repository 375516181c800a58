package dev.quorate.webhook.review;

import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.GraftedValue;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pods that {@code --cascade=orphan} left. A new StatefulSet adopts them, and removes those outside its range. */
final class OrphanedPods {
    private OrphanedPods() {}

    /** The new StatefulSet as it would have to be to keep them all, if it does not. */
    static Optional<Manifest> keptBy(Ensemble ensemble, ClusterView cluster) {
        Manifest set = ensemble.declaration().manifest();
        Map<String, String> labels = ensemble.workload().podLabels();
        if (labels.isEmpty()) {
            return Optional.empty();
        }
        Pattern member = Pattern.compile(Pattern.quote(set.id().name()) + "-([0-9]{1,9})");
        IntSummaryStatistics ordinals = cluster.read(LiveLookup.POD, set.id().namespace(), labels).stream()
                .filter(OrphanedPods::isOrphan)
                .map(pod -> member.matcher(pod.id().name()))
                .filter(Matcher::matches)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .summaryStatistics();
        Field size = set.read().get("spec", "replicas");
        Field start = set.read().get("spec", "ordinals", "start");
        int first = start.countOr(0);
        if (ordinals.getCount() == 0
                || (ordinals.getMin() >= first
                        && ordinals.getMax() - first < ensemble.members().size())) {
            return Optional.empty();
        }
        // A pod that died meanwhile was not replaced, so gaps count as members.
        int from = Math.min(first, ordinals.getMin());
        int count = Math.min(ordinals.getMax() - from + 1, Membership.MOST_MEMBERS);
        return Optional.of(
                set.with(size.steps(), GraftedValue.of(count, size)).with(start.steps(), GraftedValue.of(from, start)));
    }

    private static boolean isOrphan(Manifest pod) {
        return !pod.isTerminating() && !hasController(pod);
    }

    static boolean hasController(Manifest object) {
        return object.metadata("ownerReferences").items().stream()
                .anyMatch(owner -> owner.get("controller").isTrue());
    }
}
