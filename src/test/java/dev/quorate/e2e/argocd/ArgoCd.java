package dev.quorate.e2e.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The Argo CD that {@code ci/lab argocd} starts. */
final class ArgoCd implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final String API = "https://10.88.0.1:8080/api/v1/";
    private static final String NAMESPACE = "argocd";
    private static final Path ACCOUNT = Path.of("/run/secrets/kubernetes.io/serviceaccount");
    private static final int PATIENCE_SECONDS = 60;

    private final KubernetesClient cluster;
    private final KubernetesClient server;

    ArgoCd() throws IOException {
        Config config = Config.autoConfigure(null);
        config.setClientKeyAlgo("EC");
        cluster = new KubernetesClientBuilder().withConfig(config).build();
        Secret admin = cluster.secrets()
                .inNamespace(NAMESPACE)
                .withName("argocd-initial-admin-secret")
                .waitUntilCondition(Objects::nonNull, PATIENCE_SECONDS, TimeUnit.SECONDS);
        String password = new String(Base64.getDecoder().decode(admin.getData().get("password")), UTF_8);
        String login = JSON.writeValueAsString(Map.of("username", "admin", "password", password));
        // Argo CD serves with the API server's certificate, so the same kind of client reaches it.
        Config session = Config.empty();
        session.setCaCertFile(ACCOUNT.resolve("ca.crt").toString());
        session.setRequestTimeout(PATIENCE_SECONDS * 1000);
        session.setRequestRetryBackoffLimit(0);
        session.setOauthToken(send(cluster, request(cluster, "session").post("application/json", login))
                .path("token")
                .asText());
        server = new KubernetesClientBuilder().withConfig(session).build();
    }

    /** Creates the objects of a file, and gives each cluster's Secret the credentials that Git does not hold. */
    void declare(Path file) throws IOException {
        try (var in = Files.newInputStream(file)) {
            for (HasMetadata object : cluster.load(in).items()) {
                if (object instanceof Secret secret) {
                    Map<String, Object> credentials = Map.of(
                            "bearerToken", Files.readString(ACCOUNT.resolve("token")),
                            "tlsClientConfig", Map.of("caData", Files.readAllBytes(ACCOUNT.resolve("ca.crt"))));
                    secret.getStringData().put("config", JSON.writeValueAsString(credentials));
                }
                declare(JSON.<JsonNode>valueToTree(object));
            }
        }
    }

    void declare(JsonNode object) {
        cluster.resource(object.toString()).createOr(NonDeletingOperation::update);
    }

    List<String> names(String kind) {
        return all(kind).list().getItems().stream()
                .map(it -> it.getMetadata().getName())
                .toList();
    }

    /** The Applications that the controller makes of an ApplicationSet. */
    List<JsonNode> generatedBy(String set) {
        JsonNode conditions =
                await("ApplicationSet", set, it -> it.has("conditions")).path("conditions");
        assertThat(conditions)
                .as("the conditions of %s", set)
                .anyMatch(it -> it.path("type").asText().equals("ResourcesUpToDate")
                        && it.path("status").asText().equals("True"));
        return all("Application").list().getItems().stream()
                .filter(it -> it.getMetadata().getOwnerReferences().stream()
                        .anyMatch(owner -> owner.getName().equals(set)))
                .<JsonNode>map(JSON::valueToTree)
                .toList();
    }

    /** What an Application would sync, once the controller has normalised its spec. */
    List<JsonNode> manifestsOf(String application) {
        await("Application", application, it -> it.has("sync"));
        List<JsonNode> objects = new ArrayList<>();
        send(server, request(server, "applications/" + application + "/manifests"))
                .path("manifests")
                .forEach(text -> objects.add(parse(text.asText())));
        return objects;
    }

    private JsonNode await(String kind, String name, Predicate<JsonNode> status) {
        return statusOf(all(kind)
                .withName(name)
                .waitUntilCondition(it -> it != null && status.test(statusOf(it)), PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    private static JsonNode statusOf(GenericKubernetesResource object) {
        return JSON.valueToTree(object).path("status");
    }

    private NonNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            all(String kind) {
        return cluster.genericKubernetesResources("argoproj.io/v1alpha1", kind).inNamespace(NAMESPACE);
    }

    private static HttpRequest.Builder request(KubernetesClient client, String path) {
        return client.getHttpClient().newHttpRequestBuilder().uri(API + path);
    }

    private static JsonNode send(KubernetesClient client, HttpRequest.Builder request) {
        HttpResponse<String> response =
                client.getHttpClient().sendAsync(request.build(), String.class).join();
        assertThat(response.code())
                .as("%s: %s", response.request().uri(), response.body())
                .isEqualTo(200);
        return parse(response.body());
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
        cluster.close();
    }
}
