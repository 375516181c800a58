package dev.quorate.render.discover;

import dev.quorate.check.policy.InjectedValues;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.SourceTree;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a declared release of a chart what the policy says that the platform gives that chart. The declaration's own values win, so that the policy hides no edit to them.
 *
 * @param entries of the policy, for a chart's folder
 */
public record PlatformValues(Function<String, List<InjectedValues>> entries) {
    /** A comma that ends an assignment, and is in no list. */
    private static final Pattern COMMA = Pattern.compile("(?<!\\\\),(?![^{]*})");

    public RenderTarget givenTo(RenderTarget target, SourceTree tree) {
        if (!(target.source() instanceof HelmSource release && release.chart() instanceof HelmSource.InFolder chart)) {
            return target;
        }
        List<InjectedValues> all = entries.apply(chart.folder());
        // An entry that names a file of the chart's own is one environment, and says nothing of another.
        return all.stream()
                .filter(it -> it.release().equals(Optional.of(release.release())))
                .findFirst()
                .or(() -> all.stream()
                        .filter(it -> it.files().stream()
                                .noneMatch(path -> PosixPaths.isWithin(path, chart.folder())
                                        && !ChartKeys.isSample(
                                                path.substring(chart.folder().length() + 1))))
                        .findFirst())
                .map(entry -> target.from(
                        beneath(release, entry, tree, target.commit().isPresent())))
                .orElse(target);
    }

    /** The policy's files are read as they are now, also for a chart at a pinned commit. */
    private static HelmSource beneath(HelmSource release, InjectedValues entry, SourceTree tree, boolean pinned) {
        List<HelmSource.Values> values = new ArrayList<>();
        entry.files()
                .forEach(path -> values.add(tree.file(path)
                        .filter(it -> pinned)
                        .<HelmSource.Values>map(it -> new HelmSource.ValuesText(FileText.of(path, it)))
                        .orElse(new HelmSource.ValuesFile(path, false))));
        entry.inline().forEach(inline -> values.add(new HelmSource.ValuesText(YamlWriter.of(inline))));
        values.addAll(release.values());
        // Helm lets any assignment win over any file.
        Set<String> own = release.values().stream()
                .flatMap(it -> LenientYaml.flat(LenientYaml.root(yamlOf(it, tree))).keySet().stream())
                .collect(Collectors.toSet());
        Stream<String> sets = entry.sets().stream()
                .flatMap(COMMA::splitAsStream)
                .filter(set -> !own.contains(
                        set.replaceFirst("(?s)=.*", "").replace('[', '.').replaceAll("[]\\\\]", "")))
                .map("--set="::concat);
        return new HelmSource(
                release.chart(),
                release.release(),
                values,
                Stream.concat(sets, release.flags().stream()).toList(),
                release.omissions(),
                release.postRenderers(),
                release.installer());
    }

    private static Optional<byte[]> yamlOf(HelmSource.Values values, SourceTree tree) {
        if (values instanceof HelmSource.ValuesText text) {
            return Optional.of(text.yaml().getBytes(StandardCharsets.UTF_8));
        }
        return values instanceof HelmSource.ValuesFile file ? tree.file(file.path()) : Optional.empty();
    }
}
