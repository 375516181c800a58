package dev.quorate.kube;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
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
        // HTTP/2 would keep one connection through every timeout, also to an API server that is gone without a word.
        return new KubernetesClientBuilder()
                .withKubernetesSerialization(
                        new KubernetesSerialization(new ObjectMapper().addMixIn(ObjectMeta.class, Lean.class), true))
                .withConfig(new ConfigBuilder(configuration(context))
                        .withHttp2Disable(true)
                        .build())
                .build();
    }

    /** For a command that a person waits for: it gives up after one more try. */
    public static KubernetesClient connectBriefly(@Nullable String context) {
        Config config = configuration(context);
        if (config.getCurrentContext() == null
                && System.getenv("KUBERNETES_SERVICE_HOST") == null
                && System.getenv("KUBERNETES_MASTER") == null) {
            throw new IllegalArgumentException("no kubeconfig names a cluster; set KUBECONFIG");
        }
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(config)
                        .withRequestRetryBackoffLimit(1)
                        .build())
                .build();
    }

    private static Config configuration(@Nullable String context) {
        Config config = Config.autoConfigure(context);
        if (context != null
                && (config.getCurrentContext() == null
                        || !context.equals(config.getCurrentContext().getName()))) {
            throw new IllegalArgumentException("the kubeconfig has no context " + context);
        }
        if (config.getClientCertData() != null || config.getClientCertFile() != null) {
            config = new ConfigBuilder(config)
                    .withClientKeyAlgo(keyAlgorithm(config))
                    .build();
        }
        return config;
    }

    /** fabric8 takes every PKCS#8 key for RSA. The certificate knows better. */
    private static String keyAlgorithm(Config config) {
        try (InputStream in =
                CertUtils.getInputStreamFromDataOrFile(config.getClientCertData(), config.getClientCertFile())) {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificate(in)
                    .getPublicKey()
                    .getAlgorithm();
        } catch (IOException | CertificateException e) {
            throw new IllegalArgumentException("cannot read the kubeconfig's client certificate: " + e.getMessage(), e);
        }
    }
}
