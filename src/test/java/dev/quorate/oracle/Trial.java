package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One edit on one fresh ensemble: start it, edit it, restart it, and watch. */
final class Trial {
    /** Writes that stop for longer than this are an outage, and not an election. */
    private static final Duration OUTAGE = Duration.ofSeconds(30);

    private static final Duration TICK = Duration.ofMillis(400);
    private static final Duration STALL = Duration.ofSeconds(10);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(4);
    private static final Duration TO_START = Duration.ofMinutes(2);
    private static final int LONGEST_LIVENESS_SECONDS = 45;
    private static final int LONGEST_REASON = 200;

    private final Lab lab;
    private final Base base;
    private final Edit edit;
    private final Duration patience;
    private final String namespace;
    private final Writer writer;
    private final Evidence evidence;
    private Instant readySince = Instant.MAX;
    private Duration outage = Duration.ZERO;
    private Duration longestOutage = Duration.ZERO;

    /** @param proven false if it rests on a deadline alone */
    record Result(Observation observation, boolean proven) {}

    private record State(Outcome outcome, String reason, boolean proven) {
        static final State FINE = new State(Outcome.FINE, "", true);
    }

    /** @param patience how long the pods may stay as they are, with no sign of a fault */
    Trial(Lab lab, Base base, Edit edit, Duration patience, Executor threads) {
        this.lab = lab;
        this.base = base;
        this.edit = edit;
        this.patience = patience;
        namespace = lab.createNamespace();
        writer = new Writer(base, threads);
        evidence = new Evidence(lab, namespace, writer);
    }

    Result run() throws IOException, InterruptedException {
        try {
            return observe();
        } finally {
            lab.deleteNamespace(namespace);
        }
    }

    private Result observe() throws IOException, InterruptedException {
        Manifests edited = base.edited(edit.steps());
        List<JsonNode> before = base.manifests().in(namespace);
        List<JsonNode> after = edited.in(namespace);
        lab.apply(namespace, List.of(), before);
        Optional<String> rejection = lab.rejection(after);
        if (rejection.isPresent()) {
            return result(new State(Outcome.REJECTED, rejection.get(), true), null);
        }
        StatefulSet original = statefulSet(base.manifests());
        State start = await(original, TO_START, pods -> whole(original, pods, false));
        if (start.outcome != Outcome.FINE) {
            throw new IOException("the base was not healthy: " + start.reason);
        }

        List<String> founders = lab.pods(namespace).stream().map(Trial::uid).toList();
        longestOutage = Duration.ZERO;
        readySince = Instant.MAX;
        lab.apply(namespace, before, after);
        StatefulSet set = statefulSet(edited);
        State afterEdit = judged(await(set, patience, pods -> whole(set, pods, true)));
        List<Pod> pods = lab.pods(namespace);
        boolean restartable = afterEdit.outcome == Outcome.FINE
                || (afterEdit.outcome != Outcome.DATA_LOST && !pods.isEmpty() && ready(set, pods));
        if (!restartable) {
            return result(afterEdit, null);
        }
        // An edit that has replaced every pod was a restart of one at a time already.
        boolean rolled = pods.stream().map(Trial::uid).noneMatch(founders::contains);
        State restarted = rolled ? State.FINE : judged(restart(set, pods));
        return result(
                afterEdit,
                restarted.outcome == Outcome.FINE && afterEdit.outcome == Outcome.FINE
                        ? judged(drainAndReboot(set, before))
                        : restarted);
    }

