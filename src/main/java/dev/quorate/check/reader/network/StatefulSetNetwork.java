package dev.quorate.check.reader.network;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.network.Isolation;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.network.PeerService;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the pods of a StatefulSet reach one another. */
public final class StatefulSetNetwork {
    private StatefulSetNetwork() {}

    /** Reads the Service and the policies, for an engine that lists these hosts, and among them these pods. */
    public static PeerNetwork of(Ensemble ensemble, Set<String> hosts, List<ListedPeer> listed, ObjectLookup lookup) {
        if (ensemble.voters() < 2 || !ensemble.membership().hasPods()) {
            return PeerNetwork.among(hosts, listed);
        }
        Field spec = ensemble.declaration();
        MemberPods pods = MemberPods.of(spec.get("template"));
        List<ListedPeer> named = listed.stream()
                .filter(it -> it.route() == ListedPeer.Route.THROUGH_SERVICE)
                .toList();
        boolean needsService = !named.isEmpty() || (listed.isEmpty() && hosts.isEmpty());
        // The peers of a set that is only a part of its ensemble have labels of their own.
        boolean judgeable = ensemble.membership().outsideVoters().isEmpty()
                && !spec.get("template", "spec", "hostNetwork").is("true");
        List<Integer> ports =
                named.stream().flatMap(it -> it.ports().stream()).distinct().toList();
        return new PeerNetwork(
                hosts,
                listed,
                needsService
                        ? service(spec.get("serviceName"), pods, lookup)
                        : lostOwnService(ensemble, hosts, pods, lookup),
                judgeable
                        ? new NetworkPolicies(pods, ensemble.engine(), ports, !named.isEmpty()).isolation(lookup)
                        : Isolation.NONE,
                Optional.empty());
    }

    /** Where each member is listed by a Service of its own. */
    private static Optional<PeerService> lostOwnService(
            Ensemble ensemble, Set<String> hosts, MemberPods pods, ObjectLookup lookup) {
        String own = ensemble.id().object().name();
        // A member often lists itself as 0.0.0.0, where the others list it as it lists them.
        boolean byWorkload = !ensemble.membership().outsideVoters().isEmpty()
                && hosts.stream().noneMatch(host -> host.contains("."));
        return Stream.concat(
                        Stream.of(own).filter(it -> byWorkload),
                        hosts.stream().filter(host -> host.matches(Pattern.quote(own) + "-\\d+")))
                .filter(name -> lookup.find(
                                GroupKind.SERVICE.named(pods.owner().id().namespace(), name), pods.owner())
                        .isDeleted())
                .findFirst()
                .map(name -> new PeerService(
                        name, PeerService.State.DELETED, ensemble.declaration().get("serviceName")));
    }

    private static Optional<PeerService> service(Field serviceName, MemberPods pods, ObjectLookup lookup) {
        String name = serviceName.orEmpty();
        if (name.isEmpty()) {
            return Optional.empty();
        }
        LookupResult found =
                lookup.find(GroupKind.SERVICE.named(pods.owner().id().namespace(), name), pods.owner());
        if (found.isDeleted()) {
            return Optional.of(new PeerService(name, PeerService.State.DELETED, serviceName));
        }
        return found.first()
                .filter(service -> RelatedKind.isSurelyBeside(service, pods.owner()))
                .map(service -> service.read().get("spec"))
                .map(spec -> {
                    Field selector = spec.get("selector");
                    if (selector.entries().isEmpty()) {
                        return new PeerService(name, PeerService.State.UNMANAGED, selector);
                    }
                    if (!selector.scalars().entrySet().stream()
                            .allMatch(it -> pods.mayHave(it.getKey(), it.getValue()))) {
                        return new PeerService(name, PeerService.State.SELECTS_NO_MEMBER, selector);
                    }
                    Field publishes = spec.get("publishNotReadyAddresses");
                    return new PeerService(
                            name,
                            !publishes.present() || publishes.is("false")
                                    ? PeerService.State.PUBLISHES_READY
                                    : PeerService.State.PUBLISHES_ALL,
                            publishes);
                });
    }
}
