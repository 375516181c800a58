package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What follows from the files of {@code policies/engines}. */
final class Engines {
    private static final String CRD_ENUM = "enum: \\[(.*)] # Written by ci/generate";

    private Engines() {}

    static List<String> ids() {
        return Sources.files("policies/engines", ".yaml").stream()
                .map(Sources::stem)
                .toList();
    }

    static String index(String old) {
        return "# Written by ci/generate from policies/engines: each with its cues. Engines are recognised in this order, which may be edited.\n"
                + Sources.inOrderOf(old.replaceAll("\t.*", ""), ids(), id -> id).stream()
                        .map(id -> Stream.concat(Stream.of(id), recognition(id, "cues").stream())
                                .collect(joining("\t", "", "\n")))
                        .collect(joining());
    }

    /** A QuorumCluster may name the engines that the operator runs. */
    static String crd(String old) {
        List<String> managed =
                ids().stream().filter(id -> profile(id).has("managed")).toList();
        return Sources.withPart(
                old, CRD_ENUM, String.join(", ", Sources.inOrderOf(Sources.part(old, CRD_ENUM), managed, id -> id)));
    }

    /** A pattern for the last segment of any engine's image, but for those that mostly run without a quorum. */
    static String images() {
        return ids().stream()
                .flatMap(id -> recognition(id, "images").stream()
                        .filter(image -> recognition(id, "cues").isEmpty()
                                || recognition(id, "aliases").contains(image)))
                .collect(joining("|"));
    }

    private static List<String> recognition(String id, String key) {
        return Sources.texts(profile(id).path("recognition").path(key));
    }

    static JsonNode profile(String id) {
        return Sources.tree(Path.of("policies/engines", id + ".yaml"));
    }
}
