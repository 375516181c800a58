package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.pod.Member;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads an object that declares some members of another's ensemble. Where that other is in view, its reading holds these members too. Where it
 * is not, the parts alone stand for the ensemble.
 *
 * @param whole the reader of that other's kind
 */
public record PartReader(CustomResourceReader whole) implements Reader {
    @Override
    public boolean mayOwn(Manifest object, String name) {
        return false;
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Manifest part = reading.manifest();
        ObjectId id =
                whole.apis().wholeOf(part).orElse(whole.kind().named(part.id().namespace(), ""));
        // In a cluster, nothing runs for a part that belongs to nothing.
        if (lookup.find(id, part).first().isPresent() || (part.isStored() && lookup.clusterMayServe(whole.kind()))) {
            return;
        }
        Field absent = part.withRoot(Nodes.nodeOf(Map.of())).read();
        Scope scope = Scope.of(absent, id.name().isEmpty() ? part.id().name() : id.name())
                .with("part", absent.get("spec"), "");
        Function<String, List<Field>> parts = kind -> Stream.concat(
                        Stream.of(reading.root())
                                .filter(it -> kind.equals(part.id().kind())),
                        whole.partsOf(id.name(), kind, reading, lookup).stream())
                .sorted(Comparator.comparing(it -> it.manifest().id().name()))
                .toList();
        for (Field layout : whole.apis().fileOf(whole.kind()).orElseThrow().ensembles()) {
            DescribedResource resource = new DescribedResource(scope, layout, whole.engines(), lookup, parts);
            if (resource.roleIn(part)
                    .filter(role -> role != Member.Role.LEARNER
                            || whole.engines().annotatedOn(reading.root()).isPresent())
                    .isPresent()) {
                resource.remark();
                reading.add(resource.ensemble(resource.membership())
                        .declaredAt(reading.root().get("spec")));
                return;
            }
        }
        reading.addOtherPart("", reading.root().get("kind"));
    }
}
