package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterNames;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the state of a member's pod as a kubelet would, whenever it changes. */
final class PodStatuses {
    private final World world;
    private final Map<String, String> shown = new HashMap<>();
    private final Map<String, Integer> crashes = new HashMap<>();

    PodStatuses(World world) {
        this.world = world;
    }

    String of(Pod pod) {
        return shown.getOrDefault(pod.getMetadata().getUid(), "");
    }

    void show(Pod pod, String state, String detail) {
        String uid = pod.getMetadata().getUid();
        int restarts = state.equals("crashed") ? crashes.merge(uid, 1, Integer::sum) - 1 : 0;
        if ("Failed".equals(shown.get(uid)) || (state.equals(shown.put(uid, state)) && !state.equals("crashed"))) {
            return;
        }
        world.trace(SimulatedApi.name(pod) + " is " + state + " " + detail);
        ContainerStatus container = new ContainerStatus();
        container.setName(ClusterNames.CONTAINER);
        container.setRestartCount(restarts);
        container.setState(new ContainerState(
                state.equals("running") || state.equals("ready") ? new ContainerStateRunning() : null,
                state.equals("crashed")
                        ? new ContainerStateTerminated(null, 1, null, detail, "Error", null, null)
                        : null,
                state.equals("waiting") ? new ContainerStateWaiting(null, detail) : null));
        PodStatus status = new PodStatus();
        status.setPhase(state.equals("Failed") ? state : "Running");
        status.setPodIP(uid);
        status.setStartTime(pod.getMetadata().getCreationTimestamp());
        status.setContainerStatuses(List.of(container));
        status.setConditions(List.of(
                condition("Ready", state.equals("ready")), condition("PodScheduled", !state.equals("unschedulable"))));
        world.api.edit(Pod.class, SimulatedApi.name(pod), it -> it.setStatus(status));
    }

    PodCondition condition(String type, boolean holds) {
        PodCondition condition = new PodCondition();
        condition.setType(type);
        condition.setLastTransitionTime(world.now().toString());
        condition.setStatus(holds ? "True" : "False");
        return condition;
    }
}
