package dev.quorate.webhook.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The response to a review. */
public record AdmissionResponse(String uid, Optional<Refusal> refusal, List<String> warnings, Optional<byte[]> patch) {
    static final JsonFactory JSON = new JsonFactory();

    public record Refusal(int code, String reason, String message) {}

    public byte[] json() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            json.writeStringField("apiVersion", AdmissionRequest.API_VERSION);
            json.writeStringField("kind", AdmissionRequest.KIND);
            json.writeObjectFieldStart("response");
            json.writeStringField("uid", uid);
            json.writeBooleanField("allowed", refusal.isEmpty());
            if (refusal.isPresent()) {
                json.writeObjectFieldStart("status");
                json.writeNumberField("code", refusal.get().code);
                json.writeStringField("reason", refusal.get().reason);
                json.writeStringField("message", refusal.get().message);
                json.writeEndObject();
            }
            if (!warnings.isEmpty()) {
                json.writeFieldName("warnings");
                json.writeArray(warnings.toArray(String[]::new), 0, warnings.size());
            }
            if (patch.isPresent()) {
                json.writeStringField("patchType", "JSONPatch");
                json.writeBinaryField("patch", patch.get());
            }
            json.writeEndObject();
            json.writeEndObject();
        }
        return bytes.toByteArray();
    }
}
