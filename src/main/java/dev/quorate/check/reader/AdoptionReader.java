package dev.quorate.check.reader;

import dev.quorate.check.reader.statefulset.BitnamiRemovalJob;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.AdoptionLink;
import dev.quorate.model.ensemble.AdoptionLink.Phase;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Lazy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads a StatefulSet or a QuorumCluster with its own reader, and links it to the other half of an adoption. */
public record AdoptionReader(Reader own, Readers readers) implements Reader {
    /** The one that this object adopts, if it is a QuorumCluster. Once that has begun, the spec no longer counts. */
    public static Optional<String> statefulSetOf(Manifest cluster) {
        if (!GroupKind.QUORUM_CLUSTER.isKindOf(cluster)) {
            return Optional.empty();
        }
        return (phaseOf(cluster).hasBegun() ? statusOf(cluster).get("statefulSet") : requestOf(cluster)).scalar();
    }

    /** Whether a cluster has begun to adopt this StatefulSet, or has finished. */
    public static boolean hasBegun(Manifest set, ObjectLookup lookup) {
        return lookup.adopters(set.id().name(), set).stream()
                .anyMatch(it -> phaseOf(it).hasBegun() && !isOfNamesake(it, set));
    }

    @Override
    public Set<GroupKind> consults() {
        return own.consults();
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        own.read(reading, lookup);
        reading.replaceEnsembles(ensemble -> {
            Supplier<Optional<AdoptionLink>> link = () ->
                    ensemble.isStatefulSet() ? ofStatefulSet(ensemble, lookup) : ofCluster(reading.manifest(), lookup);
            // Few StatefulSets are adopted, so one that does not say so is looked into only if a rule asks.
            if (ensemble.isStatefulSet() && !ensemble.consent().present()) {
                return ensemble.withAdoption(link);
            }
            Optional<AdoptionLink> found = link.get();
            return ensemble.withAdoption(() -> found);
        });
    }

    private Optional<AdoptionLink> ofCluster(Manifest cluster, ObjectLookup lookup) {
        return statefulSetOf(cluster).map(name -> {
            Optional<Manifest> set = lookup.find(
                            GroupKind.STATEFUL_SET.named(cluster.id().namespace(), name), cluster)
                    .first();
            Optional<Ensemble> adopted = set.flatMap(it -> ensembleOf(it, lookup));
            List<String> rivals = lookup.adopters(name, set.orElse(cluster)).stream()
                    .filter(other -> RelatedKind.isSurelyBeside(other, cluster)
                            && set.filter(it -> isOfNamesake(other, it)).isEmpty())
                    .map(other -> other.id().name())
                    .filter(other -> !other.equals(cluster.id().name()))
                    .distinct()
                    .toList();
            return link(name, cluster, () -> adopted, rivals, BitnamiRemovalJob.of(name, set.orElse(cluster), lookup));
        });
    }

    /** The consent is often given with kubectl, and so is in no file. */
    private Optional<AdoptionLink> ofStatefulSet(Ensemble ensemble, ObjectLookup lookup) {
        Manifest set = ensemble.declaration().manifest();
        String name = set.id().name();
        Field consent = ensemble.consent();
        Optional<Field> job = BitnamiRemovalJob.of(name, set, lookup);
        // Argo CD shows no object of another Application. A StatefulSet owns no pod once all are retired.
        boolean mayBeComplete = set.read().get("status", "replicas").is("0");
        return lookup.adopters(name, set).stream()
                .filter(it -> !isOfNamesake(it, set)
                        && (phaseOf(it).hasBegun()
                                || !consent.present()
                                || consent.is(it.id().name())))
                .max(Comparator.comparing(AdoptionReader::phaseOf))
                .map(cluster -> link(name, cluster, () -> ensembleOf(cluster, lookup), List.of(), job))
                .or(() -> consent.scalar()
                        .map(cluster -> new AdoptionLink(
                                name,
                                cluster,
                                consent,
                                mayBeComplete && !lookup.clusterMayServe(GroupKind.QUORUM_CLUSTER)
                                        ? Phase.UNSEEN
                                        : Phase.NONE,
                                0,
                                new Lazy<>(Optional::empty),
                                List.of(),
                                job)));
    }

    /** The status stays for good, and says nothing of a StatefulSet that is later made under the same name. */
    private static boolean isOfNamesake(Manifest cluster, Manifest set) {
        return phaseOf(cluster) == Phase.COMPLETE
                && !requestOf(cluster).present()
                && !set.annotation(QuorateAnnotations.ADOPTED_BY)
                        .equals(Optional.of(cluster.id().name()))
                && set.metadata("creationTimestamp")
                                .orEmpty()
                                .compareTo(cluster.metadata("creationTimestamp").orEmpty())
                        > 0;
    }

    private static AdoptionLink link(
            String set,
            Manifest cluster,
            Supplier<Optional<Ensemble>> otherHalf,
            List<String> rivals,
            Optional<Field> job) {
        int size = statusOf(cluster).get("retired").countOr(0)
                + statusOf(cluster).get("remaining").countOr(0);
        return new AdoptionLink(
                set,
                cluster.id().name(),
                requestOf(cluster),
                phaseOf(cluster),
                size,
                new Lazy<>(otherHalf),
                rivals,
                job);
    }

    private Optional<Ensemble> ensembleOf(Manifest object, ObjectLookup lookup) {
        return readers.read(object, lookup).ensemble("");
    }

    private static Phase phaseOf(Manifest cluster) {
        Field phase = statusOf(cluster).get("phase");
        return Stream.of(Phase.values())
                .filter(it -> phase.is(it.label()))
                .findFirst()
                .orElse(
                        cluster.isStored()
                                        || !cluster.read()
                                                .get("status")
                                                .entries()
                                                .isEmpty()
                                ? Phase.NONE
                                : Phase.UNSEEN);
    }

    private static Field requestOf(Manifest cluster) {
        return cluster.read().get("spec", "adopt", "statefulSet");
    }

    private static Field statusOf(Manifest cluster) {
        return cluster.read().get("status", "adoption");
    }
}
