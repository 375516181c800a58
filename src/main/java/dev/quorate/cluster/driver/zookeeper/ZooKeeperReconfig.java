package dev.quorate.cluster.driver.zookeeper;

import static java.util.stream.Collectors.joining;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.MemberRecord;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.admin.ZooKeeperAdmin;

/**
 * Reads ZooKeeper's dynamic configuration as a list of this cluster's members, and changes it.
 *
 * @param podAt from an old member's host to its name
 */
record ZooKeeperReconfig(
        ClusterConnection connection, Function<String, ZooKeeperServer> servers, UnaryOperator<String> podAt) {
    /** A joiner is not in the membership yet, so any of this cluster's names will do. People chose an old member's id. */
    boolean isOurs(ZooKeeperSession session, String member, DynamicConfig membership) {
        Optional<Long> id = connection.names().isOld(member)
                ? entryOf(member, membership).map(DynamicConfig.Entry::id)
                : Optional.of(servers.apply(member).id());
        return id.filter(session::isWith).isPresent()
                && membership.entries().stream().anyMatch(it -> memberAt(it).isPresent());
    }

    Optional<DynamicConfig.Entry> entryOf(String member, DynamicConfig membership) {
        return membership.entries().stream()
                .filter(it -> memberAt(it).orElse(it.host()).equals(member))
                .findFirst();
    }

    private Optional<String> memberAt(DynamicConfig.Entry entry) {
        return Optional.of(podAt.apply(entry.host()))
                .filter(connection.names()::isOld)
                .or(() -> ownMemberAt(entry));
    }

    private Optional<String> ownMemberAt(DynamicConfig.Entry entry) {
        return Optional.of(ZooKeeperServer.memberWith(connection.names(), entry.id()))
                .filter(member ->
                        MemberRecord.numberOf(connection.names().name(), member).isPresent())
                .filter(member -> servers.apply(member).host().equals(entry.host()));
    }

    List<MemberEntry> entries(DynamicConfig membership) {
        return membership.entries().stream()
                .map(entry -> new MemberEntry(memberAt(entry).orElse(entry.host()), entry.voter()))
                .toList();
    }

    /** ZooKeeper refuses it if the membership is no longer the one that was seen. */
    Answer change(String leading, DynamicConfig seen, EngineCall call, String member) {
        ZooKeeperServer leader = servers.apply(leading);
        boolean sent = false;
        try (ZooKeeperSession session = new ZooKeeperSession(connection, leading, leader)) {
            DynamicConfig now = session.currentMembership();
            if (!isOurs(session, leading, now)) {
                return new Answer.Refused("another server answers at the leader's address");
            }
            Optional<DynamicConfig.Entry> entry = entryOf(member, now);
            if (call == EngineCall.REMOVE
                    ? entry.isEmpty()
                    : entry.filter(DynamicConfig.Entry::voter).isPresent()) {
                return new Answer.Taken();
            }
            if (call == EngineCall.ADD && connection.names().isOld(member)) {
                return new Answer.Refused("an old member is never added");
            }
            ZooKeeperAdmin administrator = session.administrator(connection.password());
            long version = seen.version();
            sent = true;
            if (call == EngineCall.REMOVE) {
                administrator.reconfigure(
                        null, Long.toString(entry.orElseThrow().id()), null, version, null);
            } else {
                add(administrator, servers.apply(member), seen);
            }
            return new Answer.Taken();
        } catch (KeeperException e) {
            return sent ? answerTo(e.code()) : new Answer.Refused("no write gets through the leader");
        } catch (IOException e) {
            return new Answer.Refused("the leader cannot be asked: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Answer.Unknown("interrupted");
        }
    }

    private static void add(ZooKeeperAdmin administrator, ZooKeeperServer joiner, DynamicConfig seen)
            throws KeeperException, InterruptedException {
        try {
            administrator.reconfigure(joiner.line(), null, null, seen.version(), null);
        } catch (KeeperException.BadArgumentsException e) {
            // The leader takes the joiner for a duplicate if it has the address that another member's pod once had.
            // A whole list is resolved afresh, but can move the leadership, so it is not the first choice.
            Stream<String> lines = seen.entries().stream().map(DynamicConfig.Entry::line);
            String all = Stream.concat(lines, Stream.of(joiner.line())).collect(joining(","));
            administrator.reconfigure(null, null, all, seen.version(), null);
        }
    }

    /** The leader gives these errors before it proposes anything. */
    static Answer answerTo(KeeperException.Code error) {
        return switch (error) {
            case NEWCONFIGNOQUORUM -> new Answer.Refused("too few of the new voters follow the leader");
            case RECONFIGINPROGRESS -> new Answer.Refused("another change of membership is under way");
            case BADVERSION -> new Answer.Refused("the membership has changed meanwhile");
            case BADARGUMENTS -> new Answer.Refused("ZooKeeper finds the new membership invalid");
            case NOAUTH -> new Answer.Refused("the leader was started with a password other than the admin Secret's");
            case RECONFIGDISABLED, UNIMPLEMENTED ->
                new Answer.Refused("the leader was started without reconfiguration");
            default -> new Answer.Unknown("the leader's answer was lost (" + error + ")");
        };
    }
}
