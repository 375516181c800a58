package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.VoterChange;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.server.Listener;
import dev.quorate.model.server.Listeners;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sets the engine's list of members against the pods that there are, and against where they listen. */
final class PeerAddresses {
    private PeerAddresses() {}

    /** An address that an edit moves is a change of identity. A manifest that is in "default" often goes elsewhere. */
    static Optional<StandingProblem> stray(Ensemble ensemble, Change change) {
        List<ListedPeer> strays = voters(ensemble)
                .filter(it -> it.route() == ListedPeer.Route.STRAY)
                .toList();
        int voters = ensemble.voters();
        if (change.before().isPresent()
                || voters < 2
                || voters - strays.size() >= Quorum.majority(voters)
                || ensemble.id().object().namespace().equals("default")) {
            return Optional.empty();
        }
        // A name without "svc" may be one of a private DNS zone.
        return Optional.of(Problem.of(
                        strays.get(0).host().contains(".svc") ? Severity.ERROR : Severity.WARNING,
                        ensemble.declaration().get("serviceName"),
                        "The list of members has addresses that the pods do not have, such as %.200s: %s cannot form a quorum."
                                .formatted(strays.get(0).host(), ensemble.title()),
                        "Write each as POD.SERVICE.NAMESPACE.svc, with this object's Service and namespace.")
                .comparedBy("stray"));
    }

    /** A shrink has a rule of its own, and an engine that stores its membership reads the list only once. */
    static Optional<StandingProblem> withoutPods(Ensemble ensemble, Change change) {
        Set<String> awaited = ensemble.membership().awaited();
        int absent =
                (int) voters(ensemble).filter(it -> awaited.contains(it.pod())).count();
        int listed = ensemble.voters() + absent;
        boolean counts = change.before().isEmpty()
                || ensemble.engine()
                        .peers()
                        .filter(EngineProfile.Peers::binding)
                        .isPresent();
        if (!counts || !change.leaving().isEmpty() || absent == 0) {
            return Optional.empty();
        }
        if (ensemble.voters() >= Quorum.majority(listed)) {
            return Optional.of(Problem.warning(
                                    ensemble.membership().size(),
                                    "The list of members has %d voters, and only %d would run: quorum is %d, so one more failure stops %s."
                                            .formatted(
                                                    listed,
                                                    ensemble.voters(),
                                                    Quorum.majority(listed),
                                                    ensemble.title()),
                                    "List only the members that have pods, or add the pods in the same change.")
                            .comparedBy("absent", absent))
                    .filter(it -> ensemble.voters() == Quorum.majority(listed) && ensemble.spare() > 0);
        }
        return Optional.of(Problem.error(
                        ensemble.membership().size(),
                        "The list of members has %d voters, and only %d would run: quorum is %d, so %s cannot serve."
                                .formatted(listed, ensemble.voters(), Quorum.majority(listed), ensemble.title()),
                        "List only the members that have pods, and add further ones one at a time.")
                .comparedBy("absent", absent));
    }

    /** The quorum does not count them, so only their clients miss them. */
    static Optional<StandingProblem> absentObservers(Ensemble ensemble, Change change) {
        List<ListedPeer> absent = ensemble.workload().network().listed().stream()
                .filter(it -> !it.votes() && ensemble.membership().awaited().contains(it.pod()))
                .toList();
        return absent.stream()
                .findFirst()
                .filter(it -> change.leaving().isEmpty())
                .map(observer -> Problem.warning(
                                ensemble.membership().size(),
                                "The list of members has %s, which does not vote, and no pod would run it: the quorum holds, but nothing serves the clients that are sent there."
                                        .formatted(observer.pod()),
                                "List only the members that have pods, or add the pods in the same change.")
                        .comparedBy("absent observers", absent.size()));
    }

