package dev.quorate.check.reader.network;

import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.network.Isolation;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.network.PeerService;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.PortNumbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the pods of a StatefulSet reach one another. */
public final class StatefulSetNetwork {
    private StatefulSetNetwork() {}

    /** Reads the Service and the policies, for an engine that lists these hosts, and among them these pods.
     *
     * @param memberServices those that each stand for one of the pods, with the ports on which it is called
     */
    public static PeerNetwork of(
            Ensemble ensemble,
            Set<String> hosts,
            List<ListedPeer> listed,
            Map<String, List<Integer>> memberServices,
            ObjectLookup lookup) {
        if (ensemble.voters() < 2 || !ensemble.membership().hasPods()) {
            return PeerNetwork.among(hosts, listed);
        }
        Field spec = ensemble.declaration();
        MemberPods pods = MemberPods.of(spec.get("template"));
        List<ListedPeer> named = listed.stream()
                .filter(it -> it.route() == ListedPeer.Route.THROUGH_SERVICE)
                .toList();
        boolean needsService = !named.isEmpty() || (listed.isEmpty() && hosts.isEmpty());
        List<Integer> ports =
                named.stream().flatMap(it -> it.ports().stream()).distinct().toList();
        Isolation isolation = Isolation.NONE;
        if (!spec.get("template", "spec", "hostNetwork").is("true")) {
            isolation = ensemble.membership().outsideVoters().isEmpty()
                    ? new NetworkPolicies(pods, List.of(pods), ensemble.engine(), ports, !named.isEmpty())
                            .isolation(lookup)
                    : new SpreadIsolation(ensemble, !named.isEmpty(), lookup).of(pods);
        }
        return new PeerNetwork(
                hosts,
                listed,
                needsService
                        ? service(spec.get("serviceName"), pods, lookup)
                        : lostOwnService(ensemble, hosts, pods, lookup)
                                .or(() -> closedOwnService(ensemble, memberServices, pods, lookup)),
                isolation,
                Optional.empty());
    }

    /** A headless Service leads to the pod's own address, whatever ports it lists. */
    private static Optional<PeerService> closedOwnService(
            Ensemble ensemble, Map<String, List<Integer>> services, MemberPods pods, ObjectLookup lookup) {
        return services.entrySet().stream()
                .flatMap(called -> specOf(
                        lookup.find(
                                GroupKind.SERVICE.named(pods.owner().id().namespace(), called.getKey()), pods.owner()),
                        pods)
                        .filter(spec -> !spec.get("clusterIP").is("None")
                                && !spec.get("selector").entries().isEmpty()
                                && !spec.get("type").is("ExternalName"))
                        .flatMap(spec -> called.getValue().stream()
                                .filter(port -> spec.get("ports").items().stream()
                                        .noneMatch(it -> mayForward(it, port, ensemble, pods)))
                                .findFirst()
                                .map(port -> new PeerService(
                                        called.getKey(),
                                        PeerService.State.CLOSES_PORT,
                                        spec.get("ports").or(spec),
                                        OptionalInt.of(port))))
                        .stream())
                .findFirst();
    }

    private static boolean mayForward(Field entry, int port, Ensemble ensemble, MemberPods pods) {
        if (entry.get("protocol").is(it -> it.equals("UDP") || it.equals("SCTP"))
                || PortNumbers.parse(entry.get("port").orEmpty())
                        .filter(it -> it != port)
                        .isPresent()) {
            return false;
        }
        String target = entry.get("targetPort").orEmpty();
        if (target.isEmpty() || !ShellVariables.isKnown(target)) {
            return true;
        }
        String number = PortNumbers.parse(target).isPresent()
                ? target
                : pods.namedPorts().get(target);
        Listeners listeners = ensemble.workload().server().listeners();
        return number != null
                && PortNumbers.parse(number)
                        .map(it -> it == port
                                || !listeners.exhaustive()
                                || listeners.on(it).stream()
                                        .anyMatch(listener -> listener.role() == Listener.Role.PEER
                                                || listener.role() == Listener.Role.OTHER
                                                || listener.role() == Listener.Role.LEADER))
                        .orElse(true);
    }

    private static Optional<Field> specOf(LookupResult found, MemberPods pods) {
        return found.first()
                .filter(service -> RelatedKind.isSurelyBeside(service, pods.owner()))
                .map(service -> service.read().get("spec"));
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
        return specOf(found, pods).map(spec -> {
            Field selector = spec.get("selector");
            if (selector.entries().isEmpty()) {
                return new PeerService(name, PeerService.State.UNMANAGED, selector);
            }
            if (!selector.scalars().entrySet().stream().allMatch(it -> pods.mayHave(it.getKey(), it.getValue()))) {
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
