package dev.quorate.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A healthy ensemble of three members, from which edits start. */
public record Base(String name, int weight, List<String> tags, Manifests manifests) {
    public static final Path RESOURCES = Path.of("src/test/resources/oracle");

    /** By name, without those whose folder the environment does not give. */
    static Map<String, Base> available() {
        Map<String, Base> bases = new LinkedHashMap<>();
        for (JsonNode entry : Manifests.value(Checks.read(RESOURCES.resolve("bases.yaml")))) {
            source(entry).ifPresent(text -> {
                var plain = new Base(
                        entry.path("name").asText(),
                        entry.path("weight").asInt(),
                        texts(entry.path("tags")),
                        Manifests.parse(text));
                bases.put(
                        plain.name,
                        new Base(plain.name, plain.weight, plain.tags, plain.edited(texts(entry.path("fit")))));
            });
        }
        return bases;
    }

    boolean isEtcd() {
        return tags.contains("etcd");
    }

    int clientPort() {
        return isEtcd() ? 2379 : 2181;
    }

    /** Throws {@link Manifests.Inapplicable} if a step names something that is not there. */
    public Manifests edited(List<String> steps) {
        Manifests copy = manifests.copy();
        steps.forEach(new Steps(this, copy)::apply);
        return copy;
    }

    private static Optional<String> source(JsonNode entry) {
        if (entry.has("corpus")) {
            return folder(System.getenv("QUORATE_CORPUS"))
                    .map(corpus ->
                            Checks.read(corpus.resolve(entry.path("corpus").asText())));
        }
        if (entry.has("chart")) {
            return folder(System.getenv("QUORATE_CHARTS")).map(charts -> rendered(charts, entry.path("chart")));
        }
        return Optional.of(
                Checks.read(RESOURCES.resolve("bases/" + entry.path("name").asText() + ".yaml")));
    }

    private static Optional<Path> folder(@Nullable String name) {
        return Optional.ofNullable(name).filter(it -> !it.isEmpty()).map(Path::of);
    }

    private static String rendered(Path charts, JsonNode chart) {
        Path folder = charts.resolve(chart.path("path").asText());
        JsonNode found = Manifests.value(Checks.read(folder.resolve("Chart.yaml")));
        if (!found.path("version").equals(chart.path("version"))) {
            throw new IllegalArgumentException("%s has version %s, and the outcomes are of %s"
                    .formatted(folder, found.path("version"), chart.path("version")));
        }
        try {
            Process helm = new ProcessBuilder(
                            "helm",
                            "template",
                            found.path("name").asText(),
                            folder.toString(),
                            "--namespace",
                            Manifests.NAMESPACE,
                            "--set",
                            chart.path("values").asText())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String text = new String(helm.getInputStream().readAllBytes(), UTF_8);
            if (helm.onExit().join().exitValue() != 0) {
                throw new IllegalArgumentException("helm cannot render " + folder);
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }
}