    /** A node's resolver may be set up to know the cluster's domain, but never adds it to a short name. */
    static Optional<StandingProblem> unresolved(Ensemble ensemble) {
        List<ListedPeer> named = voters(ensemble)
                .filter(it -> it.route() == ListedPeer.Route.THROUGH_SERVICE)
                .toList();
        return ensemble.workload()
                .weakness(WorkloadWeakness.NO_CLUSTER_DNS)
                .filter(field -> named.size() > 1)
                .map(field -> Problem.of(
                                named.get(0).host().contains(".svc.") ? Severity.WARNING : Severity.ERROR,
                                field,
                                "The pods look names up as their node does, and the members call each other by names that only the cluster's DNS has: a member that restarts finds no peer.",
                                "Set dnsPolicy to ClusterFirst, or to ClusterFirstWithHostNet on the node's network.")
                        .comparedBy("dns"));
    }

    /** A new pod has a rule of its own, and so has a list that keeps too few. */
    static Optional<StandingProblem> unlisted(Ensemble ensemble, Change change) {
        List<Member> left = ensemble.members().stream()
                .filter(it -> it.leftOut()
                        && it.votes()
                        && (change.before().isEmpty()
                                || change.demoted().stream()
                                        .anyMatch(old -> old.name().equals(it.name()))))
                .toList();
        return left.stream()
                .findFirst()
                .filter(it -> !new VoterChange(change).shrinksTooFar())
                .map(member -> Problem.warning(
                                ensemble.membership().size(),
                                "The list of members does not have %s, so that pod cannot rejoin once it restarts, and a rollout stops there."
                                        .formatted(member.name()),
                                "List every pod, or remove the pod together with its entry.")
                        .comparedBy("unlisted", left.size()));
    }

    /** A default counts only where a setting was taken away, since a manifest may be a base that others complete. */
    static Optional<StandingProblem> unheard(Ensemble ensemble, Change change) {
        Listeners all = ensemble.workload().server().listeners();
        List<Listener> listeners = all.of(Listener.Role.PEER);
        boolean wasSet = change.before()
                .filter(old -> old.workload().server().listeners().areSet(Listener.Role.PEER))
                .isPresent();
        if (ensemble.voters() < 2 || listeners.isEmpty() || !(wasSet || all.areSet(Listener.Role.PEER))) {
            return Optional.empty();
        }
        List<Listener> open = listeners.stream().filter(it -> !it.loopback()).toList();
        boolean onPeerPort = Stream.concat(
                        voters(ensemble).map(ListedPeer::ports),
                        ensemble.engine().ports().peer().stream().limit(1))
                .flatMap(List::stream)
                .anyMatch(port -> !all.on(port).isEmpty());
        // This is how a member stands behind a proxy in its own pod.
        if (open.isEmpty() && !onPeerPort && !all.exhaustive()) {
            return Optional.empty();
        }
        Optional<String> cause = open.isEmpty()
                ? Optional.of("listen for their peers only on loopback")
                : voters(ensemble)
                        .filter(peer -> peer.route() == ListedPeer.Route.THROUGH_SERVICE
                                && !peer.ports().isEmpty())
                        .filter(peer -> open.stream().noneMatch(it -> hears(it, peer)))
                        .findFirst()
                        .map(peer -> "call each other on port %d%s, and do not listen there in that way"
                                .formatted(
                                        peer.ports().get(0),
                                        peer.tls()
                                                .map(tls -> tls ? " with TLS" : " without TLS")
                                                .orElse("")));
        return cause.map(it -> Problem.of(
                        all.exhaustive() || open.isEmpty() ? Severity.ERROR : Severity.WARNING,
                        listeners.get(0).field(),
                        "The members %s: once restarted, they cannot reach each other, and %s stops serving."
                                .formatted(it, ensemble.title()),
                        "Listen on 0.0.0.0, with the scheme and port of the members' addresses.")
                .comparedBy("listener"));
    }

    private static boolean hears(Listener listener, ListedPeer peer) {
        return peer.ports().contains(listener.port()) && peer.tls().orElse(listener.usesTls()) == listener.usesTls();
    }

    private static Stream<ListedPeer> voters(Ensemble ensemble) {
        return ensemble.workload().network().listed().stream().filter(ListedPeer::votes);
    }
}
