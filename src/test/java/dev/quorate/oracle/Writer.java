package dev.quorate.oracle;

import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Writes new keys through every member of one ensemble, and remembers which were acknowledged. */
final class Writer {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Client client;
    private final int usualPort;
    private final Executor threads;
    private final AtomicInteger count = new AtomicInteger();
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final Map<String, Instant> nextWrite = new ConcurrentHashMap<>();
    private final Map<String, Instant> lastServed = new ConcurrentHashMap<>();
    private final Map<String, Instant> servingSince = new ConcurrentHashMap<>();
    private final Map<String, IOException> failures = new ConcurrentHashMap<>();
    private Instant lastAcknowledged = Instant.now();

    private interface Call<T> {
        T on(InetSocketAddress member) throws IOException;
    }

    Writer(Base base, Executor threads) {
        this.client = base.isEtcd() ? new EtcdClient() : new ZooKeeperClient();
        this.usualPort = base.clientPort();
        this.threads = threads;
    }

    /** Starts a write through each member that is due one. */
    void write(List<Pod> pods) {
        for (Pod pod : pods) {
            String uid = pod.getMetadata().getUid();
            if (pod.getStatus().getPodIP() != null
                    && nextWrite.getOrDefault(uid, Instant.MIN).isBefore(Instant.now())) {
                nextWrite.put(uid, Instant.MAX);
                threads.execute(() -> writeThrough(pod, uid));
            }
        }
    }

    private void writeThrough(Pod pod, String uid) {
        try {
            acknowledge(ask(pod, member -> {
                String key = "key-" + count.incrementAndGet();
                client.write(member, key);
                return key;
            }));
            lastServed.put(uid, Instant.now());
            servingSince.putIfAbsent(uid, Instant.now());
            failures.remove(uid);
        } catch (IOException e) {
            failures.put(uid, e);
            servingSince.remove(uid);
        } finally {
            nextWrite.put(uid, Instant.now().plus(PAUSE));
        }
    }

    private synchronized void acknowledge(String key) {
        acknowledged.add(key);

        lastAcknowledged = Instant.now();
    }

    synchronized Duration silence() {
        return Duration.between(lastAcknowledged, Instant.now());
    }

    boolean servedSince(Pod pod, Instant time) {
        return lastServed.getOrDefault(pod.getMetadata().getUid(), Instant.MIN).isAfter(time)
                && failure(pod).isEmpty();
    }

    /** For how long this member has taken every write. */
    Duration serving(Pod pod) {
        Instant now = Instant.now();
        return Duration.between(servingSince.getOrDefault(pod.getMetadata().getUid(), now), now);
    }

    /** Why the last write through this member failed. */
    Optional<IOException> failure(Pod pod) {
        return Optional.ofNullable(failures.get(pod.getMetadata().getUid()));
    }

    /** The longest member list that any member gives. */
    int members(List<Pod> pods) {
        return pods.stream()
                .flatMap(pod -> answer(pod, client::members).stream())
                .reduce(0, Math::max);
    }

    /** Reads back from every member that serves, and describes the first that lacks an acknowledged key. */
    Optional<String> loss(List<Pod> pods) {
        for (Pod pod : pods) {
            Set<String> missing = new HashSet<>(acknowledged);
            int all = missing.size();
            Optional<Set<String>> keys =
                    failure(pod).filter(it -> !(it instanceof Client.Refusal)).isPresent()
                            ? Optional.empty()
                            : answer(pod, client::keys);
            keys.ifPresent(missing::removeAll);
            if (keys.isPresent() && !missing.isEmpty()) {
                return Optional.of("%s lacks %d of %d acknowledged keys"
                        .formatted(pod.getMetadata().getName(), missing.size(), all));
            }
        }
        return Optional.empty();
    }

    private <T> Optional<T> answer(Pod pod, Call<T> call) {
        try {
            return Optional.of(ask(pod, call));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** On the engine's usual port, and then on the one that the pod declares for clients. */
    private <T> T ask(Pod pod, Call<T> call) throws IOException {
        IOException failure = new IOException("the pod has no address");
        if (pod.getStatus().getPodIP() == null) {
            throw failure;
        }
        Stream<Integer> declared = pod.getSpec().getContainers().get(0).getPorts().stream()
                .filter(port -> String.valueOf(port.getName()).endsWith("client"))
                .map(ContainerPort::getContainerPort);
        for (int port : Stream.concat(Stream.of(usualPort), declared).distinct().toList()) {
            try {
                return call.on(new InetSocketAddress(pod.getStatus().getPodIP(), port));
            } catch (IOException e) {
                failure = failure instanceof Client.Refusal ? failure : e;
            }
        }
        throw failure;
    }
}
