package dev.quorate.render.discover;

import dev.quorate.check.policy.InjectedValues;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderOptions;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.RenderTarget.Ownership;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds Helm's charts, each with its defaults and with each of its files of values. */
public final class ChartFinder implements SourceFinder {

    private static final Pattern NAMED_AS_VALUES =
            Pattern.compile("(?i)(values[-._][^/]+|[^/]+[-._]values|values/[^/]+)\\.ya?ml");
    private static final Pattern CHARTS_OWN =
            Pattern.compile("(?s)(templates|charts|crds|files)/.*|(Chart|values|requirements)\\.yaml");

    @Override
    public List<String> markerFiles() {
        return List.of(HelmSource.CHART_FILE);
    }

    @Override
    public List<RenderTarget> targetsAt(String file, RootContext context) {
        String folder = PosixPaths.parent(file);
        if (LenientYaml.root(context.tree().file(file)).get("type").is("library")) {
            return List.of();
        }
        List<InjectedValues> injections = context.injections().apply(folder);
        List<String> own = valuesFilesIn(folder, context.tree()).toList();
        List<String> environments = context.options().values().isEmpty()
                ? own.stream()
                        .filter(path ->
                                injections.stream().noneMatch(it -> it.files().contains(path)))
                        .toList()
                : List.of();
        List<RenderTarget> targets = new ArrayList<>();
        for (InjectedValues injected : injections.isEmpty() ? List.of(InjectedValues.NONE) : injections) {
            targets.add(target(
                    folder,
                    Optional.empty(),
                    injected,
                    injections.size() > 1,
                    environments.isEmpty() || injected.files().stream().anyMatch(own::contains)
                            ? Ownership.PRESUMED
                            : Ownership.DEFAULTS,
                    context));
        }
        // An entry that names one of the chart's own files is that environment, and says nothing of the others.
        List<InjectedValues> shared = injections.stream()
                .filter(it -> it.files().stream().noneMatch(own::contains))
                .toList();
        for (InjectedValues injected : shared.isEmpty() ? List.of(InjectedValues.NONE) : shared) {
            environments.forEach(values -> targets.add(
                    target(folder, Optional.of(values), injected, shared.size() > 1, Ownership.PRESUMED, context)));
        }
        return targets;
    }

    /** The chart with a file of values from elsewhere. */
    public static RenderTarget withValues(String folder, String values, Ownership ownership, RootContext context) {
        return target(
                folder,
                Optional.of(values),
                context.injections().apply(folder).stream().findFirst().orElse(InjectedValues.NONE),
                false,
                ownership,
                context);
    }

    private static Stream<String> valuesFilesIn(String folder, SourceTree tree) {
        Map<Boolean, List<String>> byName = tree.read(folder).keySet().stream()
                .map(path -> path.substring(folder.length() + 1))
                .filter(name -> ChartKeys.mayBeDeployed(name)
                        && !CHARTS_OWN.matcher(name).matches()
                        && tree.kind(PosixPaths.parent(folder + "/" + name) + "/" + HelmSource.CHART_FILE)
                                        .equals(SourceTree.Kind.FILE)
                                == !name.contains("/"))
                .collect(Collectors.partitioningBy(NAMED_AS_VALUES.asMatchPredicate()));
        List<String> others = new ArrayList<>(byName.getOrDefault(false, List.of()));
        if (!others.isEmpty()) {
            ChartKeys keys = ChartKeys.of(tree, folder);
            // A file that a template names is one that it reads.
            String templates = FileText.ofAll(tree.read(folder + "/templates"))
                    .filter(text -> text.contains(".Files."))
                    .collect(Collectors.joining());
            others.removeIf(name -> keys.shareOf(LenientYaml.root(tree.file(folder + "/" + name))) == 0
                    || templates.contains('"' + name.replaceFirst("/.*", "/")));
        }
        return Stream.concat(byName.getOrDefault(true, List.of()).stream(), others.stream())
                .sorted()
                .map(name -> folder + "/" + name);
    }

    /**
     * One environment.
     *
     * @param among whether the policy has several entries for the chart, which must be told apart
     */
    private static RenderTarget target(
            String folder,
            Optional<String> file,
            InjectedValues injected,
            boolean among,
            Ownership ownership,
            RootContext context) {
        RenderOptions options = context.options();
        List<HelmSource.Values> values = new ArrayList<>();
        file.ifPresent(path -> values.add(new HelmSource.ValuesFile(path, false)));
        injected.files().forEach(path -> values.add(new HelmSource.ValuesFile(path, false)));
        injected.inline().forEach(inline -> values.add(new HelmSource.ValuesText(YamlWriter.of(inline))));
        options.values()
                .forEach((path, now) -> values.add(
                        context.tree().kind(PosixPaths.parent(path)) == SourceTree.Kind.FOLDER
                                        && !path.matches("/(dev|proc)/.*")
                                ? new HelmSource.ValuesFile(path, true)
                                : new HelmSource.ValuesText(
                                        SourceText.decode(path, path, now).text())));
        HelmSource source = new HelmSource(
                new HelmSource.InFolder(folder),
                options.release().or(injected::release).orElse(HelmSource.DEFAULT_RELEASE),
                values,
                Stream.concat(injected.sets().stream(), options.sets().stream())
                        .map("--set="::concat)
                        .toList());
        String entry = among ? " as " + injected.label() : "";
        String title = "the chart " + context.nameOf(folder)
                + file.map(path -> " with " + PosixPaths.relative(path, folder).orElseGet(() -> context.nameOf(path)))
                        .orElse("")
                + entry;
        String start = file.orElse(folder + "/" + HelmSource.CHART_FILE);
        return context.target(start + entry, title, start, source, ownership);
    }
}
