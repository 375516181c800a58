package dev.quorate.operator.reconcile;

import dev.quorate.agent.Assignment;
import dev.quorate.agent.JobMessages;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The Job controller, and the pods that it makes. As for the real operator, no cache holds those, and their changes are no events. */
final class SimulatedJobs {
    /** A pod that is told to stop may still finish its work, but sooner than its successor can. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final List<Integer> SECONDS_IN_A_STORM = List.of(2, 2, 2, 3, 5, 20);

    private static final class Run {
        final Job job;
        final JobOrder order;
        final List<String> claims;
        Pod pod;
        String shown = "";
        Instant ends;
        Instant killed;
        Instant crowdedOutUntil = Instant.MIN;
        JobOutcome outcome;

        Run(Job job) {
            this.job = job;
            this.order = orderOf(job);
            this.claims = template(job).getVolumes().stream()
                    .filter(it -> it.getPersistentVolumeClaim() != null)
                    .map(it -> it.getPersistentVolumeClaim().getClaimName())
                    .toList();
        }
    }

    private final World world;
    private final Map<String, Run> byJobUid = new LinkedHashMap<>();
    private final List<Run> stopping = new ArrayList<>();
    final List<JobOrder> carriedOut = new ArrayList<>();

    /** For tests: the orders whose pods break down, and those whose pods go on and on. */
    Predicate<JobOrder> failing = order -> false;

    Predicate<JobOrder> endless = order -> false;

    SimulatedJobs(World world) {
        this.world = world;
    }

    static PodSpec template(Job job) {
        return job.getSpec().getTemplate().getSpec();
    }

    private static JobOrder orderOf(Job job) {
        try {
            return JobMessages.assignment(template(job).getContainers().get(0).getEnv().stream()
                            .filter(it -> it.getName().equals(Assignment.VARIABLE))
                            .findFirst()
                            .orElseThrow()
                            .getValue())
                    .order();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Pod> podsOf(Job job) {
        Run run = byJobUid.get(job.getMetadata().getUid());
        return run == null || run.pod == null ? List.of() : List.of(run.pod);
    }

    boolean mounts(String claim) {
        return Stream.concat(byJobUid.values().stream(), stopping.stream())
                .anyMatch(run -> run.ends != null && run.pod != null && run.claims.contains(claim));
    }

    /** As a drain or the collector of ended pods would. The controller replaces one that had not ended. */
    void evict(Job job) {
        Run run = byJobUid.get(job.getMetadata().getUid());
        if (run != null && run.outcome != null) {
            run.pod = null;
        } else if (run != null) {
            stop(byJobUid.remove(job.getMetadata().getUid()));
        }
    }

    void tick() {
        List<Job> jobs = world.api.all(Job.class);
        if (jobs.isEmpty() && byJobUid.isEmpty() && stopping.isEmpty()) {
            return;
        }
        List<String> uids = jobs.stream().map(it -> it.getMetadata().getUid()).toList();
        List.copyOf(byJobUid.keySet()).stream()
                .filter(uid -> !uids.contains(uid))
                .forEach(uid -> stop(byJobUid.remove(uid)));
        for (Run run : List.copyOf(stopping)) {
            if (!world.now().isAfter(run.killed) && !world.now().isBefore(run.ends)) {
                work(run);
            }
            if (!world.now().isBefore(run.killed) || !world.now().isBefore(run.ends)) {
                stopping.remove(run);
            }
        }
        for (Job job : jobs) {
            if (job.getStatus() == null && world.chance(0.8)) {
                advance(byJobUid.computeIfAbsent(job.getMetadata().getUid(), uid -> begin(job)));
            }
        }
    }

    private Run begin(Job job) {
        Run run = new Run(job);
        if (world.mishap(0.05)) {
            run.crowdedOutUntil = world.now().plusSeconds(world.oneOf(List.of(5, 50)));
        }
        return run;
    }

    private void stop(Run run) {
        if (run.ends != null && run.outcome == null) {
            run.killed = world.now().plus(GRACE);
            stopping.add(run);
        }
    }

    private void advance(Run run) {
        if (run.outcome != null) {
            conclude(run);
        } else if (run.ends == null) {
            schedule(run);
        } else if (!world.now().isBefore(run.ends) && !endless.test(run.order)) {
            JobOutcome outcome = work(run);
            boolean failed = outcome instanceof JobOutcome.Failed;
            ContainerState end = new ContainerState(
                    null,
                    new ContainerStateTerminated(
                            null, failed ? 1 : 0, null, JobMessages.write(outcome), "Ended", null, null),
                    null);
            boolean repeats = failed && template(run.job).getRestartPolicy().equals("OnFailure");
            show(run, outcome.toString(), repeats ? "Running" : failed ? "Failed" : "Succeeded", end);
            run.ends = world.now().plusSeconds(5);
            run.outcome = repeats ? null : outcome;
        }
    }

    private JobOutcome work(Run run) {
        if (failing.test(run.order)
                || world.mishap(0.05)
                || !run.claims.stream().allMatch(world.kubelet::canMount)) {
            return new JobOutcome.Failed("it ran out of memory");
        }
        carriedOut.add(run.order);
        JobOutcome outcome = new SimulatedAgent(world).carryOut(run.order);
        return world.mishap(0.03) ? new JobOutcome.Failed("it was killed as it ended") : outcome;
    }

    private void schedule(Run run) {
        boolean mountable = run.claims.stream()
                .allMatch(claim -> world.kubelet.canMount(claim)
                        && !world.api
                                .find(PersistentVolumeClaim.class, claim)
                                .orElseThrow()
                                .isMarkedForDeletion());
        if (mountable && !(world.stormy && world.now().isBefore(run.crowdedOutUntil))) {
            run.ends = world.now().plusSeconds(world.stormy ? world.oneOf(SECONDS_IN_A_STORM) : 2);
            show(run, "running", "Running", new ContainerState(new ContainerStateRunning(), null, null));
        } else {
            world.invariants.recovery.cannotSchedule(run.order);
            show(run, "unschedulable", "Pending", null);
        }
    }

    private void conclude(Run run) {
        JobStatus status = new JobStatus();
        JobCondition end = new JobCondition();
        end.setType(run.outcome instanceof JobOutcome.Failed ? "Failed" : "Complete");
        end.setStatus("True");
        end.setMessage("Job has reached the specified backoff limit");
        end.setLastTransitionTime(world.now().toString());
        status.setConditions(List.of(end));
        world.api.edit(Job.class, SimulatedApi.name(run.job), it -> it.setStatus(status));
    }

    private void show(Run run, String what, String phase, ContainerState state) {
        if (what.equals(run.shown)) {
            return;
        }
        run.shown = what;
        world.trace("the Job " + SimulatedApi.name(run.job) + " is " + what);
        PodStatus status = new PodStatus();
        status.setPhase(phase);
        status.setConditions(List.of(world.kubelet.statuses.condition("PodScheduled", state != null)));
        if (state != null) {
            ContainerStatus container = new ContainerStatus();
            container.setName(template(run.job).getContainers().get(0).getName());
            container.setRestartCount(0);
            container.setState(state);
            status.setContainerStatuses(List.of(container));
        }
        run.pod = new Pod("v1", "Pod", run.job.getMetadata(), template(run.job), status);
    }
}
