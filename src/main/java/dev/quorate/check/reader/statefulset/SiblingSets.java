package dev.quorate.check.reader.statefulset;

import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.profile.Clustering;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The other StatefulSets of one cluster, where charts spread its servers over several and no list names them. */
record SiblingSets(List<Sibling> all) {
    record Sibling(Manifest set, int replicas, EngineContainer server) {}

    static SiblingSets of(Manifest set, EngineContainer server, ObjectLookup lookup) {
        Clustering.Siblings rule = server.engine().clustering().siblings();
        if (rule.labels().isEmpty()) {
            return new SiblingSets(List.of());
        }
        Map<String, String> labels = set.labels();
        labels.keySet().retainAll(rule.labels());
        List<List<String>> shared = valuesOf(server, rule);
        if (labels.isEmpty() || shared.contains(List.of())) {
            return new SiblingSets(List.of());
        }
        return new SiblingSets(lookup.labelled(GroupKind.STATEFUL_SET, labels, set).stream()
                .flatMap(other -> read(other, server.engine(), lookup).stream())
                .filter(other -> valuesOf(other.server, rule).equals(shared))
                .toList());
    }

    private static Optional<Sibling> read(Manifest set, EngineProfile engine, ObjectLookup lookup) {
        Field spec = set.read().get("spec");
        return new EngineContainerFinder(
                        spec.get("template", "spec"),
                        new ConfigMaps(lookup, set, set.id().namespace()))
                .inAnyMode(List.of(engine))
                .map(server ->
                        new Sibling(set, Membership.sizeIn(spec.get("replicas")).orElse(0), server));
    }

    private static List<List<String>> valuesOf(EngineContainer server, Clustering.Siblings rule) {
        return rule.settings().stream().map(server::first).toList();
    }

    /** The names of their pods that vote. */
    List<String> voters() {
        return all.stream()
                .filter(it -> it.server
                        .asSetUp(it.set.read().get("spec", "template", "spec"))
                        .isPresent())
                .flatMap(it -> IntStream.range(0, it.replicas)
                        .mapToObj(ordinal -> it.set.id().name() + "-" + ordinal))
                .toList();
    }
}
