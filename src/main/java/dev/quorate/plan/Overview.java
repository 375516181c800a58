package dev.quorate.plan;

import dev.quorate.model.Quantity;
import java.util.List;
import java.util.Optional;

/**
 * What users are told of a cluster. Nothing in it changes while a settled cluster serves its clients.
 *
 * @param survives how many more voters may fail
 * @param progress of the operation under way
 */
public record Overview(
        List<Line> members,
        Optional<String> leader,
        int voters,
        int healthyVoters,
        int survives,
        List<Alarm> alarms,
        Optional<Progress> progress,
        Optional<EngineView.Format> format) {

    public enum Role {
        LEADER,
        VOTER,
        JOINING,
        LEAVING
    }

    /**
     * One member.
     *
     * @param version empty if it has never been healthy
     * @param trouble empty if it is healthy
     */
    public record Line(
            String name,
            Role role,
            boolean healthy,
            long lag,
            String version,
            Optional<Quantity> storage,
            boolean upToDate,
            String trouble) {}

    public static Overview of(Snapshot snapshot, Decision decision) {
        List<Alarm> alarms = Alarm.of(snapshot, decision);
        if (snapshot.record().isEmpty()) {
            return new Overview(List.of(), Optional.empty(), 0, 0, 0, alarms, Optional.empty(), Optional.empty());
        }
        Situation cluster = new Situation(snapshot, snapshot.record().get());
        int voters = cluster.voters().size();
        int healthy = (int) cluster.voters().stream().filter(cluster::isHealthy).count();
        return new Overview(
                lines(snapshot),
                cluster.leader(),
                voters,
                healthy,
                Math.max(0, healthy - cluster.traits().tolerance().needed(voters)),
                alarms,
                Optional.ofNullable(cluster.record().task()).map(task -> Tasks.progress(cluster, task)),
                snapshot.engine().format());
    }

    public static List<Line> lines(Snapshot snapshot) {
        return snapshot.record().stream()
                .map(record -> new Situation(snapshot, record))
                .flatMap(cluster -> cluster.members().stream().map(member -> line(cluster, member)))
                .toList();
    }

    private static Line line(Situation cluster, MemberRecord member) {
        String name = member.name();
        boolean healthy = cluster.isHealthy(name);
        Role role = cluster.leads(name)
                ? Role.LEADER
                : member.isJoining()
                        ? Role.JOINING
                        : member.stage() == MemberRecord.Stage.VOTING ? Role.VOTER : Role.LEAVING;
        return new Line(
                name,
                role,
                healthy,
                cluster.report(name).map(EngineView.Report::lag).orElse(0L),
                member.version(),
                cluster.claim(member).map(ClaimState::requested),
                !Replacing.isOutdated(cluster, member),
                healthy ? "" : cluster.troubleOf(member));
    }
}
