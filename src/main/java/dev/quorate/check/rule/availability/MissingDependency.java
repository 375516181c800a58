package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.PodDependency;
import dev.quorate.model.pod.PodDependency.Presence;
import java.util.List;
import java.util.Optional;

/** The pods that run go on, and none of them can start again. */
public final class MissingDependency implements Rule {
    @Override
    public String summary() {
        return "A ConfigMap, Secret or key that members need to start goes.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<PodDependency> before =
                change.before().map(old -> old.workload().dependencies()).orElse(List.of());
        return change.after().workload().dependencies().stream()
                .filter(needed -> needed.presence() != Presence.PRESENT)
                .flatMap(needed -> judge(needed, before, change).stream())
                .toList();
    }

    private static Optional<Problem> judge(PodDependency needed, List<PodDependency> before, Change change) {
        boolean absent = needed.presence() == Presence.ABSENT;
        boolean unseen = needed.presence() == Presence.UNSEEN;
        return switch (needed.type()) {
            case CONFIG_MAP ->
                absent
                        ? Optional.of(blocking(needed, change))
                        : outOfView(needed, before, change.after()).or(() -> newReference(needed, before, change));
            case KEY -> unseen ? Optional.empty() : missingKey(needed, before, change);
            case FILE ->
                unseen || foundAt(needed, before).isEmpty()
                        ? Optional.empty()
                        : Optional.of(Problem.error(
                                needed.field(),
                                "The pods mount %s, which would not exist: a member that restarts gets an empty directory for the file, or cannot start."
                                        .formatted(needed.name()),
                                "Keep the key, or change the mount in the same change."));
            case NODE -> notInCluster(needed, before, change.after());
            // Secrets often leave a repository on purpose, for a store that is not in view.
            case SECRET, NAMED_OBJECT ->
                !absent
                        ? notInCluster(needed, before, change.after())
                                .or(() -> strayReference(needed, before, change.after()))
                                .or(() -> newReference(needed, before, change))
                        : Optional.of(Problem.warning(
                                needed.field(),
                                "The pods need %s, which this change deletes. Unless something else makes it, no member that restarts can start again."
                                        .formatted(needed.name()),
                                "Keep it, or check that it is made in another way."));
        };
    }

    /** Only a name that is new is asked about. The object may be applied a moment later, and an autoscaler may add the node. */
    private static Optional<Problem> notInCluster(PodDependency needed, List<PodDependency> before, Ensemble after) {
        if (!after.membership().hasPods()
                || presenceIn(before, needed).isPresent()
                || !needed.clusterLacks().getAsBoolean()) {
            return Optional.empty();
        }
        boolean node = needed.type() == PodDependency.Type.NODE;
        return Optional.of(Problem.warning(
                needed.field(),
                "The pods need %.300s, which the cluster does not have. Until it does, no new pod of a member can be %s."
                        .formatted(needed.name(), node ? "scheduled" : "created"),
                node
                        ? "Correct the labels, or label the nodes first, unless an autoscaler adds such nodes."
                        : "Correct the name, or create the object first."));
    }

    /** A key that no manifest ever had may be filled in by a controller. An old fault is set off by a restart. */
    private static Optional<Problem> missingKey(PodDependency key, List<PodDependency> before, Change change) {
        Presence was = presenceIn(before, key).orElse(null);
        Problem problem = blocking(key, change);
        if (was == Presence.ABSENT) {
            return Optional.of(change.replacedVoters().isEmpty() ? problem.asStanding() : problem);
        }
        return Optional.of(problem)
                .filter(it -> was == null || was == Presence.PRESENT || key.presence() == Presence.ABSENT);
    }

    /** A move to a Secret that is made elsewhere is routine. One to a name that is nearly the old one is a slip. */
    private static Optional<Problem> strayReference(PodDependency needed, List<PodDependency> before, Ensemble after) {
        return outOfView(needed, before, after)
                .filter(it -> foundAt(needed, before).stream()
                        .anyMatch(old -> isSlip(lastWord(old), lastWord(needed.name()))));
    }

    /** Of pods that run. It takes evidence: the cluster's word, or a name that is one keystroke from another that they use. */
    private static Optional<Problem> newReference(PodDependency needed, List<PodDependency> before, Change change) {
        if (change.before().filter(old -> old.membership().hasPods()).isEmpty()
                || presenceIn(before, needed).isPresent()) {
            return Optional.empty();
        }
        if (needed.presence() == Presence.AWAITED) {
            return Optional.of(Problem.warning(
                    needed.field(),
                    "The pods now need %s, which the cluster does not have. Until it does, no member that restarts can start again."
                            .formatted(needed.name()),
                    "Correct the name, or create the object first."));
        }
        return change.after().workload().dependencies().stream()
                .filter(it -> it.type() == needed.type()
                        && it.type() != PodDependency.Type.NAMED_OBJECT
                        && it.presence() == Presence.PRESENT
                        && isSlip(lastWord(it.name()), lastWord(needed.name()))
                        && SpellingSuggestions.isOneKeystroke(lastWord(it.name()), lastWord(needed.name())))
                .findFirst()
                .map(near -> Problem.warning(
                        needed.field(),
                        "The pods now need %s, which was not found, and is spelt nearly like %s. If it does not exist, no member that restarts can start again."
                                .formatted(needed.name(), near.name()),
                        "Correct the name or declare the object, unless it is made elsewhere."));
    }

    private static boolean isSlip(String old, String now) {
        return SpellingSuggestions.nearest(now, List.of(old)).isPresent()
                && !old.replaceAll("\\d", "").equals(now.replaceAll("\\d", ""));
    }

    private static String lastWord(String text) {
        return text.substring(text.lastIndexOf(' ') + 1);
    }

    /** A reference that led to a ConfigMap in view, and now leads to none. */
    private static Optional<Problem> outOfView(PodDependency needed, List<PodDependency> before, Ensemble after) {
        if (presenceIn(before, needed)
                .filter(was -> was == Presence.UNSEEN || was == Presence.AWAITED)
                .isPresent()) {
            return Optional.empty();
        }
        List<String> kept = foundAt(needed, after.workload().dependencies());
        return foundAt(needed, before).stream()
                .filter(old -> !kept.contains(old))
                .findFirst()
                .map(old -> Problem.warning(
                        needed.field(),
                        (old.equals(needed.name())
                                        ? "The pods need %s, which is no longer declared for them.".formatted(old)
                                        : "The pods had %s, and now need %s, which was not found."
                                                .formatted(old, needed.name()))
                                + " If it does not exist, no member that restarts can start again.",
                        "Correct the name or declare the object, unless it is made elsewhere."));
    }

    private static Optional<Presence> presenceIn(List<PodDependency> all, PodDependency needed) {
        return all.stream()
                .filter(it -> it.type() == needed.type() && it.name().equals(needed.name()))
                .map(PodDependency::presence)
                .findFirst();
    }

    /** The names of those that are there, and are referred to in the same place as this one. */
    private static List<String> foundAt(PodDependency needed, List<PodDependency> all) {
        return all.stream()
                .filter(it -> it.type() == needed.type()
                        && it.place().equals(needed.place())
                        && it.presence() == Presence.PRESENT)
                .map(PodDependency::name)
                .toList();
    }

    private static Problem blocking(PodDependency missing, Change change) {
        return Problem.error(
                missing.field(),
                "The pods need %s, which %s not exist: no member of %s that restarts can start again."
                        .formatted(
                                missing.name(),
                                change.before().isEmpty() ? "does" : "would",
                                change.after().title()),
                "Keep it, or stop referring to it in the same change.");
    }
}
