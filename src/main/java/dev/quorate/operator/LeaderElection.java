package dev.quorate.operator;

import dev.quorate.kube.crd.ClusterStatus.Reporter;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfiguration;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import java.util.Optional;
import java.util.UUID;

/** One operator acts at a time. */
record LeaderElection(KubernetesClient client, String namespace, String lease, String identity) {
    /** Two processes on one host share its name. */
    static LeaderElection of(KubernetesClient client, String namespace, String lease) {
        String host = System.getenv().getOrDefault("HOSTNAME", "operator");
        return new LeaderElection(client, namespace, lease, host + "_" + UUID.randomUUID());
    }

    /**
     * What the SDK's builder makes goes on reconciling after the Lease is lost.
     *
     * @param deposed must therefore end the process, and not return
     */
    LeaderElectionConfiguration configuration(Runnable elected, Runnable deposed) {
        return LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(lease)
                .withLeaseNamespace(namespace)
                .withIdentity(identity)
                .withLeaderCallbacks(new LeaderCallbacks(elected, deposed, leader -> {}))
                .build();
    }

    Reporter reporter(Optional<String> jobImage) {
        return new Reporter(namespace, lease, identity, jobImage.orElse(null));
    }

    /** So that a successor need not wait for the Lease to run out. */
    void resign() {
        Lease held = client.leases().inNamespace(namespace).withName(lease).get();
        if (held != null && identity.equals(held.getSpec().getHolderIdentity())) {
            client.resource(held.edit()
                            .editSpec()
                            .withHolderIdentity("")
                            .withLeaseDurationSeconds(1)
                            .endSpec()
                            .build())
                    .update();
        }
    }
}
