package dev.quorate.plan;

import dev.quorate.model.Quorum;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Why a cluster needs a person. The reason is the Degraded condition's. */
public record Alarm(String reason, String message) {
    /** The gravest first. */
    static List<Alarm> of(Snapshot snapshot, Decision decision) {
        Wish wish = snapshot.wish();
        Optional<Situation> cluster = snapshot.record().map(record -> new Situation(snapshot, record));
        List<Alarm> alarms = new ArrayList<>();
        boolean meantToRun =
                !wish.isEnding() && cluster.filter(it -> it.goal().stopped()).isEmpty();
        cluster.filter(it -> meantToRun).flatMap(Alarm::quorumLost).ifPresent(alarms::add);
        if (wish.deleting() && !wish.isEnding()) {
            alarms.add(
                    new Alarm(
                            "DeletionBlocked",
                            "terminationPolicy is DoNotTerminate, so the members keep running. Set it to Retain to finish the deletion and keep the data; the resource can then be created again"));
        }
        wish.refusal()
                .filter(it -> !wish.isEnding())
                .ifPresent(refusal -> alarms.add(new Alarm("SpecRefused", refusal)));
        if (cluster.isEmpty()
                && !wish.isEnding()
                && !(snapshot.claims().isEmpty() && snapshot.pods().isEmpty())) {
            Set<String> members = new TreeSet<>(snapshot.claims().keySet());
            members.addAll(snapshot.pods().keySet());
            alarms.add(new Alarm(
                    "RecordMissing",
                    ("Claims or pods of %s exist, but the ConfigMap %s-record does not, so nothing is started or changed. "
                                    + "Restore it, or delete the claims and pods to found an empty cluster")
                            .formatted(String.join(", ", members), wish.name())));
        }
        cluster.filter(it -> meantToRun).ifPresent(it -> alarms.addAll(ofMembers(it)));
        snapshot.refusals().values().forEach(refusal -> alarms.add(new Alarm("Refused", refusal)));
        if (alarms.isEmpty() && !(decision instanceof Decision.Rest) && !wish.deleting()) {
            cluster.filter(Situation::isOverdue).ifPresent(it -> alarms.add(stalled(it, decision)));
        }
        return alarms;
    }

    private static List<Alarm> ofMembers(Situation cluster) {
        List<Alarm> alarms = new ArrayList<>();
        for (MemberRecord member : cluster.members()) {
            if (hasFailed(cluster, member) && member.stage() != MemberRecord.Stage.LEAVING) {
                alarms.add(new Alarm(
                        "MemberFailed", "%s has failed: %s".formatted(member.name(), cluster.troubleOf(member))));
            }
        }
        // A node that joins by itself is listed a moment before its address is known.
        boolean joining = cluster.traits().joinsUnasked()
                && !cluster.isOverdue()
                && cluster.members().stream().anyMatch(MemberRecord::isJoining);
        cluster.strangers().stream()
                .filter(stranger -> !joining)
                .forEach(stranger -> alarms.add(new Alarm(
                        "UnknownMember",
                        "The engine lists %s, which the operator did not add. Nothing is resized or restarted until it is removed"
                                .formatted(stranger))));
        return alarms;
    }

    private static boolean hasFailed(Situation cluster, MemberRecord member) {
        return cluster.hasLostData(member)
                || cluster.podIs(member.name(), PodState.Phase.FAILING)
                || (cluster.isLosingData(member) && cluster.podIs(member.name(), PodState.Phase.FINISHED));
    }

    /** Not while members may only be starting, or electing. */
    private static Optional<Alarm> quorumLost(Situation cluster) {
        List<MemberRecord> voters = cluster.members().stream()
                .filter(it -> cluster.votes(it.name()))
                .toList();
        int needed = Quorum.majority(voters.size());
        long hopeful = voters.stream().filter(it -> !hasFailed(cluster, it)).count();
        if (!cluster.record().founded() || cluster.hasRoster() || (hopeful >= needed && !cluster.isOverdue())) {
            return Optional.empty();
        }
        List<String> intact = voters.stream()
                .filter(it -> !cluster.hasLostData(it))
                .map(MemberRecord::name)
                .toList();
        String known = voters.stream()
                .map(it -> it.name() + ": " + cluster.troubleOf(it))
                .collect(Collectors.joining("; "));
        // A majority of restored members could elect one of themselves, and overrule what a survivor holds.
        String advice = intact.size() >= needed
                ? "Enough members may still have their data: mend their nodes or network, or correct the spec. If they run and still do not rejoin, stop and start the cluster"
                : ("Too few members have data (%s). Copy what they hold. Then restore %d of the lost volumes and no more, "
                                + "under their claims' names and with the annotation quorate.dev/restored=true")
                        .formatted(intact.isEmpty() ? "none" : String.join(", ", intact), needed - intact.size());
        return Optional.of(new Alarm(
                "QuorumLost",
                "No quorum answers (%d of %d voters are needed), so nothing is removed. %s. %s"
                        .formatted(needed, voters.size(), known, advice)));
    }

    private static Alarm stalled(Situation cluster, Decision decision) {
        Set<String> causes = new LinkedHashSet<>(List.of(decision.describe()));
        cluster.members().stream()
                .filter(it -> !cluster.isHealthy(it.name()))
                .forEach(it -> causes.add(cluster.waitFor(it).describe()));
        cluster.snapshot().pods().forEach((member, pod) -> {
            if (pod.isTerminating()) {
                causes.add("If the node of %s is gone for good, delete the Node or force the pod's deletion"
                        .formatted(member));
            }
        });
        cluster.members().stream()
                .filter(it -> cluster.goal().stopped() && Shutdown.holdsDoomedData(cluster, it))
                .forEach(it -> causes.add(
                        "The stop waits, since the claim of %s would go with its pod. To give that data up, delete the pod"
                                .formatted(it.name())));
        causes.remove("");
        return new Alarm(
                "Stalled",
                "No progress for %d s. %s".formatted(cluster.goal().patience().toSeconds(), String.join(". ", causes)));
    }
}
