package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.FailureMessages;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.source.SourceException;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Connects for one command, and puts its failures into words. What is not given is the kubeconfig's. */
public record ClusterConnector(
        @Nullable String context, @Nullable String namespace) {
    interface Work {
        int run(KubernetesClient client, String namespace) throws InterruptedException;
    }

    /**
     * Connects, and gives the work's exit code.
     *
     * @param purpose follows "cannot" in the message of a failure
     */
    int connect(String purpose, Work work) {
        try (KubernetesClient client = KubernetesClients.connectForCommand(context)) {
            return work.run(client, namespace != null ? namespace : KubernetesClients.namespaceOf(client));
        } catch (InterruptedException e) {
            return ExitCode.INTERRUPTED;
        } catch (SourceException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new SourceException("cannot %s: %s".formatted(purpose, causeOf(e)));
        }
    }

    /** In the API server's own words, where it has answered. */
    static String causeOf(RuntimeException failure) {
        return failure instanceof KubernetesClientException refusal && refusal.getStatus() != null
                ? PermanentFailure.reasonOf(refusal)
                : FailureMessages.describe(failure);
    }

    /** For a list or a creation, which find nothing only if the kind is not served. */
    static <T> T ofInstalled(String kind, Supplier<T> call) {
        try {
            return call.get();
        } catch (KubernetesClientException e) {
            if (e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                throw new SourceException(
                        "the CRD of %s is not installed. Apply charts/quorate/crds of this release".formatted(kind));
            }
            throw e;
        }
    }
}