    /** Evicts as many pods as may go together, and then stops the others too, as the reboot of a node would. */
    private State drainAndReboot(StatefulSet set, List<JsonNode> original) throws InterruptedException {
        List<Pod> old = lab.pods(namespace);
        boolean wasBudgeted =
                original.stream().anyMatch(it -> it.path("kind").asText().equals("PodDisruptionBudget"));
        long evicted = wasBudgeted ? lab.drain(namespace, old) : 0;
        if (old.size() - evicted <= old.size() / 2) {
            return new State(Outcome.DOWN, "a drain took %d of %d pods together".formatted(evicted, old.size()), true);
        }
        old.forEach(lab::delete);
        readySince = Instant.MAX;
        List<String> gone = old.stream().map(Trial::uid).toList();
        State state = await(
                set,
                patience,
                pods -> pods.stream().map(Trial::uid).noneMatch(gone::contains) && whole(set, pods, false));
        // With every pod gone, a pause is no fault.
        longestOutage = Duration.ZERO;
        return state;
    }

    private StatefulSet statefulSet(Manifests manifests) {
        return lab.currentSet(namespace, manifests.get("$set/metadata/name").asText());
    }

    /** From the last pod to the first, as a rollout goes. */
    private State restart(StatefulSet set, List<Pod> old) throws InterruptedException {
        longestOutage = Duration.ZERO;
        for (int i = old.size() - 1; i >= 0; i--) {
            String uid = uid(old.get(i));
            lab.delete(old.get(i));
            State state = await(
                    set,
                    patience,
                    pods -> ready(set, pods) && pods.stream().map(Trial::uid).noneMatch(uid::equals));
            if (state.outcome != Outcome.FINE) {
                return state;
            }
        }
        readySince = Instant.MAX;
        return await(set, patience, pods -> whole(set, pods, true));
    }

    /** Keeps writing until the pods reach the goal, or it is clear that they will not. */
    private State await(StatefulSet set, Duration limit, Predicate<List<Pod>> goal) throws InterruptedException {
        Set<String> milestones = new HashSet<>();
        Instant progress = Instant.now();
        Instant looked = Instant.MIN;
        Optional<String> fault = Optional.empty();
        for (; ; Thread.sleep(TICK.toMillis())) {
            List<Pod> pods = lab.pods(namespace);
            writer.write(pods);
            boolean inTransit = pods.stream().anyMatch(Trial::inTransit);
            countOutage(inTransit);
            if (goal.test(pods)) {
                return State.FINE;
            }
            if (milestones.addAll(pods.stream().map(Trial::milestone).toList())) {
                progress = Instant.now();
                fault = Optional.empty();
            }
            if (!passed(progress, STALL) || !passed(looked, BETWEEN_LOOKS)) {
                continue;
            }
            // Taken before the slow calls, during which nothing is written.
            Duration silence = writer.silence();
            Optional<String> loss = writer.loss(pods);
            if (loss.isPresent()) {
                return new State(Outcome.DATA_LOST, loss.get(), true);
            }
            Optional<String> earlier = fault;
            fault = evidence.find(pods, set.getSpec().getReplicas());
            looked = Instant.now();
            boolean proven = fault.isPresent() && earlier.isPresent();
            boolean writing = silence.compareTo(BETWEEN_LOOKS) < 0;
            boolean overdue = passed(progress, inTransit ? limit.multipliedBy(3) : limit);
            if ((proven || overdue) && (writing || writer.silence().compareTo(OUTAGE) > 0)) {
                return new State(
                        writing ? Outcome.STUCK : Outcome.DOWN, fault.orElseGet(() -> evidence.guess(pods)), proven);
            }
        }
    }

    /** Leaves out the time that the kubelet takes over a pod, which says how busy the machine is. */
    private void countOutage(boolean inTransit) {
        if (writer.silence().compareTo(BETWEEN_LOOKS) < 0) {
            outage = Duration.ZERO;
        } else if (!inTransit) {
            outage = outage.plus(TICK);
            longestOutage = outage.compareTo(longestOutage) > 0 ? outage : longestOutage;
        }
    }

    private static boolean inTransit(Pod pod) {
        return pod.getMetadata().getDeletionTimestamp() != null
                || !pod.getStatus().getPhase().equals("Running");
    }

    private static String uid(Pod pod) {
        return pod.getMetadata().getUid();
    }

