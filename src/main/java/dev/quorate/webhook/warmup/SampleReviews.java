package dev.quorate.webhook.warmup;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.sample.Samples;
import dev.quorate.model.value.GroupKind;
import dev.quorate.report.escape.JsonText;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The samples as an API server would send them. Each is a dry run, which leaves nothing behind in a cluster. */
record SampleReviews(String namespace) {
    /** Harmless ones, which most real reviews are. */
    List<byte[]> usual() {
        return updates(Samples.edited().get(0));
    }

    List<byte[]> all() {
        List<byte[]> reviews = new ArrayList<>();
        Samples.edited().forEach(edited -> reviews.addAll(updates(edited)));
        for (Manifest object : parse(Samples.manifests())) {
            reviews.add(review("CREATE", object, "", Map.of("object", plain(object))));
            reviews.add(review("DELETE", object, "", Map.of("oldObject", plain(object))));
        }
        Manifest pod = parse("{apiVersion: v1, kind: Pod, metadata: {name: sample-etcd-0}}")
                .get(0);
        reviews.add(review("CREATE", pod, "eviction", Map.of("object", plain(pod))));
        return reviews;
    }

    private List<byte[]> updates(String edited) {
        List<Manifest> before = parse(Samples.manifests());
        List<Manifest> after = parse(edited);
        List<byte[]> reviews = new ArrayList<>();
        for (int at = 0; at < before.size(); at++) {
            if (!before.get(at).sameContent(after.get(at))) {
                reviews.add(review(
                        "UPDATE",
                        after.get(at),
                        "",
                        Map.of("oldObject", plain(before.get(at)), "object", plain(after.get(at)))));
            }
        }
        return reviews;
    }

    private byte[] review(String operation, Manifest about, String subresource, Map<String, Object> objects) {
        Map<String, Object> request = new HashMap<>(objects);
        GroupKind kind = GroupKind.of(about.id());
        request.put("uid", "sample");
        request.put("operation", operation);
        request.put("resource", Map.of("group", kind.group(), "resource", kind.resource()));
        request.put("subResource", subresource);
        request.put("namespace", namespace);
        request.put("name", about.id().name());
        request.put("userInfo", Map.of("username", "sample"));
        request.put("dryRun", true);
        StringWriter text = new StringWriter();
        try {
            JsonText.writeTree(
                    text,
                    Map.of(
                            "apiVersion",
                            AdmissionRequest.API_VERSION,
                            "kind",
                            AdmissionRequest.KIND,
                            "request",
                            request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static List<Manifest> parse(String text) {
        return ManifestParser.parseReply(text).manifests();
    }

    private static Object plain(Manifest object) {
        return object.read().plain().orElseThrow();
    }
}
