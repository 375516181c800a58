package dev.quorate.kube.lease;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Holds as Leases in Quorate's own namespace, so that it needs no right to write beside the ensembles. */
public record LeaseLock(KubernetesClient client, String namespace) implements DisruptionLock {
    private static final Map<String, String> LABELS = Map.of("quorate.dev/lease", "disruption");
    private static final String ENSEMBLE = "quorate.dev/ensemble";
    private static final String MEMBER = "quorate.dev/member";
    private static final Duration KEPT = Duration.ofHours(1);

    @Override
    public LockState state(String ensemble) {
        Lease lease = leases().withName(nameOf(ensemble)).get();
        return lease == null ? new LockState(ensemble, Optional.empty(), "") : stateOf(ensemble, lease);
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        boolean create = expected.version().isEmpty();
        String member = hold.map(LockHolder::member).orElse("");
        Lease lease = new LeaseBuilder()
                .withNewMetadata()
                .withName(nameOf(expected.ensemble()))
                .withNamespace(namespace)
                .withResourceVersion(create ? null : expected.version())
                .withLabels(LABELS)
                .withAnnotations(Map.of(ENSEMBLE, expected.ensemble(), MEMBER, member))
                .endMetadata()
                .withNewSpec()
                .withHolderIdentity(hold.map(LockHolder::podUid).orElse(null))
                .withAcquireTime(
                        hold.map(it -> it.since().atZone(ZoneOffset.UTC)).orElse(null))
                .withLeaseDurationSeconds((int) LONGEST.toSeconds())
                .endSpec()
                .build();
        try {
            var resource = leases().resource(lease);
            return Optional.of(stateOf(expected.ensemble(), create ? resource.create() : resource.update()));
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_CONFLICT
                    || (!create && e.getCode() == HttpURLConnection.HTTP_NOT_FOUND)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Deletes those that have long been idle, unless one has been taken since it was listed. */
    public void sweep(Instant now) {
        for (Lease lease : leases().withLabels(LABELS).list().getItems()) {
            if (stateOf("", lease)
                    .holder()
                    .filter(hold -> now.isBefore(hold.since().plus(KEPT)))
                    .isEmpty()) {
                leases().resource(lease)
                        .lockResourceVersion(lease.getMetadata().getResourceVersion())
                        .delete();
            }
        }
    }

    private NonNamespaceOperation<Lease, LeaseList, Resource<Lease>> leases() {
        return client.leases().inNamespace(namespace);
    }

    private static LockState stateOf(String ensemble, Lease lease) {
        Optional<LockHolder> hold = Optional.ofNullable(lease.getSpec())
                .filter(spec -> spec.getHolderIdentity() != null && spec.getAcquireTime() != null)
                .map(spec -> new LockHolder(
                        lease.getMetadata().getAnnotations().getOrDefault(MEMBER, ""),
                        spec.getHolderIdentity(),
                        spec.getAcquireTime().toInstant()));
        return new LockState(ensemble, hold, lease.getMetadata().getResourceVersion());
    }

    private static String nameOf(String ensemble) {
        return "disruption-" + UUID.nameUUIDFromBytes(ensemble.getBytes(UTF_8));
    }
}