    private static String milestone(Pod pod) {
        return "%s %s %s %s"
                .formatted(
                        uid(pod),
                        pod.getStatus().getPhase(),
                        Readiness.isPodReady(pod),
                        pod.getMetadata().getDeletionTimestamp());
    }

    /** Adds what only the whole phase shows: keys that are gone, and an outage that has ended. */
    private State judged(State state) {

        Optional<String> loss =
                state.outcome == Outcome.DATA_LOST ? Optional.empty() : writer.loss(lab.pods(namespace));
        if (loss.isPresent()) {
            return new State(Outcome.DATA_LOST, loss.get(), true);
        }
        return state.outcome.compareTo(Outcome.DOWN) < 0 && longestOutage.compareTo(OUTAGE) > 0
                ? new State(
                        Outcome.DOWN,
                        "writes stopped for %d s. %s".formatted(longestOutage.toSeconds(), state.reason),
                        false)
                : state;
    }

    /** Whether the rollout is over, and every listed member has taken a write since. */
    private boolean whole(StatefulSet set, List<Pod> pods, boolean outliveProbe) {
        List<Pod> updated = lab.observed(set).stream()
                .flatMap(it -> pods.stream()
                        .filter(pod -> Objects.equals(
                                it.getStatus().getUpdateRevision(),
                                pod.getMetadata().getLabels().get("controller-revision-hash"))))
                .toList();
        if (pods.isEmpty() || lab.observed(set).isEmpty() || !ready(set, pods) || updated.size() < toUpdate(set)) {
            readySince = Instant.MAX;
            return false;
        }
        if (readySince.equals(Instant.MAX)) {
            readySince = Instant.now();
        }
        return pods.stream().allMatch(pod -> writer.servedSince(pod, readySince))
                && (!outliveProbe || updated.isEmpty() || updated.stream().anyMatch(Trial::outlivedLivenessProbe))
                && writer.members(pods) <= pods.size();
    }

    private static int toUpdate(StatefulSet set) {
        var strategy = set.getSpec().getUpdateStrategy();
        if (strategy.getType().equals("OnDelete")) {
            return 0;
        }
        return set.getSpec().getReplicas()
                - (strategy.getRollingUpdate() == null
                        ? 0
                        : strategy.getRollingUpdate().getPartition());
    }

    private static boolean outlivedLivenessProbe(Pod pod) {
        Probe probe = pod.getSpec().getContainers().get(0).getLivenessProbe();
        if (probe == null) {
            return true;
        }
        long seconds = Objects.requireNonNullElse(probe.getInitialDelaySeconds(), 0)
                + (probe.getFailureThreshold() + 1L) * probe.getPeriodSeconds()
                + 6;
        return Evidence.uptime(pod).toSeconds() > Math.min(seconds, LONGEST_LIVENESS_SECONDS);
    }

    private static boolean ready(StatefulSet set, List<Pod> pods) {
        return pods.size() == set.getSpec().getReplicas()
                && pods.stream()
                        .allMatch(pod ->
                                Readiness.isPodReady(pod) && pod.getMetadata().getDeletionTimestamp() == null);
    }

    private static boolean passed(Instant since, Duration time) {
        return since.plus(time).isBefore(Instant.now());
    }

    private Result result(State afterEdit, @Nullable State afterRestart) {
        State worst = afterRestart != null && afterRestart.outcome.compareTo(afterEdit.outcome) > 0
                ? afterRestart
                : afterEdit;
        String reason = worst.reason
                .replace(namespace, Manifests.NAMESPACE)
                .replaceAll("/var/tmp/\\S+|\\b10\\.(88|96)\\.\\d+\\.\\d+|\\b[0-9a-f]{64}\\b", "…")
                .replaceAll("\\s+", " ")
                .strip();
        return new Result(
                new Observation(
                        edit.base(),
                        edit.steps(),
                        afterEdit.outcome,
                        afterRestart == null ? null : afterRestart.outcome,
                        reason.substring(0, Math.min(reason.length(), LONGEST_REASON))),
                worst.proven);
    }
}
