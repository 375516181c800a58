package dev.quorate.check.reader.statefulset;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Tells the StatefulSets that an operator makes from those that only say so. */
final class StatefulSetOwners {
    private StatefulSetOwners() {}

    /** The references to an operator's resource. */
    static List<Field> operatorOwnersOf(Manifest set, Set<String> groups) {
        return set.read().get("metadata", "ownerReferences").items().stream()
                .filter(owner -> groups.contains(kindOf(owner).group()))
                .toList();
    }

    static GroupKind kindOf(Field owner) {
        return new GroupKind(
                owner.get("apiVersion").orEmpty().split("/", 2)[0],
                owner.get("kind").orEmpty());
    }

    /** Whether that resource exists, and the StatefulSet is named after it or after one of its members. */
    static boolean isReal(Field owner, Manifest set, ObjectLookup lookup, Function<Manifest, Reading> reader) {
        String name = owner.name();
        return lookup.find(kindOf(owner).named(set.id().namespace(), name), set).copies().stream()
                .filter(found -> found.read()
                        .get("metadata", "uid")
                        .scalar()
                        .filter(owner.get("uid")::is)
                        .isPresent())
                .flatMap(found -> reader.apply(found).ensembles().stream())
                .anyMatch(ensemble -> set.id().name().equals(name)
                        || ensemble.members().stream()
                                .anyMatch(
                                        it -> isOfSameFamily(it.name(), set.id().name() + "-0")));
    }

    /** A member that is being removed differs from those that stay only in its numbers. */
    private static boolean isOfSameFamily(String member, String pod) {
        return member.replaceAll("-\\d+", "-").equals(pod.replaceAll("-\\d+", "-"));
    }
}
