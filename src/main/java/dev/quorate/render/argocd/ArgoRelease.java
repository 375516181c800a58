package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.PathPattern;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.UnsupportedSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The {@code helm} options of a source.
 *
 * @param checkout that holds the chart, unless that is remote
 */
record ArgoRelease(ArgoApplication owner, Field source, Optional<Checkout> checkout) {
    /** A file that an option names, in a checkout or else inside the remote chart. */
    private record Location(Optional<Checkout> checkout, String path) {}

    RenderSource of(HelmSource.Chart chart) {
        Field helm = source.get("helm");
        BuildEnvironment environment = BuildEnvironment.of(owner.application(), source);
        boolean optional = helm.get("ignoreMissingValueFiles").is("true");
        List<HelmSource.Values> values = new ArrayList<>();
        List<Location> files = new ArrayList<>();
        List<String> names = Stream.concat(
                        helm.get("valueFiles").texts().stream(),
                        helm.get("fileParameters").items().stream()
                                .map(it -> it.get("path").orEmpty()))
                .toList();
        for (String name : names) {
            Optional<Location> found = locate(name, environment);
            if (found.isEmpty()) {
                String label = source.get("chart").or(source.get("path")).orEmpty();
                UnsupportedSource missing = UnsupportedSource.of(
                        PosixPaths.name(label),
                        source,
                        "its values file " + name + " is not in this repository",
                        "Keep that file in this repository.");
                return chart instanceof HelmSource.InFolder local ? missing.madeFrom(local.folder()) : missing;
            }
            files.add(found.get());
        }
        List<Location> named = files.subList(0, helm.get("valueFiles").texts().size());
        // A file that is named by itself keeps its own place in the order.
        named.stream()
                .flatMap(it -> PathPattern.hasWildcard(it.path)
                        ? matches(it, optional).filter(match -> match.equals(it) || !named.contains(match))
                        : Stream.of(it))
                .distinct()
                .forEach(it -> values.add(valuesAt(it, optional)));
        helm.get("valuesObject")
                .plain()
                .map(YamlWriter::of)
                .or(() -> helm.get("values").scalar())
                .ifPresent(yaml -> values.add(new HelmSource.ValuesText(yaml)));
        for (Field parameter : helm.get("fileParameters").items()) {
            Location file = locate(parameter.get("path").orEmpty(), environment).orElseThrow();
            values.add(
                    isBesideChart(file)
                            ? new HelmSource.ValueFile(parameter.name(), file.path)
                            : new HelmSource.ValueText(parameter.name(), textOf(file, false)));
        }
        return new HelmSource(
                chart,
                helm.get("releaseName").text().orElse(owner.application().id().name()),
                values,
                flags(helm, environment),
                List.of(),
                List.of(),
                HelmSource.Installer.TEMPLATE);
    }

    private static List<String> flags(Field helm, BuildEnvironment environment) {
        List<String> flags = new ArrayList<>();
        helm.get("parameters")
                .items()
                .forEach(it -> flags.add((it.get("forceString").is("true") ? "--set-string=" : "--set=") + it.name()
                        + "="
                        + HelmSource.escaped(environment.expand(it.get("value").orEmpty()))));
        helm.get("namespace").text().ifPresent(namespace -> flags.add("--namespace=" + namespace));
        // Argo CD keeps only the numbers, so a vendor's suffix does not make it a pre-release.
        helm.get("kubeVersion")
                .scalar()
                .ifPresent(version -> flags.add("--kube-version=" + version.replaceFirst("(?s)(?<=\\d)[-+].*", "")));
        helm.get("apiVersions").texts().forEach(version -> flags.add("--api-versions=" + version));
        if (!helm.get("skipCrds").is("true")) {
            flags.add("--include-crds");
        }
        if (helm.get("skipSchemaValidation").is("true")) {
            flags.add("--skip-schema-validation");
        }
        return flags;
    }

    /** Nothing if it is at an address, or in another repository. */
    private Optional<Location> locate(String name, BuildEnvironment environment) {
        String first = name.replaceFirst("(?s)/.*", "");
        Optional<Field> referenced = ArgoApplication.sourcesOf(
                        owner.application().read().get("spec"))
                .stream()
                .filter(it -> it.get("ref").present()
                        && first.equals("$" + it.get("ref").orEmpty()))
                .findFirst();
        if (referenced.isPresent()) {
            String path = environment.expand(name.substring(first.length()));
            return Optional.of(owner.checkout(referenced.get(), PathPattern.fixedFolder(path)))
                    .filter(it -> it.missing().isEmpty())
                    .map(it -> new Location(Optional.of(it), it.resolve(path)));
        }
        String path = environment.expand(name);
        return path.contains("://")
                ? Optional.empty()
                : Optional.of(new Location(
                        checkout,
                        checkout.map(it -> it.resolve(
                                        path.startsWith("/")
                                                ? path
                                                : source.get("path").orEmpty() + "/" + path))
                                .orElse(path)));
    }

    /** A folder's files come first, and then each of its folders with all that is below it. */
    private static Stream<Location> matches(Location pattern, boolean optional) {
        String folder = PathPattern.fixedFolder(pattern.path);
        Predicate<String> wanted = PathPattern.DOUBLE_STAR.compile(pattern.path.substring(folder.length()));
        List<String> paths = pattern.checkout.stream()
                .flatMap(it -> it.tree().list(folder).stream())
                .filter(path -> wanted.test(path.substring(folder.length())))
                .sorted(Comparator.comparing(
                                (String path) -> PosixPaths.parent(path).replace('/', '\0'))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        // With no match, the pattern itself is the file that is missing.
        return paths.isEmpty() && !optional
                ? Stream.of(pattern)
                : paths.stream().map(path -> new Location(pattern.checkout, path));
    }

    private HelmSource.Values valuesAt(Location file, boolean optional) {
        if (file.checkout.isEmpty()) {
            return new HelmSource.ValuesInChart(file.path, optional);
        }
        return isBesideChart(file)
                ? new HelmSource.ValuesFile(file.path, optional)
                : new HelmSource.ValuesText(textOf(file, optional));
    }

    /** Whether it is read at the same commit as the chart. */
    private boolean isBesideChart(Location file) {
        return file.checkout
                .filter(it -> it.commit().equals(checkout.flatMap(Checkout::commit)))
                .isPresent();
    }

    private static String textOf(Location file, boolean optional) {
        return file.checkout
                .flatMap(it -> it.tree().file(file.path))
                .map(bytes -> FileText.of(file.path, bytes))
                .or(() -> Optional.of("").filter(it -> optional))
                .orElseThrow(
                        () -> new RenderException("its file %s was not found".formatted(PosixPaths.name(file.path))));
    }
}
