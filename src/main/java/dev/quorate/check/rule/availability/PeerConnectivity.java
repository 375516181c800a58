package dev.quorate.check.rule.availability;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.OperatorTraits;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.network.Isolation;
import dev.quorate.model.network.PeerService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Members that cannot reach each other have no quorum, however healthy each of them is. */
public final class PeerConnectivity implements Rule {
    @Override
    public String summary() {
        return "A Service, a NetworkPolicy, an address, a listener or a certificate keeps the members apart.";
    }

    @Override
    public boolean pointsAtNeighbours() {
        return true;
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>(StandingProblem.across(
                change,
                ensemble -> ensemble.membership().hasPods()
                        ? Stream.of(
                                        service(ensemble, change),
                                        policies(ensemble, change).or(() -> backups(ensemble)),
                                        PeerAddresses.stray(ensemble, change),
                                        PeerAddresses.withoutPods(ensemble, change),
                                        PeerAddresses.absentObservers(ensemble, change),
                                        PeerAddresses.unheard(ensemble, change),
                                        PeerAddresses.unresolved(ensemble),
                                        PeerAddresses.unlisted(ensemble, change),
                                        PeerCertificates.refused(ensemble))
                                .flatMap(Optional::stream)
                                .toList()
                        : List.of()));
        PeerCertificates.newAuthority(change)
                .or(() -> PeerCertificates.halfRenewed(change))
                .ifPresent(problems::add);
        return problems;
    }

    private static Optional<StandingProblem> service(Ensemble ensemble, Change change) {
        PeerService service = ensemble.workload().network().service().orElse(null);
        if (service == null) {
            return Optional.empty();
        }
        String stops =
                "their names stop resolving, and %s loses its quorum as they reconnect.".formatted(ensemble.title());
        boolean hadSelector = change.before()
                .flatMap(old -> old.workload().network().service())
                .filter(PeerService::selectsMembers)
                .isPresent();
        Optional<Problem> problem = switch (service.state()) {
            case DELETED ->
                Optional.of(Problem.error(
                        service.field(),
                        "The members find each other through the Service %s, which %s not exist: %s"
                                .formatted(service.name(), change.before().isEmpty() ? "does" : "would", stops),
                        "Keep the Service under that name."));
            case SELECTS_NO_MEMBER -> Optional.of(selectsNone(service, stops));
            case CLOSES_PORT ->
                Optional.of(Problem.error(
                        service.field(),
                        "The members call one of them on port %d of the Service %s, which does not lead to its listener for peers: they cannot reach it as they reconnect."
                                .formatted(service.closedPort().orElseThrow(), service.name()),
                        "List every peer port in the Service, with the member's own port for its target."));
            case UNMANAGED -> Optional.of(selectsNone(service, stops)).filter(it -> hadSelector);
            case PUBLISHES_READY ->
                ensemble.workload()
                        .weakness(WorkloadWeakness.READINESS_NEEDS_QUORUM)
                        .or(() -> ensemble.workload().weakness(WorkloadWeakness.STARTUP_NEEDS_QUORUM))
                        .map(probe -> Problem.warning(
                                service.field(),
                                "The Service %s names a member only once it is ready, and none is ready without its peers: once a majority is down, they never find each other."
                                        .formatted(service.name()),
                                "Set publishNotReadyAddresses: true on the Service."));
            case PUBLISHES_ALL -> Optional.empty();
        };
        return problem.map(
                it -> it.orAt(ensemble.declaration().get("serviceName")).comparedBy("service " + service.state()));
    }

    private static Optional<StandingProblem> backups(Ensemble ensemble) {
        return ensemble.operator()
                .backups()
                .flatMap(OperatorTraits.Backups::closedPort)
                .map(port -> Problem.warning(
                                port.field(),
                                "No NetworkPolicy lets the Job of a backup reach the members on port %d, so every backup would fail."
                                        .formatted(port.value()),
                                "Let in the pods with the label quorate.dev/job-of: %s."
                                        .formatted(ensemble.id().object().name()))
                        .orAt(ensemble.declaration())
                        .comparedBy("backups"));
    }

    private static Problem selectsNone(PeerService service, String consequence) {
        return Problem.error(
                service.field(),
                "The members find each other through the Service %s, which selects none of them: %s"
                        .formatted(service.name(), consequence),
                "Make its selector match the pods' labels.");
    }

    /** A new ensemble under nothing but its namespace's default may yet get a policy from its operator, and has no data to lose. */
    private static Optional<StandingProblem> policies(Ensemble ensemble, Change change) {
        Isolation isolation = ensemble.workload().network().isolation();
        List<Field> earlier = change.before()
                .map(old -> old.workload().network().isolation().policies())
                .orElse(List.of());
        return isolation.closed().map(closed -> {
            Field blamed = isolation.policies().stream()
                    .filter(policy ->
                            earlier.stream().noneMatch(old -> old.manifest().sameContent(policy.manifest())))
                    .findFirst()
                    .orElse(isolation.policies().get(0));
            String what = switch (closed.traffic()) {
                case FROM_PEERS -> "accept its peers on port " + closed.port();
                case TO_PEERS -> "call its peers on port " + closed.port();
                case TO_DNS -> "look its peers up in DNS";
            };
            String harm = switch (closed.harm()) {
                case QUORUM_LOST -> "%s cannot form or regain a quorum.".formatted(ensemble.title());
                case SOME_CUT_OFF -> "this part of %s is cut off from the rest.".formatted(ensemble.title());
                case UP_TO_PLUGIN ->
                    "unless a policy of Cilium or Calico does, %s cannot form or regain a quorum."
                            .formatted(ensemble.title());
            };
            boolean certain = closed.harm() == Isolation.Harm.QUORUM_LOST;
            boolean isNew = change.before().isEmpty()
                    && !ensemble.declaration().manifest().isStored();
            return Problem.of(
                            !certain || (isolation.blanket() && isNew) ? Severity.WARNING : Severity.ERROR,
                            blamed,
                            "The NetworkPolicy %s isolates the members, and no policy lets one %s: %s"
                                    .formatted(blamed.manifest().id().name(), what, harm),
                            (closed.traffic() == Isolation.Traffic.TO_DNS
                                            ? "Allow egress to the cluster's DNS first."
                                            : "Allow every peer port between the members first.")
                                    + " If a policy of Cilium or Calico that is kept elsewhere already does, waive this rule.")
                    .orAt(ensemble.membership().size())
                    .comparedBy("policies", certain ? 2 : 1);
        });
    }
}
