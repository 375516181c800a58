package dev.quorate.kube;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.CertUtils;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import org.jspecify.annotations.Nullable;

/** Connects as kubectl would: by the kubeconfig, or else as the pod's service account. */
public final class Clients {
    private Clients() {}

    /**
     * Makes a client.
     *
     * @param context of the kubeconfig; by default its current one
     */
    public static KubernetesClient connect(@Nullable String context) {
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
        return new KubernetesClientBuilder().withConfig(config).build();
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
