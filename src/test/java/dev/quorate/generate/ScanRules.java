package dev.quorate.generate;

import static java.util.stream.Collectors.joining;

import dev.quorate.check.reader.Readers;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.scan.ClusterScan;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the chart must let the scanner read. */
final class ScanRules {
    private ScanRules() {}

    static String text() {
        Set<GroupKind> kinds = new HashSet<>(ClusterScan.readKinds(new Readers(EngineProfiles.builtIn(), false)));
        kinds.addAll(RelatedKind.NAMED_BY_PODS);
        kinds.add(ClusterView.NODE);
        return """
# Written by ci/generate, for the templates to read. Do not edit.
# What the scanner may get and list.
namespaced:
%sclusterScoped:
%s""".formatted(rules(kinds, false), rules(kinds, true));
    }

    private static String rules(Set<GroupKind> kinds, boolean clusterScoped) {
        Map<String, Set<String>> byGroup = new TreeMap<>();
        kinds.stream()
                .filter(kind -> Manifest.isClusterScoped(kind.group(), kind.kind()) == clusterScoped)
                .forEach(kind -> byGroup.computeIfAbsent(kind.group(), key -> new TreeSet<>())
                        .add(kind.resource()));
        return byGroup.entrySet().stream()
                .map(it -> "  - {apiGroups: [\"%s\"], resources: [%s], verbs: [get, list]}\n"
                        .formatted(it.getKey(), String.join(", ", it.getValue())))
                .collect(joining());
    }
}
