package dev.quorate.check.reader.quorate;

import dev.quorate.manifest.Field;
import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.change.OperationFeasibility;
import dev.quorate.model.change.OperationFeasibility.Objection;
import dev.quorate.model.change.OperationFeasibility.Target;
import dev.quorate.model.change.OperationType;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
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
        List<Field> found =
                request.dependsOnCluster() ? NamedClusters.specsNamedBy(spec.manifest(), lookup) : List.of();
        Optional<Objection> objection = NamedClusters.against(
                        found, it -> target(it).flatMap(request::objection))
                .or(request::objection);
        Field consent = spec.get("acceptDataLoss");
        if (type == OperationType.RECOVER && (!consent.present() || consent.is("false"))) {
            reading.impossible(
                    consent,
                    "Recover gives up every write that the survivor lacks, so without consent it fails with NoConsent.",
                    "See what would be lost with quorate recover, and then set acceptDataLoss to true.");
        }
        objection.ifPresent(it -> reading.impossible(
                spec.get(it.cause() == OperationFeasibility.Cause.NO_SUCH_MEMBER ? "member" : "type"),
                it.message() + ".",
                it.remedy() + "."));
    }

    private Optional<Target> target(Field spec) {
        return NamedClusters.engineOf(spec, engines)
                .map(engine -> new Target(
                        engine,
                        NamedClusters.versionOf(spec),
                        QuorumClusterValidator.replicas(spec.get("replicas"))
                                .orElse(QuorumClusterSchema.DEFAULT_REPLICAS),
                        spec.get("offlineMembers").texts()::contains));
    }
}
