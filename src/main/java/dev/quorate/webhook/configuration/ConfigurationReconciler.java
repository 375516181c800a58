package dev.quorate.webhook.configuration;

import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.server.JsonLog;
import dev.quorate.server.ProblemLog;
import dev.quorate.webhook.known.KnownEnsembles;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps secret paths and the guarded objects in the webhook configurations, and trusts exactly the paths that those name.
 * Replicas have no leader: each write is on condition of the version that was read.
 *
 * <p>When a call that fails closed does not get through, the API server quotes its path to the user. So those paths are rotated whenever that may have happened: as a replica starts, once it is in service, after it has lost touch with
 * the API server, and every hour for the faults that it cannot see.
 */
public final class ConfigurationReconciler implements CallerAuthenticator {
    public static final String FLAG = "--keep-configuration";

    /** How often to call {@link #tick}. It also bounds the reads that a caller with a wrong path can bring about. */
    public static final Duration TICK = Duration.ofMillis(250);

    static final Duration READ_EVERY = Duration.ofSeconds(2);
    /** From reporting ready until the Service sends it requests. */
    static final Duration IN_SERVICE_AFTER = Duration.ofSeconds(10);

    static final Duration ROTATE_EVERY = Duration.ofHours(1);

    /** etcd keeps every version for some minutes, so the longer the list, the longer the pause after a change. */
    private static final int CHARACTERS_A_MILLISECOND = 100;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);
    private static final int SECRET_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** What a replica is doing. */
    public enum Phase {
        STARTING,
        READY,
        STOPPING
    }

    private final ConfigurationStore store;
    private final Supplier<KnownEnsembles.Snapshot> known;
    private final JsonLog log;
    private final ProblemLog problems;
    private final InstantSource clock;
    private final GuardedNames guardedNames = new GuardedNames();
    private final AtomicReference<@Nullable CompletableFuture<Void>> awaitedRead = new AtomicReference<>();

    private volatile AcceptedUrlPaths accepted = AcceptedUrlPaths.NONE;
    private volatile boolean settled;
    private volatile boolean called;
    private volatile int namesLeftOut;

    private boolean wasReady;
    private boolean awaitsFirstCall;
    private Instant readAt = Instant.MIN;
    private Instant rotateAt = Instant.MIN;
    private Instant namesPausedUntil = Instant.MIN;
    private List<String> conditionsSeen = List.of();
    private String versionListed = "";
    private KnownEnsembles.@Nullable Snapshot snapshotListed;

    /** The client stays the caller's to close. */
    public ConfigurationReconciler(
            KubernetesClient client,
            String namespace,
            String name,
            Supplier<KnownEnsembles.Snapshot> known,
            JsonLog log) {
        this(new KubernetesConfigurationStore(client, namespace, name), known, log, log.clock());
    }

    ConfigurationReconciler(
            ConfigurationStore store, Supplier<KnownEnsembles.Snapshot> known, JsonLog log, InstantSource clock) {
        this.store = store;
        this.known = known;
        this.log = log;
        this.problems = new ProblemLog(
                problem -> log.error(problem + "; it will be tried again"),
                () -> log.info("the webhook configurations are kept again"));
        this.clock = clock;
    }

    /** Whether it has once found the configurations as they should be, or absent. */
    public boolean isSettled() {
        return settled;
    }

    /** How many names of guarded objects find no room in the configuration. */
    public int namesLeftOut() {
        return namesLeftOut;
    }

    @Override
    public CallerTrust trustOf(String path) {
        CallerTrust trust = accepted.trustOf(path, clock.instant());
        if (trust != CallerTrust.ANONYMOUS && !called) {
            called = true;
        }
        return trust;
    }

    @Override
    public CallerTrust trustAfterRereading(String path) {
        if (trustOf(path) == CallerTrust.ANONYMOUS) {
            CompletableFuture<Void> own = new CompletableFuture<>();
            CompletableFuture<Void> shared = awaitedRead.compareAndExchange(null, own);
            try {
                (shared == null ? own : shared).get(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException e) {
                throw new ClusterUnavailableException("it cannot read its configuration");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new ClusterUnavailableException("it is shutting down");
            }
        }
        return trustOf(path);
    }

    /** Does what is due, if anything. Only one thread may call it. */
    public void tick(Phase phase) {
        Instant now = clock.instant();
        planRotation(phase, now);
        CompletableFuture<Void> awaited = awaitedRead.getAndSet(null);
        boolean failedBefore = !problems.current().isEmpty();
        boolean namesAreDue =
                mayUpdateNames(phase, now) && !known.get().equals(snapshotListed) && !versionListed.isEmpty();
        if (awaited == null && now.isBefore(readAt) && (failedBefore || (!namesAreDue && now.isBefore(rotateAt)))) {
            return;
        }
        readAt = now.plus(READ_EVERY);
        try {
            List<WebhookConfiguration> configurations = store.read();
            acceptPaths(configurations);
            if (awaited != null) {
                awaited.complete(null);
            }
            if (failedBefore) {
                rotateAt = now;
            }
            if (reconcile(configurations, phase, now)) {
                settled = true;
            } else {
                readAt = now;
            }
            problems.update(List.of());
        } catch (RuntimeException e) {
            if (awaited != null) {
                awaited.completeExceptionally(e);
            }
            readAt = now.plus(READ_EVERY);
            problems.update(List.of(String.valueOf(e.getMessage())));
        }
    }

    /** A first call shows sooner than the clock that calls get through. */
    private void planRotation(Phase phase, Instant now) {
        if (phase == Phase.READY && !wasReady) {
            wasReady = true;
            awaitsFirstCall = true;
            called = false;
            rotateAt = now.plus(IN_SERVICE_AFTER);
        } else if (awaitsFirstCall && (called || !now.isBefore(rotateAt))) {
            awaitsFirstCall = false;
            rotateAt = now;
        }
    }

    /** A replica that has never been in service has no API server to wait for, and so drops an old path at once. */
    private void acceptPaths(List<WebhookConfiguration> configurations) {
        Map<String, CallerTrust> named = new HashMap<>();
        for (WebhookConfiguration configuration : configurations) {
            for (WebhookEntry entry : configuration.entries()) {
                if (!entry.listsObjects() || configuration.path(entry).isPresent()) {
                    String path = configuration.path(entry).orElse(NO_PATH);
                    named.merge(path, entry.trust, BinaryOperator.maxBy(Comparator.<CallerTrust>naturalOrder()));
                }
            }
        }
        accepted = (wasReady ? accepted : AcceptedUrlPaths.NONE).replacedBy(named, clock.instant());
    }

    /** Returns false if someone else wrote first. */
    private boolean reconcile(List<WebhookConfiguration> configurations, Phase phase, Instant now) {
        Optional<WebhookConfiguration> validating = configurations.stream()
                .filter(it -> it.type() == WebhookConfiguration.Type.VALIDATING)
                .findFirst();
        boolean rotates = !now.isBefore(rotateAt);
        // A configuration that lacks those entries declares its own paths, and to replace them would be drift.
        boolean managesPaths = validating.stream().allMatch(it -> it.entries().contains(WebhookEntry.ENFORCE_KNOWN));
        boolean useSecretPaths = managesPaths
                && configurations.stream()
                        .filter(it -> !it.entries().stream().allMatch(entry -> isSecret(it, entry)))
                        .noneMatch(it -> store.hasReplicaWithoutSecretPaths(it.podLabels()));
        if (managesPaths) {
            configurations.forEach(it -> setPaths(it, useSecretPaths, rotates));
        }
        if (useSecretPaths && validating.isPresent()) {
            updateGuardedNames(validating.get(), phase, now);
        } else {
            versionListed = "";
        }
        for (WebhookConfiguration configuration : configurations) {
            if (configuration.isEdited()) {
                // Whatever comes of the write, the next read shows it.
                readAt = now;
                if (!store.write(configuration)) {
                    return false;
                }
            }
        }
        acceptPaths(configurations);
        if (rotates && !awaitsFirstCall) {
            rotateAt = now.plus(ROTATE_EVERY);
        }
        return true;
    }

    /** While a replica serves that knows no secret path, the entries have the documented ones. */
    private static void setPaths(WebhookConfiguration configuration, boolean useSecretPaths, boolean rotates) {
        for (WebhookEntry entry : configuration.entries()) {
            if (useSecretPaths && (!isSecret(configuration, entry) || (rotates && configuration.failsClosed(entry)))) {
                byte[] bytes = new byte[SECRET_BYTES];
                RANDOM.nextBytes(bytes);
                configuration.setPath(entry, entry.route + "/" + HexFormat.of().formatHex(bytes));
            } else if (configuration.path(entry).isEmpty() && !entry.listsObjects()) {
                configuration.setPath(entry, entry.route);
            }
        }
    }

    private static boolean isSecret(WebhookConfiguration configuration, WebhookEntry entry) {
        return configuration
                .path(entry)
                .filter(path -> path.matches(entry.route + "/[0-9a-f]{" + 2 * SECRET_BYTES + "}"))
                .isPresent();
    }

    private void updateGuardedNames(WebhookConfiguration validating, Phase phase, Instant now) {
        List<String> conditions = validating.ownConditions(WebhookEntry.ENFORCE_KNOWN);
        if (!conditions.equals(conditionsSeen)) {
            conditionsSeen = conditions;
            namesPausedUntil = now.plusMillis(GuardedNames.lengthOf(conditions) / CHARACTERS_A_MILLISECOND);
        }
        KnownEnsembles.Snapshot snapshot = known.get();
        if (mayUpdateNames(phase, now)
                && (!snapshot.equals(snapshotListed)
                        || !validating.version().equals(versionListed)
                        || guardedNames.hasNamesToDrop(now))) {
            guardedNames.update(validating, snapshot, now);
            // What is still to be written is not yet listed.
            snapshotListed = validating.isEdited() ? null : snapshot;
            versionListed = validating.version();
            if (guardedNames.namesLeftOut() > 0 && namesLeftOut == 0) {
                log.error("the webhook configuration has no room for %d names of guarded objects"
                        .formatted(guardedNames.namesLeftOut()));
            }
            namesLeftOut = guardedNames.namesLeftOut();
        }
    }

    /** A replica that is stopping may be the last, and has no time to pause. */
    private boolean mayUpdateNames(Phase phase, Instant now) {
        return phase == Phase.STOPPING || !now.isBefore(namesPausedUntil);
    }
}
