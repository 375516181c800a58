package dev.quorate.kube.client;

import dev.quorate.kube.live.ClusterView;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A command's read-only connection to the kubeconfig's cluster, or to that of its pod. */
public final class ReadOnlyConnection implements AutoCloseable {
    private final KubernetesClient client;
    private final UncachedReads reads;

    public ReadOnlyConnection(@Nullable String context) {
        this.client = KubernetesClients.connectForCommand(context);
        this.reads = new UncachedReads(client);
    }

    public ClusterView cluster() {
        return reads;
    }

    /** Why a read failed, as a clause. */
    public static Optional<String> causeOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(KubernetesClientException.class::isInstance)
                .map(KubernetesClientException.class::cast)
                .reduce((outer, inner) -> outer.getStatus() == null ? inner : outer)
                .map(e -> e.getStatus() != null
                        ? e.getStatus().getMessage()
                        : e.getMessage() + (e.getCause() == null ? "" : " (" + e.getCause() + ")"));
    }

    @Override
    public void close() {
        client.close();
    }
}
