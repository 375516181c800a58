package dev.quorate.webhook.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.Checks;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.util.function.Consumer;

/** Builds reviews as the API server sends them. */
public final class Reviews {
    public static final ObjectMapper JSON = new ObjectMapper();

    private final ObjectNode review = JSON.createObjectNode()
            .put("apiVersion", AdmissionRequest.API_VERSION)
            .put("kind", AdmissionRequest.KIND);
    private final ObjectNode request = review.putObject("request").put("uid", "u-1");

    /** Either side may be null. */
    public static Reviews of(String before, String after) {
        return of(before == null ? null : first(before), after == null ? null : first(after));
    }

    static Reviews of(Manifest before, Manifest after) {
        Reviews reviews = new Reviews();
        Manifest any = after == null ? before : after;
        reviews.request
                .put("operation", before == null ? "CREATE" : after == null ? "DELETE" : "UPDATE")
                .put("namespace", any.id().namespace())
                .put("name", any.id().name());
        reviews.request
                .putObject("resource")
                .put("group", any.id().group())
                .put("resource", GroupKind.of(any.id()).resource());
        reviews.request.set("object", after == null ? null : tree(after));
        reviews.request.set("oldObject", before == null ? null : tree(before));
        return reviews.by("deployer");
    }

    public static Reviews eviction(String pod) {
        return of(null, "{apiVersion: policy/v1, kind: Eviction, metadata: {name: %s, namespace: db}}".formatted(pod))
                .on("", "pods", "eviction");
    }

    /** Of a pod that is ready, on the node {@code a}. */
    public static Reviews podDeletion(String pod) {
        return of("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, namespace: db}
                spec: {nodeName: a}
                status: {conditions: [{type: Ready, status: "True"}]}
                """.formatted(pod), null);
    }

    public static Reviews scale(String name, String spec) {
        String scale = "{apiVersion: autoscaling/v1, kind: Scale, metadata: {name: %s, namespace: db}, spec: %s}";
        return of(scale.formatted(name, "{replicas: 3}"), scale.formatted(name, spec))
                .on("apps", "statefulsets", "scale");
    }

    Reviews on(String group, String resource, String subresource) {
        request.put("subResource", subresource)
                .putObject("resource")
                .put("group", group)
                .put("resource", resource);
        return this;
    }

    public Reviews by(String user) {
        request.putObject("userInfo").put("username", user);
        return this;
    }

    Reviews with(Consumer<ObjectNode> edit) {
        edit.accept(request);
        return this;
    }

    public String body() {
        return review.toString();
    }

    public AdmissionRequest request() {
        return AdmissionRequest.parse(body().getBytes(UTF_8));
    }

    private static Manifest first(String text) {
        return Checks.file("a", text).manifests().get(0);
    }

    private static JsonNode tree(Manifest manifest) {
        return JSON.valueToTree(Nodes.plain(manifest.read().node()));
    }
}
