package dev.quorate.webhook.protocol;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.quorate.check.policy.Policy;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/**
 * What an AdmissionReview asks.
 *
 * @param resource with any subresource, such as {@code statefulsets/scale}
 * @param orphans whether a deletion leaves what the object owns running
 */
public record AdmissionRequest(
        String uid,
        String operation,
        String group,
        String resource,
        String namespace,
        String name,
        String user,
        boolean dryRun,
        boolean orphans,
        Optional<Manifest> object,
        Optional<Manifest> oldObject) {

    public static final String API_VERSION = "admission.k8s.io/v1";
    public static final String KIND = "AdmissionReview";

    private static final Set<String> OPERATIONS = Set.of("CREATE", "UPDATE", "DELETE", "CONNECT");
    private static final Set<String> WRITES = Set.of("CREATE", "UPDATE");

    public static AdmissionRequest parse(byte[] body) {
        DocumentSplitter documents = DocumentSplitter.of(SourceText.decode("request", SourceText.NO_PATH, body));
        if (!documents.broken().isEmpty()) {
            throw new BadReviewException(documents.broken().get(0).cause());
        }
        if (documents.parsed().size() != 1) {
            throw new BadReviewException("the body must be one JSON object");
        }
        Field review = Manifest.ofPlain(documents.parsed().get(0)).read();
        Field request = review.get("request");
        require(
                review.get("apiVersion").is(API_VERSION) && review.get("kind").is(KIND),
                "its apiVersion or kind is another");
        require(!text(request.get("uid")).isEmpty(), "it has no request.uid");
        String operation = text(request.get("operation"));
        require(OPERATIONS.contains(operation), "request.operation is missing or unknown");
        String namespace = text(request.get("namespace"));
        Optional<Manifest> object = Manifest.embedded(request.get("object"), namespace);
        Optional<Manifest> oldObject = Manifest.embedded(request.get("oldObject"), namespace);
        require(object.isPresent() || !WRITES.contains(operation), "it has no request.object");
        require(oldObject.isPresent() || !operation.equals("UPDATE"), "it has no request.oldObject");
        String subresource = text(request.get("subResource"));
        Field options = request.get("options");
        // Deleting a collection names no object in the request.
        String ownName = object.or(() -> oldObject).map(it -> it.id().name()).orElse("");
        // An eviction carries a flag of its own.
        Field evictionDryRun = request.get("object", "deleteOptions", "dryRun");
        return new AdmissionRequest(
                text(request.get("uid")),
                operation,
                text(request.get("resource", "group")),
                text(request.get("resource", "resource")) + (subresource.isEmpty() ? "" : "/" + subresource),
                namespace,
                request.get("name").text().orElse(ownName),
                text(request.get("userInfo", "username")),
                request.get("dryRun").isTrue() || !evictionDryRun.items().isEmpty(),
                options.get("propagationPolicy").is("Orphan")
                        || options.get("orphanDependents").isTrue(),
                object,
                oldObject);
    }

    /** Reads no further than it must, so that shedding a review costs little, and the start of a body will do. */
    public static Optional<String> uidIn(byte[] start) {
        try (JsonParser json = new FilteringParserDelegate(
                AdmissionResponse.JSON.createParser(start),
                new JsonPointerBasedFilter("/request/uid"),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            return json.nextToken() == null ? Optional.empty() : Optional.ofNullable(json.getValueAsString());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public boolean isEviction() {
        return resource.equals("pods/eviction");
    }

    /** A controller carries out what was admitted, and an object on its way out must be let go. */
    public boolean isExemptUnder(Policy policy) {
        return policy.trusts(user)
                || oldObject.filter(old -> old.isTerminating()).isPresent();
    }

    public boolean isPodDeletion() {
        return resource.equals("pods") && operation.equals("DELETE");
    }

    /** The name of the user's service account, or nothing for any other user. */
    public Optional<String> serviceAccount() {
        return Optional.of(user.substring(user.lastIndexOf(':') + 1))
                .filter(name -> user.startsWith("system:serviceaccount:"));
    }

    public boolean isOfSubresource() {
        return resource.contains("/");
    }

    private static String text(Field field) {
        return field.text().orElse("");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadReviewException(otherwise);
        }
    }
}
