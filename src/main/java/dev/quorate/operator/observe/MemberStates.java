package dev.quorate.operator.observe;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.PodState.Phase;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Memoizer;
import dev.quorate.model.value.Quantity;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads pods and claims into the planner's terms. */
public final class MemberStates {
    private static final Set<String> NEVER_STARTS = Set.of(
            "ErrImagePull",
            "ImagePullBackOff",
            "ErrImageNeverPull",
            "InvalidImageName",
            "CreateContainerError",
            "RunContainerError");

    /** One crash is common while a joiner's peers learn of it. */
    private static final int CRASHES_TO_FAIL = 2;

    private static final int LONGEST_QUOTATION = 300;

    private static final Pattern FAILURE =
            Pattern.compile("(?is)\\S.*\\b(fatal|panic|error|exception)\\b.*|.* C \\| .*");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Memoizer<Instant> TIMES = new Memoizer<>(Instant::parse);

    private MemberStates() {}

    /**
     * Reads a pod.
     *
     * @param credentials those that it should run with; nothing if that is not known
     */
    public static PodState of(Pod pod, QuorumCluster owner, EnginePods enginePods, Optional<String> credentials) {
        return of(
                pod,
                owner,
                enginePods,
                credentials,
                statusOf(pod).getContainerStatuses().stream()
                        .filter(it -> ClusterNames.CONTAINER.equals(it.getName()))
                        .findFirst());
    }

    /** Reads a pod of an adopted StatefulSet, by a container that is in trouble if it has one. */
    public static PodState ofOld(Pod pod, QuorumCluster owner, EnginePods enginePods) {
        return of(
                pod,
                owner,
                enginePods,
                Optional.empty(),
                statusOf(pod).getContainerStatuses().stream()
                        .min(Comparator.comparing(
                                it -> it.getState() != null && it.getState().getRunning() != null)));
    }

    public static PodStatus statusOf(Pod pod) {
        return Objects.requireNonNullElseGet(pod.getStatus(), PodStatus::new);
    }

    private static PodState of(
            Pod pod,
            QuorumCluster owner,
            EnginePods enginePods,
            Optional<String> credentials,
            Optional<ContainerStatus> container) {
        PodStatus status = statusOf(pod);
        boolean running = container
                .map(ContainerStatus::getState)
                .map(ContainerState::getRunning)
                .isPresent();
        Optional<ContainerStateWaiting> waiting =
                container.map(ContainerStatus::getState).map(ContainerState::getWaiting);
        Optional<ContainerStateTerminated> crash = container
                .map(ContainerStatus::getState)
                .map(ContainerState::getTerminated)
                .or(() -> container.map(ContainerStatus::getLastState).map(ContainerState::getTerminated))
                .filter(it -> !running);
        Optional<PodCondition> unscheduled =
                condition(status, "PodScheduled").filter(it -> "False".equals(it.getStatus()));
        Phase phase;
        String trouble = "";
        if (pod.isMarkedForDeletion()) {
            phase = Phase.TERMINATING;
            trouble = PodState.BEING_DELETED;
        } else if ("Failed".equals(status.getPhase()) || "Succeeded".equals(status.getPhase())) {
            phase = Phase.FINISHED;
            trouble = "its pod has ended" + detail(status.getMessage());
        } else if (running) {
            phase = condition(status, "Ready")
                            .filter(it -> "True".equals(it.getStatus()))
                            .isPresent()
                    ? Phase.READY
                    : Phase.RUNNING;
        } else if (unscheduled.isPresent()) {
            phase = Phase.UNSCHEDULABLE;
            trouble = "its pod cannot be scheduled" + detail(unscheduled.get().getMessage());
        } else if (waiting.map(ContainerStateWaiting::getReason)
                .filter(NEVER_STARTS::contains)
                .isPresent()) {
            phase = Phase.FAILING;
            trouble = describe(waiting.get());
        } else if (crash.isPresent()) {
            int restarts = container.map(ContainerStatus::getRestartCount).orElse(0);
            phase = restarts + 1 >= CRASHES_TO_FAIL ? Phase.FAILING : Phase.STARTING;
            trouble = describe(crash.get());
        } else {
            phase = Phase.STARTING;
            trouble = waiting.map(MemberStates::describe).orElse("");
        }
        return new PodState(
                pod.getMetadata().getUid(),
                Labels.label(pod, Labels.REVISION),
                phase,
                credentials
                        .map(Labels.annotation(pod, Labels.CREDENTIALS)::equals)
                        .orElse(true),
                Labels.label(pod, Labels.VOTER).equals("true"),
                Labels.isOwnedBy(pod, owner),
                crash.map(ContainerStateTerminated::getMessage)
                        .map(log -> exitCause(log, enginePods))
                        .orElse(PodState.ExitCause.OTHER),
                trouble,
                TIMES.of(pod.getMetadata().getCreationTimestamp()),
                TIMES.of(condition(status, "Ready")
                        .map(PodCondition::getLastTransitionTime)
                        .orElse(pod.getMetadata().getCreationTimestamp())));
    }

