package dev.quorate.oracle.systems;

import dev.quorate.oracle.Manifests;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Does with processes what the StatefulSet controller and the kubelet do with pods under the policy Parallel. */
final class LocalSet implements AutoCloseable {
    private static final Duration STARTING = Duration.ofSeconds(150);
    private static final int MOST_CRASHES = 3;

    private final Path folder;
    private final Subnet subnet;
    private final Server server;
    private final Map<Integer, Pod> pods = new ConcurrentHashMap<>();
    private final Thread cleanUp = new Thread(this::kill);
    private Manifests wanted;

    private record Pod(Process process, Manifests revision, int crashes) {}

    LocalSet(Manifests manifests, Path folder, Subnet subnet, Server server) {
        this.wanted = manifests;
        this.folder = folder;
        this.subnet = subnet;
        this.server = server;
        Runtime.getRuntime().addShutdownHook(cleanUp);
    }

    int replicas() {
        return wanted.get("$set/spec/replicas").asInt();
    }

    /** Resizes at once, and then replaces outdated pods from the last, each once all are ready. False if that stalls. */
    boolean apply(Manifests manifests) throws IOException, InterruptedException {
        wanted = manifests;
        stop(pods.keySet().stream().filter(it -> it >= replicas()).toList());
        startMissing();
        for (int ordinal = replicas() - 1; ordinal >= 0; ordinal--) {
            if (!pods.get(ordinal).revision.get("$set/spec/template").equals(wanted.get("$set/spec/template"))) {
                if (!awaitReady()) {
                    return false;
                }
                stop(List.of(ordinal));
                startMissing();
            }
        }
        return awaitReady();
    }

    void startMissing() throws IOException {
        for (int ordinal = 0; ordinal < replicas(); ordinal++) {
            if (!pods.containsKey(ordinal)) {
                start(ordinal, wanted, 0);
            }
        }
    }

    void stop(List<Integer> ordinals) throws InterruptedException {
        List<Process> stopping =
                ordinals.stream().map(it -> pods.remove(it).process).toList();
        stopping.forEach(Process::destroy);
        Instant deadline = Instant.now()
                .plusSeconds(wanted.get("$pod/terminationGracePeriodSeconds").asInt());
        for (Process process : stopping) {
            if (!process.waitFor(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS)) {
                kill(process);
            }
        }
    }

    void stopAll() throws InterruptedException {
        stop(List.copyOf(pods.keySet()));
    }

    /** Until every pod has passed its probe for minReadySeconds. A process that ends is started again. */
    boolean awaitReady() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(STARTING);
        Instant since = Instant.now();
        while (Instant.now().isBefore(deadline)) {
            for (var entry : pods.entrySet()) {
                Pod pod = entry.getValue();
                if (!pod.process.isAlive() && pod.crashes == MOST_CRASHES) {
                    return false;
                } else if (!pod.process.isAlive()) {
                    start(entry.getKey(), pod.revision, pod.crashes + 1);
                }
            }
            if (!pods.keySet().stream().allMatch(this::listens)) {
                since = Instant.now();
            } else if (since.plusSeconds(wanted.get("$set/spec/minReadySeconds").asInt())
                    .isBefore(Instant.now())) {
                return true;
            }
            Thread.sleep(LocalTrial.POLL.toMillis());
        }
        return false;
    }

    private boolean listens(int ordinal) {
        int port = wanted.get("$container/readinessProbe/tcpSocket/port").asInt();
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(subnet.address(ordinal), port), 1_000);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private void start(int ordinal, Manifests revision, int crashes) throws IOException {
        Path pod = folder.resolve(Integer.toString(ordinal));
        Process process = server.command(LocalContainer.prepare(revision, ordinal, pod, subnet, server))
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(pod.resolve("log").toFile()))
                .start();
        pods.put(ordinal, new Pod(process, revision, crashes));
    }

    private static void kill(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private void kill() {
        pods.values().forEach(it -> kill(it.process));
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(cleanUp);
    }
}
