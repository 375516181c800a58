package dev.quorate.operator.job;

import dev.quorate.agent.JobMessages;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.operator.observe.MemberStates;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a Job into the planner's terms. Its pod says more, and sooner, and is done even if a mesh's sidecar keeps the Job from ending. */
public final class JobStates {
    static final String DISRUPTED = "DisruptionTarget";

    private JobStates() {}

    public static JobState of(Job job, List<Pod> pods) {
        Instant created = Instant.parse(job.getMetadata().getCreationTimestamp());
        Optional<JobCondition> end =
                Optional.ofNullable(job.getStatus()).map(JobStatus::getConditions).orElse(List.of()).stream()
                        .filter(it -> "True".equals(it.getStatus())
                                && Set.of("Complete", "Failed").contains(it.getType()))
                        .findFirst();
        JobOutcome outcome = pods.stream()
                .filter(pod -> pod.getStatus() != null
                        && !pod.isMarkedForDeletion()
                        && MemberStates.condition(pod.getStatus(), DISRUPTED)
                                .filter(it -> "True".equals(it.getStatus()))
                                .isEmpty())
                .max(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()))
                .map(pod -> outcomeOf(job, pod.getStatus()))
                .orElse(new JobOutcome.Starting("", false));
        return end.map(it -> new JobState(
                        outcome.isFinal()
                                ? outcome
                                : new JobOutcome.Failed(
                                        it.getType().equals("Failed")
                                                ? "its Job has failed (%s)".formatted(it.getMessage())
                                                : "its pod was deleted before its outcome was read"),
                        Optional.ofNullable(it.getLastTransitionTime())
                                .map(Instant::parse)
                                .orElse(created)))
                .orElse(new JobState(outcome, created));
    }

    private static JobOutcome outcomeOf(Job job, PodStatus pod) {
        PodSpec template = job.getSpec().getTemplate().getSpec();
        Optional<ContainerStatus> main = statusOf(pod, template.getContainers().get(0));
        Optional<ContainerStateTerminated> success = main.map(ContainerStatus::getState)
                .map(ContainerState::getTerminated)
                .filter(it -> it.getExitCode() == 0);
        if (success.isPresent()) {
            return reportIn(success.get()).orElse(new JobOutcome.Failed("its outcome was not understood"));
        }
        if (template.getInitContainers().stream()
                .anyMatch(it -> it.getName().equals(JobContainers.REPLAY) && it.getRestartPolicy() == null)) {
            return new JobOutcome.Failed("that needs a sidecar container, which Kubernetes has from 1.29");
        }
        boolean repeats = "OnFailure".equals(template.getRestartPolicy());
        List<Container> containers = Stream.concat(
                        template.getInitContainers().stream(), template.getContainers().stream())
                .toList();
        for (Container container : containers) {
            Optional<ContainerStatus> status = statusOf(pod, container);
            // A sidecar is started again, and is stopped once the others have ended.
            boolean sidecar = container.getRestartPolicy() != null;
            Optional<String> crash =
                    status.filter(it -> !sidecar || it.getRestartCount() > 1).flatMap(it -> crashOf(it, sidecar));
            if (crash.isPresent()) {
                return repeats ? new JobOutcome.Retrying(crash.get()) : new JobOutcome.Failed(crash.get());
            }
        }
        if ("Failed".equals(pod.getPhase())) {
            return new JobOutcome.Failed("its pod has ended" + MemberStates.detail(pod.getMessage()));
        }
        Optional<PodCondition> unscheduled =
                MemberStates.condition(pod, "PodScheduled").filter(it -> "False".equals(it.getStatus()));
        if (unscheduled.isPresent()) {
            return new JobOutcome.Starting(
                    "its pod cannot be scheduled"
                            + MemberStates.detail(unscheduled.get().getMessage()),
                    true);
        }
        List<ContainerState> states = containers.stream()
                .flatMap(it -> statusOf(pod, it).stream())
                .map(ContainerStatus::getState)
                .filter(Objects::nonNull)
                .toList();
        return states.stream()
                .map(ContainerState::getWaiting)
                .filter(it -> it != null && it.getMessage() != null)
                .findFirst()
                .<JobOutcome>map(it -> new JobOutcome.Starting(MemberStates.describe(it), false))
                .orElse(
                        states.stream().allMatch(it -> it.getWaiting() != null)
                                ? new JobOutcome.Starting("", false)
                                : new JobOutcome.Running());
    }

    private static Optional<String> crashOf(ContainerStatus status, boolean onlyEarlier) {
        return Stream.of(onlyEarlier ? null : status.getState(), status.getLastState())
                .filter(Objects::nonNull)
                .map(ContainerState::getTerminated)
                .filter(it -> it != null && it.getExitCode() != 0)
                .findFirst()
                .map(it -> reportIn(it)
                        .map(JobOutcome::cause)
                        .orElse("in the step %s, %s".formatted(status.getName(), MemberStates.describe(it))));
    }

    private static Optional<JobOutcome> reportIn(ContainerStateTerminated end) {
        return Optional.ofNullable(end.getMessage()).flatMap(JobMessages::outcome);
    }

    private static Optional<ContainerStatus> statusOf(PodStatus pod, Container container) {
        return Stream.concat(pod.getInitContainerStatuses().stream(), pod.getContainerStatuses().stream())
                .filter(it -> container.getName().equals(it.getName()))
                .findFirst();
    }
}
