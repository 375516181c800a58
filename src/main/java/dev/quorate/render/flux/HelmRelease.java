package dev.quorate.render.flux;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.Digests;
import dev.quorate.render.discover.DeployerContext.Checkout;
import dev.quorate.render.discover.StoredValues;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One of Flux's HelmReleases. */
record HelmRelease(FluxReferences references) {
    RenderTarget target() {
        Field spec = references.spec();
        Field direct = spec.get("chartRef");
        Field chart = direct.get("kind").is("HelmChart")
                ? references.specOf(direct).orElse(spec.get("chart", "spec"))
                : spec.get("chart", "spec");
        Field reference = chart.get("sourceRef").or(direct);
        String name = chart.get("chart").scalar().orElse(reference.name());
        Optional<String> commit = Optional.empty();
        RenderSource source;
        if (reference.get("kind").is("GitRepository")) {
            Checkout checkout = references.checkout(reference, name);
            commit = checkout.commit();
            source = checkout.unsupported(spec.get("values"), name)
                    .map(RenderSource.class::cast)
                    .orElseGet(() -> release(
                            new HelmSource.InFolder(checkout.resolve(name)),
                            chart,
                            (path, optional) -> new HelmSource.ValuesFile(checkout.resolve(path), optional)));
        } else {
            // Without its repository it cannot be pulled, and its values still say what it may hold.
            RemoteChart remote = references
                    .specOf(reference)
                    .map(repository -> remote(repository, reference, chart))
                    .orElse(new RemoteChart("", name, chart.get("version").orEmpty()));
            source = release(new HelmSource.InRepository(remote), chart, HelmSource.ValuesInChart::new);
        }
        return references.target(
                source,
                spec.get("targetNamespace")
                        .text()
                        .or(() -> Optional.of(references.object().id().namespace())),
                commit,
                true);
    }

    private static RemoteChart remote(Field repository, Field reference, Field chart) {
        String address = repository.get("url").orEmpty();
        Field ref = repository.get("ref");
        return reference.get("kind").is("OCIRepository")
                ? RemoteChart.inRegistry(
                        address,
                        ref.get("digest")
                                .or(ref.get("semver"))
                                .or(ref.get("tag"))
                                .orEmpty())
                : new RemoteChart(
                        address,
                        chart.get("chart").orEmpty(),
                        chart.get("version").orEmpty());
    }

    private RenderSource release(
            HelmSource.Chart chart, Field template, BiFunction<String, Boolean, HelmSource.Values> file) {
        Field spec = references.spec();
        List<HelmSource.Values> values = new ArrayList<>();
        Stream.concat(template.get("valuesFile").text().stream(), template.get("valuesFiles").texts().stream())
                .forEach(path -> values.add(file.apply(
                        path, template.get("ignoreMissingValuesFiles").is("true"))));
        if (!values.isEmpty()) {
            values.add(new HelmSource.NoDefaults());
        }
        List<String> flags = new ArrayList<>();
        List<Omission> omissions = new ArrayList<>();
        for (Field source : spec.get("valuesFrom").items()) {
            String key = source.get("valuesKey").scalar().orElse(HelmSource.VALUES_FILE);
            Optional<StoredValues> stored = references.find(source).map(StoredValues::of);
            Optional<String> found = stored.map(it -> it.plain().get(key));
            Optional<String> path = source.get("targetPath").text();
            if (found.isEmpty()) {
                omissions.add(missing(source, key, stored));
            } else if (path.isEmpty()) {
                values.add(StoredValues.asValues(found.get(), source.get("kind").orEmpty() + " " + source.name()));
            } else if (found.get().matches("\\d{1,9}|true|false|\\{.*}")
                    && !source.get("literal").is("true")) {
                flags.add("--set=" + path.get() + "=" + found.get());
            } else {
                values.add(
                        new HelmSource.ValueText(path.get(), found.get().replaceFirst("(?s)^(['\"])(.*)\\1$", "$2")));
            }
        }
        spec.get("values").plain().ifPresent(inline -> values.add(new HelmSource.ValuesText(YamlWriter.of(inline))));
        if (spec.get("upgrade", "disableSchemaValidation").is("true")) {
            flags.add("--skip-schema-validation");
        }
        String name = spec.get("releaseName")
                .text()
                .orElse(spec.get("targetNamespace").text().map(it -> it + "-").orElse("")
                        + references.object().id().name());
        return new HelmSource(
                chart,
                shortened(name),
                values,
                flags,
                omissions,
                spec.get("postRenderers").mapItems(HelmRelease::postRenderer),
                HelmSource.Installer.HELM);
    }

    /** As Flux fits a name to Helm's limit. */
    private static String shortened(String name) {
        return name.length() <= 53 ? name : "%.40s-%.12s".formatted(name, Digests.sha256(name.getBytes(UTF_8)));
    }

    /** A Secret seldom holds more than passwords, so the chart is tried without it. A ConfigMap may hold the size. */
    private static Omission missing(Field source, String key, Optional<StoredValues> stored) {
        Omission omission = StoredValues.omission(source.get("kind").orEmpty() + " " + source.name(), key, stored);
        boolean needed =
                source.get("kind").is("ConfigMap") && !source.get("optional").is("true");
        return needed
                ? new Omission(
                        Omission.Kind.SETTINGS,
                        omission.name(),
                        omission.clause(),
                        "Lint that ConfigMap together with the release.")
                : omission;
    }

    private static Map<String, Object> postRenderer(Field renderer) {
        Field kustomize = renderer.get("kustomize");
        return Map.of(
                "patches",
                FluxPatches.in(kustomize),
                "images",
                kustomize.get("images").mapItems(LenientYaml::map));
    }
}
