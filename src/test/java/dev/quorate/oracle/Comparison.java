package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.check.finding.Severity;
import dev.quorate.cli.Workspace;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;

/**
 * Quorate's verdicts beside what the engines did.
 *
 * @param leftOut controls, edits that the API server rejected, and edits of bases that are not at hand
 */
record Comparison(List<Judged> edits, int leftOut) {
    /** The ids of the stored edits that Quorate is known to get wrong. */
    static final Path MISJUDGED = Base.RESOURCES.resolve("misjudged.txt");

    /**
     * An edit and its verdict.
     *
     * @param findings the errors and warnings that the base does not have by itself
     * @param needsCluster whether lint alone has none of them
     */
    record Judged(Observation observation, List<String> findings, boolean needsCluster) {
        boolean refused() {
            return findings.stream().anyMatch(it -> it.startsWith("error"));
        }

        boolean right() {
            return switch (observation.outcome()) {
                case DATA_LOST -> refused();
                case DOWN, STUCK -> !findings.isEmpty();
                case FINE, REJECTED -> !refused();
            };
        }

        String text() {
            return (observation.outcome() == Outcome.FINE ? "FALSE ALARM " : "MISS ")
                    + observation.text()
                    + String.join("", findings.stream().map(it -> "\n    " + it).toList());
        }
    }

    record Share(long count, long of) {
        double percent() {
            return of == 0 ? 0 : 100.0 * count / of;
        }

        @Override
        public String toString() {
            return "%d of %d (%.1f%%)".formatted(count, of, percent());
        }
    }

    static Comparison of(List<Observation> observations, Map<String, Base> bases) throws IOException {
        List<Judged> edits = new ArrayList<>();
        Map<String, List<String>> standing = new HashMap<>();
        var workspace = new Workspace(Files.createTempDirectory("oracle"));
        try {
            for (Observation observation : observations) {
                Base base = bases.get(observation.base());
                if (base == null || observation.steps().isEmpty() || observation.outcome() == Outcome.REJECTED) {
                    continue;
                }
                observation.edit().write(base, workspace.folder());
                if (!standing.containsKey(base.name())) {
                    standing.put(base.name(), findings(workspace.run("lint", "before", "--format", "json")));
                }
                List<String> findings = new ArrayList<>(
                        findings(workspace.run("lint", "after", "--before", "before", "--format", "json")));
                findings.removeIf(it ->
                        it.startsWith("warning") && standing.get(base.name()).contains(it));
                boolean silent = findings.isEmpty();
                edits.add(new Judged(observation, silent ? missingInLab(workspace.folder()) : findings, silent));
            }
        } finally {
            FileUtils.deleteDirectory(workspace.folder().toFile());
        }
        return new Comparison(edits, observations.size() - edits.size());
    }

    /** What the webhook adds to lint by asking the cluster for the things that the pods newly name. Those are only warnings. */
    private static List<String> missingInLab(Path folder) {
        Function<String, List<ManifestFile>> side = name ->
                List.of(Checks.file("app.yaml", Checks.read(folder.resolve(name).resolve("app.yaml"))));
        return Checks.CHECKER
                .check(
                        side.apply("after"),
                        Baseline.of(side.apply("before")),
                        new LiveLookup(new LabView(), Checks.CHECKER.readers()))
                .findings()
                .stream()
                .filter(it -> it.rule().equals("missing-dependency") && it.severity() != Severity.INFO)
                .map(it -> "%s %s: %s".formatted(it.severity().label(), it.rule(), it.message()))
                .toList();
    }

    private static List<String> findings(Workspace.Run run) {
        JsonNode report = Manifests.value(run.out());
        if (!report.has("findings")) {
            throw new IllegalStateException("lint gave no report: " + run.err());
        }
        return report.path("findings")
                .valueStream()
                .filter(it -> !it.path("severity").asText().equals("info"))
                .map(it -> "%s %s: %s"
                        .formatted(
                                it.path("severity").asText(),
                                it.path("rule").asText(),
                                it.path("message").asText()))
                .toList();
    }

    Share lossesRefused() {
        return share(Set.of(Outcome.DATA_LOST), true);
    }

    Share harmFlagged() {
        return share(Set.of(Outcome.DOWN, Outcome.STUCK), true);
    }

    Share harmFlaggedByLint() {
        List<Judged> byLint = edits.stream()
                .map(it -> it.needsCluster ? new Judged(it.observation, List.of(), true) : it)
                .toList();
        return new Comparison(byLint, leftOut).harmFlagged();
    }

    Share harmlessRefused() {
        return share(Set.of(Outcome.FINE), false);
    }

    private Share share(Set<Outcome> outcomes, boolean right) {
        List<Judged> all = edits.stream()
                .filter(it -> outcomes.contains(it.observation.outcome()))
                .toList();
        return new Share(all.stream().filter(it -> it.right() == right).count(), all.size());
    }

    boolean meetsTargets() {
        return lossesRefused().count == lossesRefused().of
                && harmFlagged().count * 100 >= harmFlagged().of * 95
                && harmlessRefused().count * 100 <= harmlessRefused().of * 2;
    }

    List<Judged> misjudged() {
        return edits.stream().filter(it -> !it.right()).toList();
    }

    String report() {
        var text = new StringBuilder();
        misjudged().forEach(it -> text.append(it.text()).append('\n'));
        return text
                + """

                %d edits compared, and %d left out
                Lost data, and refused:     %s; the target is all
                Down or stuck, and flagged: %s; the target is at least 95%%
                  by lint alone:            %s
                Harmless, and refused:      %s; the target is at most 2%%
                """.formatted(
                        edits.size(), leftOut, lossesRefused(), harmFlagged(), harmFlaggedByLint(), harmlessRefused());
    }
}
