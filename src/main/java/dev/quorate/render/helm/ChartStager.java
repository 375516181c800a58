package dev.quorate.render.helm;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.ChartIndex;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.render.stage.StagedValues;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.semver4j.Semver;

/** Stages a chart with its dependencies, as {@code helm dependency build} would. */
public record ChartStager(StagedFiles stage) {
    private static final int DEEPEST = 16;

    /** Charts of the first version of Helm's API have files of their own for both. */
    private static final List<String> DECLARING = List.of(HelmSource.CHART_FILE, "requirements.yaml");

    private static final List<String> LOCKS = List.of("Chart.lock", "requirements.lock");

    /**
     * Stages the chart in the folder.
     *
     * @param place of its copy, which for a dependency is inside its parent
     * @param prefix of its values among those of the rendering
     */
    public void take(String folder, String place, String prefix) {
        Field chart = LenientYaml.root(stage.tree().file(folder + "/" + HelmSource.CHART_FILE));
        boolean found = stage.tree().kind(folder + "/" + HelmSource.CHART_FILE) == SourceTree.Kind.FILE;
        if (!found || prefix.chars().filter(it -> it == '.').count() > DEEPEST) {
            stage.require(folder);
            throw new RenderException(stage.nameOf(folder) + (found ? " depends on itself" : " holds no chart"));
        }
        if (prefix.isEmpty()) {
            stage.hints().add(chart.name());
        }
        stage.take(folder, place);
        Map<String, byte[]> files = stage.tree().read(folder);
        files.keySet().stream()
                .filter(path -> path.substring(folder.length() + 1)
                        .matches("(?s)(templates|charts)/.*|(Chart|values|requirements)\\.yaml"))
                .forEach(stage::addPart);
        Optional.ofNullable(files.get(folder + "/" + HelmSource.VALUES_FILE))
                .ifPresent(yaml -> stage.values().addDefaults(prefix, yaml));
        for (String name : DECLARING) {
            Field declaring = LenientYaml.root(Optional.ofNullable(files.get(folder + "/" + name)));
            List<Field> declared = declaring.get("dependencies").items();
            List<Field> present = declared.stream()
                    .filter(it -> provide(it, folder, place, prefix))
                    .toList();
            if (present.size() < declared.size()) {
                Map<String, Object> reduced = LenientYaml.map(declaring);
                reduced.put(
                        "dependencies", present.stream().map(LenientYaml::map).toList());
                stage.copy().put(place + "/" + name, LenientYaml.bytes(reduced));
            }
        }
    }

    /** Says whether the dependency is at hand. */
    private boolean provide(Field declaration, String folder, String place, String prefix) {
        String name = declaration.name();
        RemoteChart chart = locked(declaration, folder);
        StagedValues.Dependency dependency = new StagedValues.Dependency(prefix, declaration, chart.version());
        stage.values().add(dependency);
        if (!name.matches("[A-Za-z0-9][-A-Za-z0-9._]*")) {
            return true;
        }
        String inside = place + "/charts/" + name;
        takeIgnored(declaration, chart, folder, place);
        if (chart.repository().isEmpty() || stage.copy().containsKey(inside + "/" + HelmSource.CHART_FILE)) {
            return true;
        }
        Pattern archives = Pattern.compile(Pattern.quote(inside) + "-(v?\\d.*)\\.tgz");
        boolean local = chart.repository().startsWith("file://");
        // An archive that an earlier build left may be of another version.
        stage.copy()
                .keySet()
                .removeIf(path ->
                        archives.matcher(path).results().anyMatch(it -> local || !satisfies(it.group(1), chart)));
        if (stage.copy().keySet().stream().anyMatch(archives.asMatchPredicate())) {
            return true;
        }
        if (local) {
            take(
                    PosixPaths.resolve(folder, chart.repository().substring("file://".length())),
                    inside,
                    dependency.key() + ".");
            return true;
        }
        String archive = "/charts/%s-%s.tgz".formatted(name, chart.version());
        Optional<byte[]> built = Optional.of(folder + archive)
                .filter(it -> chart.isPinned())
                .flatMap(stage.context().workingTree()::file);
        built.ifPresent(bytes -> stage.copy().put(place + archive, bytes));
        if (built.isPresent()
                || (dependency.hasSwitch() && !dependency.isOn(stage.values().written()))) {
            return built.isPresent();
        }
        if (takeFromRepository(chart, folder, inside, dependency.key() + ".")
                || stage.pull(chart, inside, Omission.Kind.DEPENDENCY, dependency.name())) {
            return true;
        }
        // Another version still shows what kind of chart it is. Helm passes over a name with an underscore.
        SourceTree working = stage.context().workingTree();
        builds(working, folder, name)
                .flatMap(path -> working.read(path).entrySet().stream())
                .forEach(file -> stage.addUnseen(
                        place + "/charts/_" + file.getKey().substring((folder + "/charts/").length()),
                        file.getValue()));
        return false;
    }

