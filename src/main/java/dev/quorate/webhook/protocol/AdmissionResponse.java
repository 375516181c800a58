package dev.quorate.webhook.protocol;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** The response to a review. */
public record AdmissionResponse(String uid, Optional<Refusal> refusal, List<String> warnings, Optional<byte[]> patch) {
    static final ObjectMapper JSON = new ObjectMapper();

    public record Refusal(int code, String reason, String message) {}

    public byte[] json() throws JsonProcessingException {
        ObjectNode review = JSON.createObjectNode()
                .put("apiVersion", AdmissionRequest.API_VERSION)
                .put("kind", AdmissionRequest.KIND);
        ObjectNode response = review.putObject("response").put("uid", uid).put("allowed", refusal.isEmpty());
        refusal.ifPresent(it -> response.putPOJO("status", it));
        warnings.forEach(warning -> response.withArrayProperty("warnings").add(warning));
        patch.ifPresent(it -> response.put("patchType", "JSONPatch").put("patch", it));
        return JSON.writeValueAsBytes(review);
    }
}
