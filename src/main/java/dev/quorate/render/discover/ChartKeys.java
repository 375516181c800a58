package dev.quorate.render.discover;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.FileText;
import dev.quorate.source.SourceTree;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The top-level keys that a chart's values may have. A file of values is known by them, whatever it is called. */
public record ChartKeys(Set<String> names) {
    /** What stands in these is for trying a chart out. */
    private static final Pattern SAMPLES =
            Pattern.compile("(?is)(.*/)?(\\.[^/]*|ci|tests|testdata|e2e|examples?|samples?|docs|hack)/.*");

    private static final Pattern READ = Pattern.compile("\\.Values\\.(\\w+)");

    public static ChartKeys of(SourceTree tree, String folder) {
        Set<String> names =
                new HashSet<>(LenientYaml.map(LenientYaml.root(tree.file(folder + "/" + HelmSource.VALUES_FILE)))
                        .keySet());
        LenientYaml.root(tree.file(folder + "/" + HelmSource.CHART_FILE))
                .get("dependencies")
                .items()
                .forEach(it -> names.add(it.get("alias").or(it.get("name")).orEmpty()));
        FileText.ofAll(tree.read(folder + "/templates"))
                .forEach(text -> READ.matcher(text).results().forEach(it -> names.add(it.group(1))));
        return new ChartKeys(names);
    }

    /** Whether a file at this relative path could be the values of something that runs. */
    public static boolean mayBeDeployed(String path) {
        return path.matches("(?is).*\\.ya?ml") && !PosixPaths.name(path).startsWith(".") && !isSample(path);
    }

    /** Whether this relative path leads through a folder of tests or examples. */
    public static boolean isSample(String path) {
        return SAMPLES.matcher(path).matches();
    }

    /** The part of the file's keys that are the chart's; none unless that is most of them. */
    public double shareOf(Field values) {
        List<String> keys = values.entries().stream()
                .map(Field::key)
                .filter(key -> !key.equals("global"))
                .toList();
        long known = keys.stream().filter(names::contains).count();
        return values.get("apiVersion").present() || 2 * known <= keys.size() ? 0 : (double) known / keys.size();
    }
}
