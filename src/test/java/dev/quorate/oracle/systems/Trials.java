package dev.quorate.oracle.systems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.oracle.Base;
import dev.quorate.oracle.Edit;
import dev.quorate.oracle.Manifests;
import dev.quorate.oracle.Observation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The bases and edits of trials.yaml. A base's one tag is its engine. */
public record Trials(Map<String, Base> bases, List<Edit> edits) {
    private static final Path FOLDER = Base.RESOURCES.resolve("systems");
    public static final Path STORED = FOLDER.resolve("outcomes.jsonl");

    public static Trials read() {
        JsonNode listed = Manifests.value(Checks.read(FOLDER.resolve("trials.yaml")));
        Map<String, Base> bases = new LinkedHashMap<>();
        List<Edit> edits = new ArrayList<>();
        for (JsonNode entry : listed.path("bases")) {
            String name = entry.path("name").asText();
            List<String> engine = List.of(entry.path("engine").asText());
            Manifests plain = Manifests.parse(Checks.read(FOLDER.resolve(engine.get(0) + ".yaml")));
            Manifests fitted = new Base(name, 1, engine, plain)
                    .edited(entry.path("fit")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
            bases.put(name, new Base(name, 1, engine, fitted));
            Stream.of(listed.path("edits").path(fitted.get("$set/spec/replicas").asText()), entry.path("edits"))
                    .flatMap(JsonNode::valueStream)
                    .forEach(it -> edits.add(new Edit(name, List.of(it.asText().split(" ; ")))));
        }
        return new Trials(bases, edits);
    }

    /** Appends each outcome as it comes. False if an edit got none. */
    public boolean record(List<Edit> chosen, Path file, int atOnce) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(atOnce);
        Map<Edit, Future<?>> running = new LinkedHashMap<>();
        for (Edit edit : chosen) {
            running.put(edit, pool.submit(() -> {
                Path folder = file.toAbsolutePath().resolveSibling("systems").resolve(edit.id());
                FileUtils.deleteDirectory(folder.toFile());
                Observation observation =
                        new LocalTrial(bases.get(edit.base()), edit, folder, edits.indexOf(edit) + 1).run();
                synchronized (running) {
                    observation.appendTo(file);
                    System.out.println(observation.text());
                }
                return observation;
            }));
        }
        pool.shutdown();
        boolean complete = true;
        for (var trial : running.entrySet()) {
            try {
                trial.getValue().get();
            } catch (ExecutionException e) {
                System.out.printf(
                        "%s has no outcome, %s: %s%n",
                        trial.getKey().id(), trial.getKey().text(), e.getCause());
                complete = false;
            }
        }
        return complete;
    }
}
