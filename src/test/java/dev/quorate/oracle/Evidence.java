package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the signs that an ensemble will not recover however long it is given. A slow machine causes none of them. */
record Evidence(Lab lab, String namespace, Writer writer) {
    private static final Set<String> CANNOT_START = Set.of(
            "CreateContainerConfigError", "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
    private static final Pattern LASTING_WARNING = Pattern.compile(
            "(FailedMount: .*(not found|non-existent)|FailedCreate: .*(forbidden|is invalid)|FailedCreatePodSandBox: .*(OOM|memory|too long)|Failed: .*(OOM|memory|subPath|hostname)).*",
            Pattern.DOTALL);
    private static final Pattern FATAL = Pattern.compile(
            "\"level\":\"(fatal|panic)\"|^panic| C \\| |flag provided|invalid (boolean )?value|error verifying flags|failed to verify flags|^Error|^Unrecognized|^Invalid|^(?!java\\.(net|io\\.(IO|EOF)|lang\\.Interrupted))[\\w.$]+(Exception|Error)\\b");
    private static final Pattern CUT_OFF = Pattern.compile(
            "no such host|UnknownHostException|x509:|tls: |cluster ID mismatch|Invalid server id|SSLHandshakeException");

    /** How long a running member has to show a symptom before it counts. */
    private static final Duration RUNNING = Duration.ofSeconds(20);

    Optional<String> find(List<Pod> pods, int replicas) {
        // A peer that has only just got its address explains a member's complaints.
        boolean settled = pods.stream().allMatch(pod -> uptime(pod).compareTo(RUNNING) > 0);
        for (Pod pod : pods) {
            Optional<String> found =
                    pod.getMetadata().getDeletionTimestamp() == null ? of(pod, settled) : Optional.empty();
            if (found.isPresent()) {
                return found.map(text -> pod.getMetadata().getName() + ": " + text);
            }
        }
        if (pods.size() < replicas) {
            return warning(
                    it -> it.getInvolvedObject().getKind().equals("StatefulSet") && it.getCount() > 5, LASTING_WARNING);
        }
        int members = writer.members(pods);
        return replicas == 0 || (members > replicas && pods.size() == replicas)
                ? Optional.of("%d pods are left for a list of %d members".formatted(replicas, Math.max(members, 3)))
                : Optional.empty();
    }

    /** The best account of a stall that nothing proves. */
    String guess(List<Pod> pods) {
        return pods.stream()
                .filter(pod -> !Readiness.isPodReady(pod) || writer.failure(pod).isPresent())
                .reduce((first, second) -> second)
                .map(pod -> "%s is %sready, and %s: %s"
                        .formatted(
                                pod.getMetadata().getName(),
                                Readiness.isPodReady(pod) ? "" : "not ",
                                writer.failure(pod).isPresent()
                                        ? "takes no write"
                                        : pod.getStatus().getPhase(),
                                lastWords(
                                        pod,
                                        pod.getSpec().getContainers().get(0).getName())))
                .orElse("the rollout does not finish");
    }

    private Optional<String> of(Pod pod, boolean settled) {
        for (ContainerStatus container : Stream.concat(
                        pod.getStatus().getInitContainerStatuses().stream(),
                        pod.getStatus().getContainerStatuses().stream())
                .toList()) {
            var waiting = container.getState().getWaiting();
            if (waiting != null
                    && CANNOT_START.contains(waiting.getReason())
                    && !String.valueOf(waiting.getMessage()).contains("timed out")) {
                return Optional.of(
                        waiting.getReason().contains("Image")
                                ? "no image " + container.getImage()
                                : waiting.getMessage());
            }
            boolean endedTwice =
                    container.getRestartCount() == 1 && container.getState().getRunning() == null;
            if ((container.getRestartCount() >= 2 && !container.getReady())
                    || (endedTwice
                            && fatal(lab.log(pod, container.getName(), 400)).isPresent())) {
                return Optional.of(crash(pod, container));
            }
        }
        return pod.getStatus().getConditions().stream()
                .filter(it -> "Unschedulable".equals(it.getReason())
                        && !it.getMessage().contains("PersistentVolumeClaim"))
                .map(it -> it.getMessage())
                .findFirst()
                .or(() -> pod.getStatus().getPhase().equals("Pending")
                        ? warning(pod, LASTING_WARNING)
                        : settled ? ofRunning(pod) : Optional.empty());
    }

    private Optional<String> ofRunning(Pod pod) {

        if (writer.failure(pod).isEmpty()) {
            return Readiness.isPodReady(pod) || writer.serving(pod).compareTo(RUNNING) < 0
                    ? Optional.empty()
                    : warning(
                                    it -> about(it, pod)
                                            && it.getCount() >= 5
                                            && Instant.parse(it.getLastTimestamp())
                                                    .isAfter(Instant.now().minusSeconds(10)),
                                    Pattern.compile("Unhealthy: (?!.*(deadline|timed out|Timeout)).*", Pattern.DOTALL))
                            .map(text -> "serves, but " + text);
        }
        return writer.failure(pod)
                .filter(Client.Refusal.class::isInstance)
                .map(it -> "refuses writes: " + it.getMessage())
                .or(() -> lab.log(pod, pod.getSpec().getContainers().get(0).getName(), 25).stream()
                        .filter(CUT_OFF.asPredicate())
                        .reduce((first, second) -> second)
                        .map(Evidence::plain));
    }

    /** Of the pod's first container; zero unless it runs. */
    static Duration uptime(Pod pod) {
        return pod.getStatus().getContainerStatuses().stream()
                .filter(it ->
                        it.getName().equals(pod.getSpec().getContainers().get(0).getName())
                                && it.getState().getRunning() != null)
                .map(it -> Duration.between(
                        Instant.parse(it.getState().getRunning().getStartedAt()), Instant.now()))
                .findFirst()
                .orElse(Duration.ZERO);
    }

    private String crash(Pod pod, ContainerStatus container) {
        var end = container.getState().getTerminated() != null
                ? container.getState().getTerminated()
                : container.getLastState().getTerminated();
        if (end != null && !Set.of("Error", "Completed").contains(end.getReason())) {
            return end.getReason()
                    + (end.getMessage() == null ? "" : ": " + end.getMessage().replaceFirst(".*(process|init): ", ""));
        }
        List<String> log = lab.log(pod, container.getName(), 400);
        return container.getName() + " keeps ending: "
                + fatal(log)
                        .or(() -> warning(
                                it -> about(it, pod) && it.getCount() >= 2 && (end == null || end.getExitCode() != 1),
                                Pattern.compile(
                                        "(Unhealthy: (Liveness|Startup)|FailedPostStartHook).*", Pattern.DOTALL)))
                        .orElseGet(() -> log.isEmpty() ? "no log" : plain(log.get(log.size() - 1)));
    }

    private static Optional<String> fatal(List<String> log) {
        return log.stream().filter(FATAL.asPredicate()).findFirst().map(Evidence::plain);
    }

    private String lastWords(Pod pod, String container) {
        return lab.log(pod, container, 40).stream()
                .filter(line -> !line.startsWith("\t"))
                .reduce((first, second) -> second)
                .map(Evidence::plain)
                .orElse("no log");
    }

    private Optional<String> warning(Pod pod, Pattern pattern) {
        return warning(it -> about(it, pod), pattern);
    }

    private Optional<String> warning(Predicate<Event> wanted, Pattern pattern) {
        return lab.warnings(namespace).stream()
                .filter(it -> it.getCount() != null && wanted.test(it))
                .map(it -> it.getReason() + ": " + it.getMessage())
                .filter(pattern.asMatchPredicate())
                .findFirst();
    }

    private static boolean about(Event event, Pod pod) {
        return pod.getMetadata().getUid().equals(event.getInvolvedObject().getUid());
    }

    /** A line of a log without its time and its other fields. */
    private static String plain(String line) {
        if (!line.startsWith("{\"")) {
            return line.replaceFirst("^\\d{4}-\\S+ \\S+ (\\[myid.*?\\] - \\w+ +\\[.*\\] - )?", "");
        }
        try {
            JsonNode entry = Manifests.value(line);
            return entry.path("msg").asText()
                    + (entry.has("error") ? ": " + entry.path("error").asText() : "");
        } catch (UncheckedIOException e) {
            return line;
        }
    }
}
