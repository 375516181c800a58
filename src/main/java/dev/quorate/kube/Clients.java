package dev.quorate.kube;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.kube.kubeconfig.Access;
import dev.quorate.kube.kubeconfig.Kubeconfig;
import dev.quorate.kube.kubeconfig.KubeconfigException;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Connects as kubectl would: by the kubeconfig, or else as the pod's service account. */
public final class Clients {
    /** Managed fields would be half of what the caches hold. An update without them leaves them as they are. */
    @JsonIgnoreProperties("managedFields")
    private interface Lean {}

    private Clients() {}

    /**
     * Makes a client.
     *
     * @param context of the kubeconfig; by default its current one
     */
    public static KubernetesClient connect(@Nullable String context) {
        Access access = Kubeconfig.read(context)
                .map(it -> it.access(System.getenv()))
                .orElseGet(() -> Access.inCluster(System.getenv()));
        // HTTP/2 would keep one connection through every timeout, also to an API server that is gone without a word.
        access.config().setHttp2Disable(true);
        return access.client()
                .withKubernetesSerialization(
                        new KubernetesSerialization(new ObjectMapper().addMixIn(ObjectMeta.class, Lean.class), true))
                .build();
    }

    /** For a command that a person waits for: it gives up after one more try. */
    public static KubernetesClient connectBriefly(@Nullable String context) {
        Access access =
                Kubeconfig.read(context).map(it -> it.access(System.getenv())).orElseGet(Clients::ofPod);
        access.config().setRequestRetryBackoffLimit(1);
        return access.client().build();
    }

    /** Where kubectl would put an object that names none. It runs no credential plugin. */
    public static String namespace(@Nullable String context) {
        return Kubeconfig.read(context)
                .map(Kubeconfig::namespace)
                .orElseGet(() -> Optional.ofNullable(ofPod().config().getNamespace()))
                .orElse("default");
    }

    private static Access ofPod() {
        if (System.getenv("KUBERNETES_SERVICE_HOST") == null && System.getenv("KUBERNETES_MASTER") == null) {
            throw new KubeconfigException("no kubeconfig names a cluster; set KUBECONFIG");
        }
        return Access.inCluster(System.getenv());
    }
}
