package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** For each engine, where it is recognised, what its profile lets the rules judge, and whether the oracle has run it. */
final class SystemsTable {
    private static final String ORACLE = "src/test/resources/oracle";
    private static final String TABLE = "(?m)^(\\| System \\| Images \\|.*\n(?:\\|.*\n)+)";

    private final List<ApiSource> apis;
    private final String outcomes =
            Sources.files(ORACLE, ".jsonl").stream().map(Sources::text).collect(joining());

    SystemsTable(List<ApiSource> apis) {
        this.apis = apis;
    }

    String page(String old) {
        return Sources.withPart(
                old,
                TABLE,
                "| System | Images | Custom resources | Also judged | Confirmed on a real engine |\n|---|---|---|---|---|\n"
                        + Engines.ids().stream()
                                .filter(id ->
                                        Engines.profile(id).path("recognition").has("images"))
                                .map(this::row)
                                .sorted(String.CASE_INSENSITIVE_ORDER)
                                .collect(joining()));
    }

    private String row(String id) {
        JsonNode profile = Engines.profile(id);
        Stream<String> kinds = apis.stream()
                .filter(api -> api.engines().contains(id))
                .map(api -> "%s of `%s`".formatted(api.text("kind"), api.group()));
        return Stream.of(
                        profile.path("title").asText(),
                        Sources.texts(profile.at("/recognition/images")).stream()
                                .map(it -> "`" + it.replace("|", "\\|") + "`")
                                .collect(joining(", ")),
                        Stream.concat(
                                        kinds,
                                        profile.at("/kubeblocks/addOns").isEmpty()
                                                ? Stream.of()
                                                : Stream.of("KubeBlocks"))
                                .collect(joining(", ")),
                        String.join(", ", judged(profile)),
                        confirmation(id))
                .collect(joining(" | ", "| ", " |\n"));
    }

    private static List<String> judged(JsonNode profile) {
        List<String> judged = new ArrayList<>();
        JsonNode versions = profile.path("versions");
        if (!profile.path("layouts").isEmpty()) {
            judged.add("data directories");
        }
        if (versions.has("oldest")) {
            judged.add("releases from " + versions.path("oldest").asText()
                    + (versions.has("newest") ? " to " + versions.path("newest").asText() : ""));
        }
        Stream.of(
                        Map.entry("/memory/reservations", "heap or cache"),
                        Map.entry("/peers", "list of members"),
                        Map.entry("/clustering/identities", "names and ids"),
                        Map.entry("/data/backends", "kind of storage"),
                        Map.entry("/data/copies", "replication factors"),
                        Map.entry("/recovery", "recovery switches"))
                .filter(it -> !profile.at(it.getKey()).isEmpty())
                .forEach(it -> judged.add(it.getValue()));
        return judged;
    }

    /** The releases of the oracle's own bases that have outcomes. */
    private String confirmation(String id) {
        Stream<Path> onTheLab = tried(Sources.tree(Path.of(ORACLE, "bases.yaml")))
                .filter(base -> Sources.texts(base.path("tags")).contains(id))
                .map(base -> Path.of(ORACLE, "bases", base.path("name").asText() + ".yaml"));
        Stream<Path> onLoopback = tried(
                        Sources.tree(Path.of(ORACLE, "systems/trials.yaml")).path("bases"))
                .filter(base -> base.path("engine").asText().equals(id))
                .map(base -> Path.of(ORACLE, "systems", id + ".yaml"));
        String releases = Stream.concat(onTheLab, onLoopback)
                .filter(Files::exists)
                .map(file -> Sources.part(Sources.text(file), "image: \\S+:v?([\\d.]+)"))
                .distinct()
                .sorted()
                .collect(joining(", "));
        return releases.isEmpty() ? "No" : releases;
    }

    private Stream<JsonNode> tried(JsonNode bases) {
        return bases.valueStream().filter(base -> outcomes.contains("\"base\":" + base.path("name")));
    }
}
