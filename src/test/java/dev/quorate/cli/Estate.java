package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Git repository with charts and overlays, linted with the real programs. */
record Estate(Workspace here) {
    static final String TEMPLATE = Workspace.THREE
            .replace("replicas: 3", "replicas: {{ .Values.replicas }}")
            .replace("name: kv, namespace: db", "name: {{ .Release.Name }}-kv")
            .replace("memory: 1Gi", "memory: {{ .Values.memory }}");
    static final String VALUES = "exporter:\n  replicas: 1\nreplicas: 3\nmemory: 1Gi\n";
    static final String PATCH = "apiVersion: apps/v1\nkind: StatefulSet\nmetadata:\n  name: kv\nspec:\n  replicas: 3\n";

    Estate(Path folder) {
        this(new Workspace(folder));
    }

    Estate chart(String folder) throws IOException {
        here.write(
                folder + "/Chart.yaml",
                "apiVersion: v2\nname: %s\nversion: 1.0.0\n"
                        .formatted(Path.of(folder).getFileName()));
        here.write(folder + "/values.yaml", VALUES);
        here.write(folder + "/templates/kv.yaml", TEMPLATE);
        return this;
    }

    /** A base, and the overlays prod and staging, each with a patch. */
    Estate overlays() throws IOException {
        here.write("base/kustomization.yaml", "resources: [kv.yaml]\n");
        here.write("base/kv.yaml", Workspace.THREE.replace(", namespace: db", ""));
        for (String name : List.of("prod", "staging")) {
            here.write(
                    name + "/kustomization.yaml",
                    "namespace: %s\nresources: [../base]\npatches:\n  - path: size.yaml\n".formatted(name));
            here.write(name + "/size.yaml", PATCH);
        }
        return this;
    }

    Estate write(String name, String text) throws IOException {
        here.write(name, text);
        return this;
    }

    Estate commit() throws Exception {
        here.commit();
        return this;
    }

    String read(String name) {
        return Checks.read(here.folder().resolve(name));
    }

    Estate edit(String name, String old, String now) throws IOException {
        assertThat(read(name)).contains(old);
        return write(name, read(name).replace(old, now));
    }

    Run run(String... arguments) {
        return here.run(
                "",
                false,
                Map.of(
                        "PATH",
                        System.getenv("PATH"),
                        "HOME",
                        here.folder().toString(),
                        "XDG_CACHE_HOME",
                        here.folder().resolve(".git/cache").toString()),
                arguments);
    }

    Run lint(String... more) {
        return run(Stream.concat(Stream.of("lint", "--base", "HEAD", "--format", "json"), Stream.of(more))
                .toArray(String[]::new));
    }

    /** Each error and warning, as its place, rule and environment. */
    List<String> findings(String... more) throws IOException {
        Run run = lint(more);
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return run.json()
                .path("findings")
                .valueStream()
                .filter(it -> !it.path("severity").asText().equals("info"))
                .map(it -> "%s:%s %s %s"
                        .formatted(
                                it.path("file").asText(),
                                it.path("line"),
                                it.path("rule").asText(),
                                it.at("/rendered/environment").asText())
                        .strip())
                .toList();
    }

    /** Each finding of the rule not-checked, as its severity and file. */
    List<String> gaps(String... more) throws IOException {
        Run run = lint(more);
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return run.json()
                .path("findings")
                .valueStream()
                .filter(it -> it.path("rule").asText().equals("not-checked"))
                .map(it -> it.path("severity").asText() + " " + it.path("file").asText())
                .toList();
    }

    /** Each ensemble that a lint with no baseline sees, as its namespace, name and size. */
    List<String> ensembles(String... more) throws IOException {
        Run run = run(Stream.concat(Stream.of("lint", "--format", "json"), Stream.of(more))
                .toArray(String[]::new));
        assertThat(run.out()).as(run.err()).isNotEmpty();
        return run.json()
                .path("ensembles")
                .valueStream()
                .map(it -> "%s/%s %s"
                        .formatted(
                                it.at("/object/namespace").asText(),
                                it.at("/object/name").asText(),
                                it.path("voters")))
                .sorted()
                .toList();
    }

    /** How many environments the change has rendered, and how many it has left out. */
    List<Integer> renderings(String... more) throws IOException {
        JsonNode summary = lint(more).json().path("summary");
        return List.of(
                summary.path("rendered").asInt(), summary.path("untouched").asInt());
    }
}
