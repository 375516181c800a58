package dev.quorate.render.k3s;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.discover.StoredValues;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds HelmCharts, each with the HelmChartConfig of its name. */
public final class HelmChartFinder implements SourceFinder {
    private static final String GROUP = "helm.cattle.io";

    @Override
    public boolean deploys(Manifest object) {
        return object.id().group().equals(GROUP) && object.id().kind().equals("HelmChart");
    }

    @Override
    public boolean consults(Manifest object) {
        return object.id().group().equals(GROUP) && object.id().kind().equals("HelmChartConfig");
    }

    @Override
    public boolean mayDeploy(String text) {
        return text.contains(GROUP);
    }

    @Override
    public List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        Field spec = object.read().get("spec");
        List<Manifest> consulted = new ArrayList<>(
                context.find("HelmChartConfig", object.id().name(), object.id().namespace(), object).stream()
                        .limit(1)
                        .toList());
        List<HelmSource.Values> values = new ArrayList<>();
        List<Omission> omissions = new ArrayList<>();
        for (Field layer : Stream.concat(Stream.of(object), consulted.stream())
                .map(it -> it.read().get("spec"))
                .toList()) {
            Stream.concat(
                            layer.get("valuesContent").scalar().stream(),
                            layer.get("values").plain().map(YamlWriter::of).stream())
                    .forEach(yaml -> values.add(new HelmSource.ValuesText(yaml)));
            for (Field reference : layer.get("valuesSecrets").items()) {
                Optional<Manifest> secret =
                        context.find("Secret", reference.name(), object.id().namespace(), object).stream()
                                .findFirst();
                secret.ifPresent(consulted::add);
                Optional<StoredValues> stored = secret.map(StoredValues::of);
                reference
                        .get("keys")
                        .texts()
                        .forEach(key -> stored.map(it -> it.plain().get(key))
                                .ifPresentOrElse(
                                        yaml -> values.add(StoredValues.asValues(yaml, "Secret " + reference.name())),
                                        () -> omissions.add(
                                                StoredValues.omission("Secret " + reference.name(), key, stored))));
            }
        }
        List<String> flags = new TreeMap<>(spec.get("set").scalars())
                .entrySet().stream()
                        .map(it -> (it.getValue().matches("(?i)true|false|null")
                                                || LenientYaml.map(spec.get("set"))
                                                                .get(it.getKey())
                                                        instanceof Number
                                        ? "--set="
                                        : "--set-string=")
                                + it.getKey() + "=" + HelmSource.escaped(it.getValue()))
                        .toList();
        HelmSource source = new HelmSource(
                chartOf(spec), object.id().name(), values, flags, omissions, List.of(), HelmSource.Installer.HELM);
        return List.of(context.target(
                object,
                "",
                source,
                spec.get("targetNamespace")
                        .text()
                        .or(() -> Optional.of(object.id().namespace())),
                Optional.empty(),
                true,
                "",
                consulted));
    }

    private static HelmSource.Chart chartOf(Field spec) {
        String chart = spec.get("chart").orEmpty();
        String version = spec.get("version").orEmpty();
        return spec.get("chartContent")
                .text()
                .<HelmSource.Chart>map(HelmSource.Inline::new)
                .orElseGet(() -> new HelmSource.InRepository(
                        chart.startsWith("oci://")
                                ? RemoteChart.inRegistry(chart, version)
                                : chart.contains("://")
                                        ? new RemoteChart(chart, "", version)
                                        : new RemoteChart(
                                                spec.get("repo").orEmpty(), PosixPaths.name(chart), version)));
    }
}
