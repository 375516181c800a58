package dev.quorate.check.reader.quorate;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The QuorumCluster that an operation or a backup names. */
final class NamedClusters {
    private NamedClusters() {}

    /** One for each copy that is equally near. Nothing in them is reported. */
    static List<Field> specsNamedBy(Manifest request, ObjectLookup lookup) {
        return request.read().get("spec", "cluster").text().filter(QuorumClusterValidator::isName).stream()
                .flatMap(
                        name -> lookup
                                .find(
                                        GroupKind.QUORUM_CLUSTER.named(
                                                request.id().namespace(), name),
                                        request)
                                .copies()
                                .stream())
                .map(cluster -> cluster.read().get("spec"))
                .toList();
    }

    /** Any of the copies may be meant, so an objection counts only if there is one to each. */
    static <C, T> Optional<T> against(List<C> copies, Function<C, Optional<T>> objection) {
        List<Optional<T>> objections = copies.stream().map(objection).toList();
        return !objections.isEmpty() && objections.stream().allMatch(Optional::isPresent)
                ? objections.get(0)
                : Optional.empty();
    }

    /** Nothing unless the operator runs it. */
    static Optional<EngineProfile> engineOf(Field spec, EngineProfiles engines) {
        return spec.get("engine")
                .scalar()
                .flatMap(engines::find)
                .filter(engine -> engine.managed().isPresent());
    }

    static Optional<Version> versionOf(Field spec) {
        return spec.get("version").scalar().flatMap(Version::parse);
    }
}
