package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderRun;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One environment of a helmfile, which gives an object for each release.
 *
 * @param digest of its states, so that a change to those never counts as judged by way of another environment
 */
record HelmfileSource(String file, String environment, String digest) implements RenderSource {
    private static final String OUTPUT = "/.quorate/releases.yaml";
    private static final Pattern MANIFEST = Pattern.compile("(?m)^\\W*apiVersion\"?:");

    /** Only the releases go into the copy, so a change that leaves them as they are does not reach it. */
    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        StateFiles files = new StateFiles(stage.tree(), file);
        // A wildcard may also have found manifests, which must still be judged.
        List<String> own = files.all().stream()
                .filter(it -> files.states().containsKey(it)
                        || !MANIFEST.matcher(files.text(it)).find())
                .toList();
        own.forEach(stage::takePart);
        try {
            String objects =
                    releases(stage, files).stream().map(YamlWriter::of).sorted().collect(Collectors.joining("---\n"));
            if (files.hasUnnamedEnvironments() && environment.equals(StateFiles.DEFAULT_ENVIRONMENT)) {
                leaveOut(
                        stage,
                        files,
                        own,
                        "a template makes the names of its environments",
                        "Write each environment's name out.");
            } else {
                stage.copy().clear();
            }
            stage.copy().put(OUTPUT, objects.getBytes(UTF_8));
        } catch (RenderException e) {
            if (e.reason() == RenderException.Reason.LIMIT) {
                throw e;
            }
            leaveOut(
                    stage,
                    files,
                    own,
                    e.clause(),
                    e.reason() == RenderException.Reason.MISSING_PROGRAM ? ReleaseObjects.INSTALL : Omission.BY_HAND);
        }
    }

    private List<Map<String, Object>> releases(StagedFiles stage, StateFiles files) {
        if (files.isCyclic()) {
            throw new RenderException("it includes itself");
        }
        ReleaseObjects objects = new ReleaseObjects(
                new HelmfileProgram(stage.tree(), stage.context().programs(), environment), files);
        try {
            return objects.built(file);
        } catch (RenderException e) {
            if (e.reason() == RenderException.Reason.MISSING_PROGRAM
                    && files.states().keySet().stream().noneMatch(it -> StateFiles.isTemplate(stage.tree(), it))) {
                return objects.written(e.clause());
            }
            throw e;
        }
    }

    /** With all that may tell whether it holds an ensemble. */
    private void leaveOut(StagedFiles stage, StateFiles files, List<String> own, String clause, String remedy) {
        stage.omit(new Omission(Omission.Kind.SOURCE, PosixPaths.name(file), clause, remedy));
        own.forEach(stage::takeUnseen);
        own.forEach(path -> stage.values().override("", files.text(path).getBytes(UTF_8)));
        for (String chart : files.charts()) {
            stage.omit(new Omission(Omission.Kind.SOURCE, PosixPaths.name(chart), clause, remedy));
            if (stage.tree().kind(chart) == SourceTree.Kind.FOLDER && !PosixPaths.isWithin(file, chart)) {
                stage.takeUnseen(chart);
            }
        }
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        return Optional.ofNullable(run.stage().copy().get(OUTPUT)).map(run.parser());
    }
}
