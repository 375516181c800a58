package dev.quorate.render.kustomize;

import dev.quorate.manifest.Field;
import dev.quorate.render.helm.ChartStager;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.SourceTree;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Stages the charts of one kustomization's {@code helmCharts}, so that Kustomize finds each at hand and pulls none itself. */
record InflatedCharts(StagedFiles stage, String folder) {
    /** Writes the entries that can be rendered into the kustomization's copy. */
    void stage(Field kustomization, Field charts, Map<String, Object> copy) {
        String home = inAnyCase(inAnyCase(kustomization, "helmGlobals"), "chartHome")
                .scalar()
                .orElse("charts");
        copy.keySet().removeIf("helmGlobals"::equalsIgnoreCase);
        copy.put("helmGlobals", Map.of("chartHome", home));
        copy.put(
                charts.key(),
                charts.items().stream()
                        .flatMap(it -> takeChart(it, NamedFiles.locate(folder, home)).stream())
                        .toList());
    }

    private static Field inAnyCase(Field mapping, String key) {
        return mapping.entries().stream()
                .filter(it -> it.key().equalsIgnoreCase(key))
                .findFirst()
                .orElse(mapping.get(key));
    }

    private Optional<Map<String, Object>> takeChart(Field entry, String home) {
        String name = entry.name();
        if (entry.entries().stream()
                        .filter(it -> it.key().equalsIgnoreCase("name"))
                        .count()
                > 1) {
            throw new RenderException("an entry of helmCharts has two names");
        }
        if (entry.entries().stream()
                .anyMatch(
                        it -> it.scalar().filter(value -> value.startsWith("-")).isPresent())) {
            throw new RenderException(
                    "a value under helmCharts starts with a hyphen, and Helm would take it for a flag");
        }
        stage.needHelm();
        Map<String, Object> staged = LenientYaml.map(entry);
        Stream.concat(entry.get("valuesFile").scalar().stream(), entry.get("additionalValuesFiles").texts().stream())
                .filter(it -> !NamedFiles.REMOTE.matcher(it).matches())
                .flatMap(it -> stage.tree().file(NamedFiles.locate(folder, it)).stream())
                .forEach(yaml -> stage.values().override(name + ".", yaml));
        stage.values().override(name + ".", LenientYaml.bytes(LenientYaml.map(entry.get("valuesInline"))));
        stage.hints().add(name);
        RemoteChart remote = new RemoteChart(
                entry.get("repo").orEmpty(), name, entry.get("version").orEmpty());
        String plain = NamedFiles.locate(home, name);
        String versioned = NamedFiles.locate(home, name + "-" + remote.version() + "/" + name);
        Field vendored = LenientYaml.root(stage.tree().file(plain + "/" + HelmSource.CHART_FILE))
                .get("version");
        boolean atHand = remote.repository().isEmpty()
                || (vendored.present() && (remote.version().isEmpty() || vendored.is(remote.version())));
        if (atHand || stage.tree().kind(versioned) == SourceTree.Kind.FOLDER) {
            new ChartStager(stage).take(atHand ? plain : versioned, plain, name + ".");
        } else if (stage.pullsAnotherTo(plain, remote)) {
            // Kustomize looks for a second version of one chart in a folder of its own.
            return Optional.of(staged).filter(it -> stage.pull(remote, versioned, Omission.Kind.SOURCE, name));
        } else if (!stage.pull(remote, plain, Omission.Kind.SOURCE, name)) {
            return Optional.empty();
        }
        staged.keySet().removeIf(key -> key.equalsIgnoreCase("repo") || key.equalsIgnoreCase("version"));
        return Optional.of(staged);
    }
}