    public static ClaimState of(PersistentVolumeClaim claim) {
        return new ClaimState(
                claim.getMetadata().getUid(),
                claim.isMarkedForDeletion(),
                storage(claim.getSpec().getResources().getRequests()),
                claim.getStatus() == null
                        ? Quantity.ZERO
                        : storage(claim.getStatus().getCapacity()),
                Optional.ofNullable(claim.getSpec().getStorageClassName()),
                Labels.annotation(claim, Labels.RESTORED).equals("true"),
                Labels.annotation(claim, QuorateAnnotations.DIVERGED).equals("true"),
                Labels.annotation(claim, Labels.DATA_GROUP));
    }

    private static PodState.ExitCause exitCause(String log, EnginePods enginePods) {
        if (enginePods.reportsFullDisk(log)) {
            return PodState.ExitCause.DISK_FULL;
        }
        if (enginePods.reportsDamage(log)) {
            return PodState.ExitCause.DAMAGED;
        }
        return enginePods.reportsEmptyStore(log) ? PodState.ExitCause.EMPTY_STORE : PodState.ExitCause.OTHER;
    }

    private static Quantity storage(@Nullable Map<String, ?> amounts) {
        return Optional.ofNullable(amounts)
                .map(it -> it.get("storage"))
                .flatMap(it -> Quantity.parse(it.toString()))
                .orElse(Quantity.ZERO);
    }

    public static Optional<PodCondition> condition(PodStatus status, String type) {
        return status.getConditions().stream()
                .filter(it -> type.equals(it.getType()))
                .findFirst();
    }

    public static String describe(ContainerStateWaiting waiting) {
        return "its container is in " + waiting.getReason() + detail(waiting.getMessage());
    }

    public static String describe(ContainerStateTerminated crash) {
        return "its container ended with %s, exit code %d%s"
                .formatted(
                        crash.getReason(),
                        crash.getExitCode(),
                        detail(cause(Objects.requireNonNullElse(crash.getMessage(), ""))));
    }

    /** The last line that speaks of a failure, since a stack trace or a page of usage may follow it. */
    private static String cause(String log) {
        List<String> lines = log.lines().filter(line -> !line.isBlank()).toList();
        return lines.stream()
                .filter(FAILURE.asMatchPredicate())
                .reduce((earlier, later) -> later)
                .orElse(lines.size() == 1 ? lines.get(0) : lines.isEmpty() ? "" : "see its log");
    }

    /** In brackets, to follow a clause; empty if there is none. */
    public static String detail(@Nullable String message) {
        String line = message == null ? "" : SPACES.matcher(message.strip()).replaceAll(" ");
        return line.isEmpty() ? "" : " (" + line.substring(0, Math.min(line.length(), LONGEST_QUOTATION)) + ")";
    }
}
