package dev.quorate.operator.adoption;

import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.Predecessor.Hold;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.MemberResources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a pod of a StatefulSet stop for good, and keep its name. The StatefulSet cannot make another while the name is taken, so nothing
 * depends on its size, which Git owns.
 */
final class RetiredPods {
    /** For the Services to let go of it. */
    private static final Duration DRAINING = Duration.ofSeconds(3);

    /** No scheduler has this name. */
    private static final String NO_SCHEDULER = "quorate-retired";

    private RetiredPods() {}

    static Predecessor.OldPod read(Pod pod, PodState state, String cluster) {
        boolean unscheduled = pod.getSpec().getNodeName() == null;
        boolean neverStarts = unscheduled
                && (pod.isMarkedForDeletion()
                        || NO_SCHEDULER.equals(pod.getSpec().getSchedulerName()));
        if (!Labels.label(pod, Labels.RETIRED_BY).equals(cluster) || mayYetStart(pod)) {
            return new Predecessor.OldPod(state, Hold.NONE, false, pod.isMarkedForDeletion());
        }
        return new Predecessor.OldPod(
                state.terminating("it is retired"),
                pod.hasFinalizer(Labels.RETIRED_FINALIZER) ? Hold.PINNED : Hold.LOOSE,
                neverStarts
                        || Set.of("Failed", "Succeeded")
                                .contains(String.valueOf(
                                        MemberStates.statusOf(pod).getPhase())),
                pod.isMarkedForDeletion());
    }

    /** A deadline begins only on a node, and leaves a second there. So a pod that has not started must be deleted as well. */
    static boolean mayYetStart(Pod pod) {
        return Objects.requireNonNullElse(MemberStates.statusOf(pod).getPhase(), "Pending")
                        .equals("Pending")
                && !pod.isMarkedForDeletion()
                && !NO_SCHEDULER.equals(pod.getSpec().getSchedulerName());
    }

    /** In one write, it leaves its Services and its StatefulSet, and gets a deadline after which the kubelet never starts it. */
    static Pod retired(Pod pod, String cluster, boolean serving, Instant now) {
        long deadline = Optional.ofNullable(MemberStates.statusOf(pod).getStartTime())
                .filter(it -> serving)
                .map(start -> Duration.between(Instant.parse(start), now)
                        .plus(DRAINING)
                        .toSeconds())
                .orElse(0L);
        // A deadline can only be brought forward.
        long latest = Objects.requireNonNullElse(pod.getSpec().getActiveDeadlineSeconds(), (long) Integer.MAX_VALUE);
        return pinned(pod, true)
                .edit()
                .editMetadata()
                .withLabels(Map.of(Labels.RETIRED_BY, cluster))
                .withOwnerReferences()
                .endMetadata()
                .editSpec()
                .withActiveDeadlineSeconds(Math.min(latest, Math.max(1, deadline)))
                .endSpec()
                .build();
    }

    static Pod pinned(Pod pod, boolean pinned) {
        var metadata = pod.edit().editMetadata().removeFromFinalizers(Labels.RETIRED_FINALIZER);
        return (pinned ? metadata.addToFinalizers(Labels.RETIRED_FINALIZER) : metadata)
                .endMetadata()
                .build();
    }

    /** It is admitted wherever a member is, and never runs. */
    static Pod placeholder(MemberResources members, PodValues values, String name) {
        Container container = members.ofEngine(new ContainerBuilder().withName("retired"), values)
                .build();
        return new PodBuilder()
                .withNewMetadata()
                .withNamespace(members.names().namespace())
                .withName(name)
                .addToLabels(Labels.RETIRED_BY, members.names().name())
                .addToFinalizers(Labels.RETIRED_FINALIZER)
                .endMetadata()
                .withNewSpecLike(members.basePod(values))
                .withSchedulerName(NO_SCHEDULER)
                .withContainers(container)
                .endSpec()
                .build();
    }
}
