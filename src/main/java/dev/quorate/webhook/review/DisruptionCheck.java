package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.finding.Finding;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.change.Disruption;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.Member;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.model.reading.Reader.Role;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Judges the loss of a pod or of a claim, and lets only one of an ensemble's healthy voters go at a time. */
record DisruptionCheck(Checker checker, WebhookBackend cluster, LiveLookup context, Clock clock, boolean holds) {
    List<Finding> ofPod(String namespace, String pod) {
        return judgeOwner(
                namespace, pod, false, (ensemble, member) -> member.name().equals(pod));
    }

    List<Finding> ofClaim(ObjectId claim) {
        BiPredicate<Ensemble, Member> owns =
                (ensemble, member) -> ensemble.claimsOf(member).contains(claim.name());
        return judgeOwner(claim.namespace(), claim.name(), true, owns);
    }

    /** Names and the cache rule out nearly every pod of a drain without a single read. */
    private List<Finding> judgeOwner(
            String namespace, String name, boolean erases, BiPredicate<Ensemble, Member> owns) {
        List<Ensemble> ensembles = checker.readers().kinds(Role.DECLARES).stream()
                .filter(cluster::wasInstalled)
                .flatMap(kind -> cluster.cached(kind, namespace).stream())
                .filter(object -> checker.readers().mayOwn(object, name, erases))
                .flatMap(object -> context.find(object.id(), object).copies().stream())
                .filter(object -> !object.isTerminating())
                .flatMap(object -> checker.readers().read(object, context).ensembles().stream())
                .map(Ensemble::asRunning)
                .toList();
        for (Ensemble ensemble : ensembles) {
            for (Member member : ensemble.members()) {
                if (member.votes() && !ensemble.workload().podLabels().isEmpty() && owns.test(ensemble, member)) {
                    return judge(ensemble, new Disruption(member, erases));
                }
            }
        }
        return List.of();
    }

    /**
     * The lock is read before the pods, and written only if it is unchanged. So of two requests that saw the same
     * healthy members, one fails to write, and the pods cannot have been read before an earlier hold was taken.
     */
    private List<Finding> judge(Ensemble ensemble, Disruption disruption) {
        Member member = disruption.member();

        DisruptionLock.LockState lock = cluster.state(DisruptionLock.nameOf(ensemble.sharedId()));
        EnsembleHealth health = context.observe(ensemble).orElse(EnsembleHealth.NO_PODS);
        Optional<String> other = lock.holder()
                .filter(hold -> !hold.member().equals(member.name()) && !hold.isOver(health, clock.instant()))
                .filter(hold -> health.outside().containsKey(hold.member())
                        || ensemble.members().stream().anyMatch(it -> it.name().equals(hold.member())))
                .map(LockHolder::member);
        List<Finding> findings = checker.checkDisruption(ensemble, disruption, health.whileDisrupting(other));
        if (!holds || !health.has(member) || !findings.isEmpty()) {
            return findings;
        }
        LockHolder hold =
                new LockHolder(member.name(), health.healthy().getOrDefault(member.name(), ""), clock.instant());
        Optional<DisruptionLock.LockState> taken = cluster.put(lock, Optional.of(hold));
        if (taken.isEmpty()) {
            return checker.checkDisruption(ensemble, disruption, health.whileDisrupting(Optional.of("Another member")));
        }
        List<Finding> now = checker.checkDisruption(
                ensemble, disruption, context.observe(ensemble).orElse(health));
        if (ResponseWording.refuses(now)) {
            release(taken.get());
        }
        return now;
    }

    private void release(DisruptionLock.LockState lock) {
        try {
            cluster.put(lock, Optional.empty());
        } catch (ClusterUnavailableException e) {
            // The verdict is known, and the hold runs out by itself.
        }
    }
}
