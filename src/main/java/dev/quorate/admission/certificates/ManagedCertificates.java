package dev.quorate.admission.certificates;

import dev.quorate.tls.Identity;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;

/** A CA and a serving certificate that the replicas keep in a Secret, publish to the API server and renew. */
public final class ManagedCertificates implements CertificateSource {
    /**
     * Where the certificates live, and whom they name.
     *
     * @param configuration the name of both the validating and the mutating webhook configuration
     * @param lifetime of the serving certificate; the CA lives four times as long
     */
    public record Settings(String namespace, String secret, String service, String configuration, Duration lifetime) {
        public Settings {
            // The last third of a lifetime must have room for a renewal.
            if (lifetime.compareTo(Duration.ofMinutes(1)) < 0) {
                throw new IllegalArgumentException(
                        "a certificate's lifetime must be at least a minute, not " + lifetime.toSeconds() + "s");
            }
        }

        List<String> names() {
            String local = service + "." + namespace;
            return List.of(local + ".svc", local + ".svc.cluster.local", local, service);
        }
    }

    private final Poller poller;

    /** The client stays the caller's to close. */
    public ManagedCertificates(KubernetesClient client, Settings settings, Consumer<String> log) {
        Renewal renewal = new Renewal(settings.names(), settings.lifetime());
        Cluster cluster = new KubernetesCluster(client, settings, log);
        this.poller = new Poller(new Replica(cluster, renewal, InstantSource.system(), log), log);
    }

    @Override
    public void start(Consumer<Identity> serve) {
        poller.start(serve, Poller.PATIENCE);
    }

    @Override
    public void close() {
        poller.close();
    }
}
