package dev.quorate.cluster.driver.zookeeper;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.OldMemberChecks;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.model.value.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.admin.ZooKeeperAdmin;

/**
 * Whether an ensemble can be adopted. Any member may lead when a change is due, so each is asked.
 *
 * @param membership the leader's
 */
record ZooKeeperVetting(ZooKeeperReconfig reconfig, DynamicConfig membership, Words words) {
    private static final Duration LIMIT = Duration.ofSeconds(8);
    private static final Pattern RELEASE =
            Pattern.compile("^Zookeeper version: (\\d+\\.\\d+\\.\\d+)", Pattern.MULTILINE);

    /** Of neither a membership nor a znode. Only -1 stands for any. */
    private static final int IMPOSSIBLE_VERSION = -2;

    /** The next id must still make a pod's number. */
    private static final long HIGHEST_ID = 99_999;

    interface Words {
        String ask(String member, String word) throws IOException;
    }

    Vetting result(Version release) {
        ClusterConnection connection = reconfig.connection();
        List<MemberEntry> entries = reconfig.entries(membership);
        long highest = membership.entries().stream()
                .mapToLong(DynamicConfig.Entry::id)
                .max()
                .orElse(0);
        Optional<String> obstacle = OldMemberChecks.membership(connection.names(), entries)
                .or(() -> Optional.of("a server has the id %d, and no new one can follow that".formatted(highest))
                        .filter(it -> highest > HIGHEST_ID))
                .or(() -> {
                    Map<String, Optional<String>> found = connection.askSome(
                            connection.names()::isOld,
                            member -> obstacle(member, release),
                            LIMIT,
                            Optional.of("a member does not answer in time"));
                    return entries.stream()
                            .flatMap(it ->
                                    found
                                            .getOrDefault(it.member(), Optional.of(it.member() + " does not run"))
                                            .stream())
                            .findFirst();
                });
        if (obstacle.isPresent()) {
            return new Vetting.Unfit(obstacle.get());
        }
        return new Vetting.Fit(
                OldMemberChecks.inOrder(connection.names(), entries, member -> {
                    DynamicConfig.Entry entry =
                            reconfig.entryOf(member.name(), membership).orElseThrow();
                    return member.at(entry.line(), entry.id());
                }),
                (int) highest);
    }

    private Optional<String> obstacle(String member, Version release) {
        try {
            Matcher runs = RELEASE.matcher(words.ask(member, "srvr"));
            Optional<String> other = OldMemberChecks.release(member, runs.find() ? runs.group(1) : "", release);
            return other.isPresent() ? other : obstacleToChanges(member);
        } catch (IOException e) {
            return Optional.of(member + " cannot be asked: " + e.getMessage());
        } catch (KeeperException e) {
            return Optional.of(
                    switch (e.code()) {
                        case RECONFIGDISABLED, UNIMPLEMENTED ->
                            "the leader was started without reconfiguration. Set reconfigEnabled=true, and let the pods restart";
                        case NOAUTH ->
                            member
                                    + " does not take the password as that of the user super. Set DigestAuthenticationProvider.superDigest, and name the Secret with its password in spec.adopt";
                        case RECONFIGINPROGRESS -> "a change of membership is under way";
                        default -> "%s cannot be asked (%s)".formatted(member, e.code());
                    });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("interrupted");
        }
    }

    /** A reconfiguration has its version checked before its rights, and a write the other way round. The same right allows both. */
    private Optional<String> obstacleToChanges(String member)
            throws IOException, KeeperException, InterruptedException {
        try (ZooKeeperSession session = new ZooKeeperSession(
                reconfig.connection(), member, reconfig.servers().apply(member))) {
            long version = session.currentMembership().version();
            ZooKeeperAdmin administrator =
                    session.administrator(reconfig.connection().password());
            try {
                administrator.reconfigure("", null, null, IMPOSSIBLE_VERSION, null);
            } catch (KeeperException.BadVersionException e) {
                // So the leader would reconfigure.
            }
            if (version != membership.version()) {
                // Without the setting, a follower keeps to the list that it was started with.
                return Optional.of(member
                        + " has another membership than the leader. Set reconfigEnabled=true, and let it restart");
            }
            try {
                administrator.setData(ZooDefs.CONFIG_NODE, new byte[0], IMPOSSIBLE_VERSION);
            } catch (KeeperException.BadVersionException e) {
                // So it has the right.
            }
            return Optional.empty();
        }
    }
}
