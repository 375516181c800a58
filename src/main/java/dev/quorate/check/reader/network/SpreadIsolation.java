package dev.quorate.check.reader.network;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.network.Isolation;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Quorum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What NetworkPolicies do to a StatefulSet that is only a part of its ensemble. Its peers have labels of their own. */
final class SpreadIsolation {
    private record Part(MemberPods pods, int size) {}

    private final Ensemble ensemble;
    private final boolean usesNames;
    private final ObjectLookup lookup;

    SpreadIsolation(Ensemble ensemble, boolean usesNames, ObjectLookup lookup) {
        this.ensemble = ensemble;
        this.usesNames = usesNames;
        this.lookup = lookup;
    }

    /** The other sets are looked up only if a policy selects this one. */
    Isolation of(MemberPods pods) {
        if (lookup.selecting(RelatedKind.NETWORK_POLICY, pods.labels(), pods.owner())
                .isEmpty()) {
            return Isolation.NONE;
        }
        Part own = new Part(
                pods, ensemble.voters() - ensemble.membership().outsideVoters().size());
        List<Part> parts =
                Stream.concat(Stream.of(own), otherParts(pods.owner())).toList();
        Isolation isolation = isolationOf(own, parts);
        if (isolation
                .closed()
                .filter(it -> it.harm() == Isolation.Harm.QUORUM_LOST)
                .isEmpty()) {
            return isolation;
        }
        int cutOff = parts.stream()
                .filter(part -> isolationOf(part, parts).closed().isPresent())
                .mapToInt(Part::size)
                .sum();
        return Quorum.survives(ensemble.voters(), ensemble.voters() - cutOff)
                ? isolation.doing(Isolation.Harm.SOME_CUT_OFF)
                : isolation;
    }

    /** A voter whose set is out of view may be any pod anywhere. Each set may have ports of its own. */
    private Isolation isolationOf(Part part, List<Part> parts) {
        List<MemberPods> peers = new ArrayList<>();
        parts.stream().filter(it -> it.size > 1 || !it.equals(part)).forEach(it -> peers.add(it.pods));
        if (parts.stream().mapToInt(Part::size).sum() < ensemble.voters()) {
            peers.add(MemberPods.unseen(part.pods.owner()));
        }
        return new NetworkPolicies(part.pods, peers, ensemble.engine(), List.of(), usesNames).isolation(lookup);
    }

    /** Policies do not know pods on their node's network by their labels. */
    private Stream<Part> otherParts(Manifest own) {
        return ensemble.outsideNames().stream()
                .flatMap(name -> setNamed(name, own).or(() -> setNamed(name.replaceFirst("-\\d+$", ""), own)).stream())
                .filter(set -> !set.id().equals(own.id()) && RelatedKind.isSurelyBeside(set, own))
                .distinct()
                .map(set -> set.read().get("spec"))
                .filter(spec -> !spec.get("template", "spec", "hostNetwork").is("true"))
                .map(spec -> new Part(
                        MemberPods.of(spec.get("template")),
                        Membership.sizeIn(spec.get("replicas")).orElse(0)));
    }

    private Optional<Manifest> setNamed(String name, Manifest asker) {
        return lookup.find(GroupKind.STATEFUL_SET.named(asker.id().namespace(), name), asker)
                .first();
    }
}
