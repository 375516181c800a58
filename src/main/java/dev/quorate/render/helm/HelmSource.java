package dev.quorate.render.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.Invocation;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.ChartIndex;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderRun;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A release of a chart.
 *
 * @param values of which the last wins
 * @param flags such as {@code --set=a=b}
 * @param omissions what its declaration names, and is not here
 * @param postRenderers kustomizations, each of which edits what the one before has made
 */
public record HelmSource(
        Chart chart,
        String release,
        List<Values> values,
        List<String> flags,
        List<Omission> omissions,
        List<Map<String, Object>> postRenderers,
        Installer installer)
        implements RenderSource {
    public static final String CHART_FILE = ChartIndex.CHART_FILE;
    public static final String DEFAULT_RELEASE = "release-name";
    public static final String VALUES_FILE = "values.yaml";

    private static final String SCRATCH = "/.quorate/";
    private static final Pattern SET = Pattern.compile("(?s)--set(?:-string)?=(.*)");

    public enum Installer {
        /** Helm itself, which tells a chart whether it is being upgraded. */
        HELM,
        /** One that only has Helm print the manifests, as Argo CD does. */
        TEMPLATE
    }

    public sealed interface Chart {}

    public record InFolder(String folder) implements Chart {}

    public record InRepository(RemoteChart remote) implements Chart {}

    /** One whose declaration holds its archive, in Base64. */
    public record Inline(String archive) implements Chart {}

    public sealed interface Values {}

    public record ValuesFile(String path, boolean optional) implements Values {}

    /** A file of a remote chart, from the chart's folder. */
    public record ValuesInChart(String path, boolean optional) implements Values {}

    public record ValuesText(String yaml) implements Values {}

    /** One value that is a string of any characters, and is kept off the command line. */
    public record ValueText(String key, String text) implements Values {}

    /** One value that is all of a file. */
    public record ValueFile(String key, String path) implements Values {}

    /** In place of the chart's own values.yaml, which then counts only if it is named too. */
    public record NoDefaults() implements Values {}

    /** One that Helm installs, with nothing missing and no post-renderer. */
    public HelmSource(Chart chart, String release, List<Values> values, List<String> flags) {
        this(chart, release, values, flags, List.of(), List.of(), Installer.HELM);
    }

    /** So that a comma ends no value of {@code --set}, unless it is in a list. */
    public static String escaped(String value) {
        return value.startsWith("{") && value.endsWith("}") ? value : value.replaceAll("(?<!\\\\),", "\\\\,");
    }

    private String place() {
        return chart instanceof InFolder local
                ? local.folder()
                : SCRATCH + (chart instanceof Inline ? "chart.tgz" : "chart");
    }

    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        stage.needHelm();
        omissions.forEach(stage::omit);
        List<String> command = new ArrayList<>(
                List.of("helm", "template", "--skip-tests", "--namespace=" + namespace.orElse("default")));
        for (int i = 0; i < values.size(); i++) {
            // Helm takes a comma in a file's name for the start of another.
            stage(values.get(i), stage, scratchFile(i)).ifPresent(command::add);
        }
        flags.stream()
                .map(SET::matcher)
                .filter(Matcher::matches)
                .forEach(it -> stage.values().set(it.group(1)));
        command.addAll(flags);
        if (stageChart(stage)) {
            stage.command().addAll(command);
        }
    }

    private static String scratchFile(int index) {
        return SCRATCH + "values-" + index;
    }

    /** Gives the flag that hands them to Helm. */
    private static Optional<String> stage(Values each, StagedFiles stage, String copy) {
        if (each instanceof ValueText value) {
            stage.copy().put(copy, value.text.getBytes(UTF_8));
            return Optional.of(setFile(value.key, copy));
        }
        if (each instanceof ValueFile value) {
            take(stage, new ValuesFile(value.path, false), copy);
            return Optional.of(setFile(value.key, copy));
        }
        if (each instanceof NoDefaults || (each instanceof ValuesFile file && !take(stage, file, copy))) {
            return Optional.empty();
        }
        if (each instanceof ValuesText text) {
            stage.copy().put(copy, text.yaml.getBytes(UTF_8));
        }
        Optional.ofNullable(stage.copy().get(copy))
                .ifPresent(yaml -> stage.values().override("", yaml));
        return Optional.of("--values=." + copy);
    }

    /** Helm would take a comma or an equals sign in the key for the start of a path or an address to read. */
    private static String setFile(String key, String copy) {
        if (key.replaceAll("(?s)\\\\.", "").matches("(?s).*[,=\\\\].*")) {
            throw new RenderException("%s is not the key of one value".formatted(key));
        }
        return "--set-file=" + key + "=." + copy;
    }

    private static boolean take(StagedFiles stage, ValuesFile file, String place) {
        if (stage.tree().kind(file.path()) == SourceTree.Kind.FILE) {
            stage.take(file.path(), place);
            stage.addPart(file.path());
            return true;
        }
        stage.require(file.path());
        if (!file.optional()) {
            stage.omit(new Omission(
                    Omission.Kind.SETTINGS,
                    file.path(),
                    "the values file %s does not exist".formatted(stage.nameOf(file.path())),
                    "Add the file."));
        }
        return false;
    }

    /** Says whether it is at hand. */
    private boolean stageChart(StagedFiles stage) {
        if (chart instanceof InRepository in) {
            stage.hints().add(in.remote.label());
            return stage.pull(in.remote, place(), Omission.Kind.SOURCE, in.remote.label());
        }
        if (chart instanceof Inline inline) {
            try {
                stage.copy().put(place(), Base64.getMimeDecoder().decode(inline.archive));
            } catch (IllegalArgumentException e) {
                throw new RenderException("its chart is not in Base64");
            }
        } else {
            new ChartStager(stage).take(place(), place(), "");
        }
        return true;
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        if (!run.stage().canRun()) {
            return Optional.empty();
        }
        Map<String, byte[]> files = run.files();
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof ValuesInChart file) {
                byte[] yaml = files.get(PosixPaths.normalise(place() + "/" + file.path));
                if (yaml == null && !file.optional) {
                    throw new RenderException("its chart has no values file " + file.path);
                }
                files.put(scratchFile(i), yaml == null ? new byte[0] : yaml);
            }
        }
        if (values.contains(new NoDefaults())) {
            files.remove(place() + "/" + VALUES_FILE);
        }
        List<String> command = new ArrayList<>(run.stage().command());
        command.addAll(new ChartQuestions(files).answers(command, run.upgrade() && installer == Installer.HELM));
        command.addAll(List.of("--", release, "." + place()));
        byte[] output = run.program().apply(new Invocation(command, files));
        for (Map<String, Object> edits : postRenderers) {
            Map<String, Object> kustomization = new LinkedHashMap<>(edits);
            kustomization.put("resources", List.of("release.yaml"));
            output = run.program()
                    .apply(new Invocation(
                            List.of("kustomize", "build", "."),
                            Map.of("/release.yaml", output, "/kustomization.yaml", LenientYaml.bytes(kustomization))));
        }
        return Optional.of(run.parse(output, List.of()));
    }

    /** A chart's environments do not stand in for its defaults. */
    @Override
    public boolean supersedes(String part) {
        return !(chart instanceof InFolder local && part.equals(local.folder() + "/" + CHART_FILE));
    }

    @Override
    public Optional<String> origin() {
        return chart instanceof InFolder local ? Optional.of(local.folder()) : Optional.empty();
    }
}