    /** The archives and folders of a dependency in a chart's own folder. */
    private static Stream<String> builds(SourceTree tree, String folder, String name) {
        return tree.children(folder + "/charts").stream()
                .filter(Pattern.compile(Pattern.quote(name) + "(-v?\\d.*\\.tgz)?")
                        .asMatchPredicate())
                .map(child -> folder + "/charts/" + child);
    }

    /** At the version that the lock file has for it. */
    private RemoteChart locked(Field declaration, String folder) {
        RemoteChart declared = new RemoteChart(
                declaration.get("repository").orEmpty(),
                declaration.name(),
                declaration.get("version").orEmpty());
        return declared.isPinned()
                ? declared
                : LOCKS.stream()
                        .map(name -> folder + "/" + name)
                        .filter(lock -> !stage.tree().ignores(lock) || isAsBuilt(declaration, folder))
                        .flatMap(lock ->
                                LenientYaml.root(stage.tree().file(lock))
                                        .get("dependencies")
                                        .named(declared.name())
                                        .stream())
                        .map(it -> it.get("version").orEmpty())
                        .filter(version -> satisfies(version, declared))
                        .findFirst()
                        .map(version -> new RemoteChart(declared.repository(), declared.name(), version))
                        .orElse(declared);
    }

    private static boolean satisfies(String version, RemoteChart wanted) {
        if (wanted.isPinned()) {
            return version.replaceFirst("^v", "").equals(wanted.version().replaceFirst("^v", ""));
        }
        Semver parsed = Semver.parse(version);
        return wanted.version().isEmpty()
                || (parsed != null && parsed.satisfies(wanted.version().replace(',', ' '), true));
    }

    /** A repository that publishes its charts often holds the very version that one of them depends on. That one is an environment all the same. */
    private boolean takeFromRepository(RemoteChart chart, String parent, String place, String prefix) {
        // A wrapper is often named and numbered like the chart that it wraps.
        Optional<String> found = stage.context().charts().all().stream()
                .filter(it -> it.chart().get("name").is(chart.name())
                        && satisfies(it.chart().get("version").orEmpty(), chart)
                        && it.chart().get("dependencies").named(chart.name()).isEmpty())
                .map(ChartIndex.Entry::folder)
                .filter(folder -> !folder.equals(parent))
                .findFirst();
        found.ifPresent(folder -> {
            Set<String> own = Set.copyOf(stage.parts());
            take(folder, place, prefix);
            stage.parts().retainAll(own);
        });
        return found.isPresent() || takeFromBaseline(chart, parent, place, prefix);
    }

    /** The change may be the one that gives that chart its next version. */
    private boolean takeFromBaseline(RemoteChart chart, String parent, String place, String prefix) {
        Optional<StagedFiles> earlier = stage.context()
                .baseline()
                .map(StagedFiles::new)
                .filter(it -> new ChartStager(it).takeFromRepository(chart, parent, place, prefix));
        earlier.ifPresent(stage::addCopyOf);
        return earlier.isPresent();
    }

    /** What was built in the working tree says nothing of a baseline that asked for something else. */
    private boolean isAsBuilt(Field declaration, String folder) {
        return DECLARING.stream()
                .flatMap(
                        name -> LenientYaml.root(stage.context().workingTree().file(folder + "/" + name))
                                .get("dependencies")
                                .items()
                                .stream())
                .anyMatch(it -> Stream.of("name", "repository", "version")
                        .allMatch(key ->
                                it.get(key).scalar().equals(declaration.get(key).scalar())));
    }

    /** Git usually ignores what {@code helm dependency build} leaves. Helm would also render one that is no longer declared. */
    private void takeIgnored(Field declaration, RemoteChart chart, String folder, String place) {
        SourceTree working = stage.context().workingTree();
        for (SourceTree tree : List.of(stage.tree(), working)) {
            List<String> found = builds(tree, folder, chart.name())
                    .filter(path -> !tree.ignores(path)
                            || working.kind(path) == SourceTree.Kind.NONE
                            || (isAsBuilt(declaration, folder) && holdsVersion(tree, path, chart)))
                    .filter(path -> tree.ignores(path) || tree.equals(stage.tree()))
                    .toList();
            found.stream()
                    .filter(tree::ignores)
                    .flatMap(path -> tree.read(path).entrySet().stream())
                    .forEach(file ->
                            stage.copy().put(place + file.getKey().substring(folder.length()), file.getValue()));
            if (!found.isEmpty()) {
                return;
            }
        }
    }

    /** An archive is held to its name later. */
    private static boolean holdsVersion(SourceTree tree, String path, RemoteChart chart) {
        return LenientYaml.root(tree.file(path + "/" + HelmSource.CHART_FILE))
                .get("version")
                .scalar()
                .filter(version -> !satisfies(version, chart))
                .isEmpty();
    }
}
