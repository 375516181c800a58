package dev.quorate.webhook.certificates;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import com.google.common.base.Throwables;
import dev.quorate.kube.client.ConditionalPatch;
import dev.quorate.tls.Pem;
import dev.quorate.tls.PemException;
import dev.quorate.tls.SecretData;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhook;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhook;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Secret and the configurations in the API server, each by its name: the webhook may neither list nor watch them. */
final class KubernetesCertificateStore implements CertificateStore {
    private final KubernetesClient client;
    private final ManagedCertificates settings;
    private final Consumer<String> log;
    private @Nullable String parsedVersion;
    private @Nullable StoredCertificates parsed;

    KubernetesCertificateStore(KubernetesClient client, ManagedCertificates settings, Consumer<String> log) {
        this.client = client;
        this.settings = settings;
        this.log = log;
    }

    @Override
    public View read() {
        List<Configuration> configurations = new ArrayList<>();
        configuration(ValidatingWebhookConfiguration.class)
                .map(it -> Configuration.of(it, it.getWebhooks().stream().map(ValidatingWebhook::getClientConfig)))
                .ifPresent(configurations::add);
        configuration(MutatingWebhookConfiguration.class)
                .map(it -> Configuration.of(it, it.getWebhooks().stream().map(MutatingWebhook::getClientConfig)))
                .ifPresent(configurations::add);
        Resource<Secret> named =
                client.secrets().inNamespace(settings.namespace()).withName(settings.secret());
        Secret secret = get(secretName(), named::get).orElse(null);
        return new KubernetesView(this, configurations, secret, secret == null ? null : parse(secret));
    }

    private <T extends HasMetadata> Optional<T> configuration(Class<T> type) {
        return get(
                type.getSimpleName() + " " + settings.configuration(),
                () -> client.resources(type).withName(settings.configuration()).get());
    }

    /** Once for each version, since checking keys takes signatures. */
    private @Nullable StoredCertificates parse(Secret secret) {
        String version =
                secret.getMetadata().getUid() + "/" + secret.getMetadata().getResourceVersion();
        if (!version.equals(parsedVersion)) {
            try {
                parsed = SecretFormat.read(secret);
            } catch (PemException e) {
                parsed = null;
                log.accept(secretName() + " cannot be used: " + e.getMessage());
            }
            parsedVersion = version;
        }
        return parsed;
    }

    private String secretName() {
        return "Secret " + settings.namespace() + "/" + settings.secret();
    }

    private static <T> Optional<T> get(String what, Supplier<@Nullable T> request) {
        try {
            return Optional.ofNullable(request.get());
        } catch (KubernetesClientException e) {
            throw failure("read " + what, e);
        }
    }

    /** False if the object has changed or gone since it was read. */
    private static boolean write(String action, Runnable request, boolean existed) {
        try {
            request.run();
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HTTP_CONFLICT || (existed && e.getCode() == HTTP_NOT_FOUND)) {
                return false;
            }
            throw failure(action, e);
        }
    }

    private static Failure failure(String action, KubernetesClientException e) {
        if (e.getStatus() != null) {
            return new Failure(
                    "cannot %s: %s (HTTP %d)".formatted(action, e.getStatus().getMessage(), e.getCode()));
        }
        Throwable cause = Throwables.getRootCause(e);
        // Only the type: a parser's message may quote the Secret.
        return new Failure("cannot %s: no usable answer from the API server (%s)"
                .formatted(action, cause.getClass().getSimpleName()));
    }

    private record Configuration(HasMetadata object, List<List<X509Certificate>> bundles) {
        static Configuration of(HasMetadata object, Stream<WebhookClientConfig> entries) {
            return new Configuration(object, entries.map(Configuration::bundle).toList());
        }

        private static List<X509Certificate> bundle(WebhookClientConfig entry) {
            try {
                return new Pem("caBundle", SecretData.decode(entry.getCaBundle())).certificates();
            } catch (PemException e) {
                return List.of();
            }
        }
    }

    private record KubernetesView(
            KubernetesCertificateStore store,
            List<Configuration> configurations,
            @Nullable Secret secret,
            @Nullable StoredCertificates stored)
            implements View {
        @Override
        public List<List<X509Certificate>> bundles() {
            return configurations.stream().flatMap(it -> it.bundles().stream()).toList();
        }

        @Override
        public boolean store(StoredCertificates next) {
            return store.save(secret, next);
        }

        @Override
        public boolean publish(List<X509Certificate> bundle) {
            boolean written = true;
            for (Configuration configuration : configurations) {
                written &= store.patch(configuration, bundle);
            }
            return written;
        }
    }

    private boolean save(@Nullable Secret secret, StoredCertificates next) {
        if (secret != null) {
            return write("update " + secretName(), client.resource(SecretFormat.write(secret, next))::update, true);
        }
        Secret empty = new SecretBuilder()
                .withType("kubernetes.io/tls")
                .withNewMetadata()
                .withNamespace(settings.namespace())
                .withName(settings.secret())
                .addToLabels("app.kubernetes.io/managed-by", "quorate")
                .endMetadata()
                .build();
        return write("create " + secretName(), client.resource(SecretFormat.write(empty, next))::create, false);
    }

    /** Only the entries that have another bundle, if there are any. */
    private boolean patch(Configuration configuration, List<X509Certificate> bundle) {
        HasMetadata object = configuration.object();

        String value = SecretData.encode(Pem.write(bundle));
        List<Map<String, Object>> operations = new ArrayList<>();
        for (int i = 0; i < configuration.bundles().size(); i++) {
            if (!configuration.bundles().get(i).equals(bundle)) {
                String path = "/webhooks/" + i + "/clientConfig/caBundle";
                operations.add(Map.of("op", "add", "path", path, "value", value));
            }
        }
        ConditionalPatch patch = new ConditionalPatch(object.getMetadata().getResourceVersion(), operations);
        return operations.isEmpty()
                || write(
                        "patch " + object.getKind() + " " + settings.configuration(),
                        () -> patch.applyTo(client.resource(object), client),
                        true);
    }
}
