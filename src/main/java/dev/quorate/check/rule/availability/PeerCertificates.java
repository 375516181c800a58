package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.network.Authority;
import dev.quorate.model.network.ListedPeer;
import dev.quorate.model.network.PeerTrust;
import java.util.List;
import java.util.Optional;

/** Finds the certificates with which members do not accept each other. */
final class PeerCertificates {
    private PeerCertificates() {}

    /** Members read whom they trust as they start, so during the switch the old and the new ones are apart. */
    static Optional<Problem> newAuthority(Change change) {
        PeerTrust now = change.after().workload().network().trust().orElse(null);
        PeerTrust old = change.before()
                .filter(it -> it.voters() > 1 && it.membership().hasPods())
                .flatMap(it -> it.workload().network().trust())
                .orElse(null);
        if (now == null || old == null || !change.after().membership().hasPods() || !now.replaces(old)) {
            return Optional.empty();
        }
        Authority.Source source = now.authorities().get(0).source();
        boolean certain = source == Authority.Source.CERTIFICATE && !change.findsQuorumLost();
        return Optional.of(
                Problem.of(
                        certain ? Severity.ERROR : source == Authority.Source.HOLDER ? Severity.INFO : Severity.WARNING,
                        now.field(),
                        "The authority for the peers' certificates %s a new one, and the old one is dropped: a member that restarts and one that has not refuse each other, and %s loses its quorum on the way."
                                .formatted(
                                        source == Authority.Source.CERTIFICATE || source == Authority.Source.REQUEST
                                                ? "is"
                                                : "may be",
                                        change.after().title()),
                        "Trust both authorities and restart the members, then give them the new certificates, and drop the old authority last."));
    }

    /** A key that is only written another way looks new too, so this is no error. */
    static Optional<Problem> halfRenewed(Change change) {
        Optional<PeerTrust.KeyPair> old =
                change.before().flatMap(PeerCertificates::presented).flatMap(PeerTrust.Presented::keys);
        return presented(change.after())
                .filter(own ->
                        own.keys().flatMap(now -> old.filter(now::isHalfOf)).isPresent())
                .map(own -> Problem.warning(
                        own.field(),
                        "Of the peer certificate's key and the private key beside it, only one changes. Unless they match, the members fail at their next connection.",
                        "Replace the two together."));
    }

    private static Optional<PeerTrust.Presented> presented(Ensemble ensemble) {
        return ensemble.workload().network().trust().flatMap(PeerTrust::own);
    }

    static Optional<StandingProblem> refused(Ensemble ensemble) {
        return presented(ensemble)
                .filter(own -> ensemble.voters() > 1)
                .flatMap(own -> cause(own, ensemble.workload().network().listed())
                        .map(cause -> Problem.error(
                                        own.field(),
                                        "The members' peer certificate %s: they refuse each other at the next connection, and %s loses its quorum."
                                                .formatted(cause, ensemble.title()),
                                        "Have the trusted authority issue one for servers and clients, with every member's address.")
                                .comparedBy("certificate")));
    }

    private static Optional<String> cause(PeerTrust.Presented own, List<ListedPeer> listed) {
        List<ListedPeer> named = listed.stream()
                .filter(it -> it.route() == ListedPeer.Route.THROUGH_SERVICE
                        && it.tls().orElse(false))
                .toList();
        if (named.isEmpty() && !listed.isEmpty()) {
            return Optional.empty();
        }
        return own.flaw()
                .or(() -> named.stream()
                        .map(ListedPeer::host)
                        .filter(host -> !host.contains("$") && !own.covers(host))
                        .findFirst()
                        .map("does not have the name %.200s"::formatted));
    }
}
