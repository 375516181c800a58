package dev.quorate.check.reader.quorate;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.change.OperationFeasibility;
import dev.quorate.model.change.OperationFeasibility.Objection;
import dev.quorate.model.change.OperationFeasibility.Target;
import dev.quorate.model.change.OperationType;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A QuorumOperation changes no spec, and the operator waits until it is safe. So it need only be well formed, and possible. */
public record QuorumOperationReader(EngineProfiles engines) implements Reader {
    private static final Set<String> TYPES =
            Stream.of(OperationType.values()).map(OperationType::spelling).collect(Collectors.toSet());

    /** It declares no {@link #consults}: it looks up only its cluster, and the webhook would list operations. */
    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Field spec = reading.root().get("spec");
        QuorumClusterValidator.onlyKeys(spec, QuorumClusterValidator.OPERATION_KEYS);
        QuorumClusterValidator.required(spec.get("cluster")).text();
        QuorumClusterValidator.required(spec.get("type")).oneOf(TYPES);
        QuorumClusterValidator.atLeast(spec.get("deadlineSeconds"), 1);
        spec.get("cancel").isTrue();
        spec.get("acceptDataLoss").isTrue();
        if (spec.get("member").text().isEmpty() && spec.get("type").is(OperationType.REPLACE_MEMBER.spelling())) {
            spec.get("member").malformed("ReplaceMember needs a member to replace.", "Set spec.member to its name.");
        }
        if (!reading.root().get("status", "finishedAt").present()
                && !spec.get("cancel").isTrue()) {
            spec.get("cluster").text().ifPresent(cluster -> checkPossible(reading, cluster, lookup));
        }
    }

    private void checkPossible(Reading.Builder reading, String cluster, ObjectLookup lookup) {
        Field spec = reading.root().get("spec");
        OperationType type =
                OperationType.named(spec.get("type").text().orElse(null)).orElse(OperationType.RESTART);
        OperationFeasibility request = new OperationFeasibility(
                cluster, type, spec.get("member").text().orElse(""));
        Manifest operation = spec.manifest();
        List<Manifest> found = request.dependsOnCluster() && QuorumClusterValidator.isName(cluster)
                ? lookup.find(QuorumClusterReader.KIND.named(operation.id().namespace(), cluster), operation)
                        .copies()
                : List.of();
        // Of copies that are equally near, it may be meant for any.
        List<Optional<Objection>> objections = found.stream()
                .map(it -> target(it.read().get("spec")).flatMap(request::objection))
                .toList();
        Optional<Objection> objection =
                !objections.isEmpty() && objections.stream().allMatch(Optional::isPresent)
                        ? objections.get(0)
                        : request.objection();
        objection.ifPresent(it -> reading.impossible(
                spec.get(it.cause() == OperationFeasibility.Cause.NO_SUCH_MEMBER ? "member" : "type"),
                it.message() + ".",
                it.remedy() + "."));
    }

    private Optional<Target> target(Field spec) {
        return engines.all().stream()
                .filter(engine -> spec.get("engine").is(engine.id()))
                .findFirst()
                .flatMap(engine -> engine.managed()
                        .map(managed -> new Target(
                                engine,
                                spec.get("version").scalar().flatMap(Version::parse),
                                QuorumClusterValidator.replicas(spec.get("replicas"))
                                        .orElse(QuorumClusterSchema.DEFAULT_REPLICAS),
                                spec.get("offlineMembers").texts()::contains)));
    }
}
