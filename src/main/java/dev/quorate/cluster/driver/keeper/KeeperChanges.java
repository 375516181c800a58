package dev.quorate.cluster.driver.keeper;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.state.EngineCall;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;

/**
 * The calls that change Keeper's membership or its leader.
 *
 * @param caughtUpVoters the leader first
 */
record KeeperChanges(KeeperClient calls, List<String> caughtUpVoters) {

    Answer ask(EngineCall call, String member) {
        return ClusterConnection.within(
                KeeperClient.LIMIT.multipliedBy(3),
                new Answer.Unknown("it does not answer in time"),
                () -> switch (call) {
                    case HAND_OVER -> requestLeadership(member);
                    case ADD -> add(member);
                    case REMOVE ->
                        reconfigure(member, null, String.valueOf(server(member).id()));
                    default -> new Answer.Refused("Keeper has no such call");
                });
    }

    private KeeperServer server(String member) {
        return calls.servers().apply(member);
    }

    private Answer add(String member) {
        if (!listens(member)) {
            return new Answer.Refused(member + " does not listen for peers");
        }
        return caughtUpVoters.stream()
                .findFirst()
                .flatMap(this::prepareForJoiner)
                .<Answer>map(Answer.Refused::new)
                .orElseGet(() -> reconfigure(member, server(member).line(), null));
    }

    /** Why a joiner could not yet catch up with this leader. */
    private Optional<String> prepareForJoiner(String leader) {
        try {
            RaftLog log = calls.log(leader);
            if (log.suitsJoiner()) {
                return Optional.empty();
            }
            if (log.hasFreshSnapshot()) {
                return Optional.of(
                        "a joiner would abort on the log of %s, which keeps all of it until it is longer than reserved_log_items"
                                .formatted(leader));
            }
            boolean begun = calls.word(leader, "csnp").strip().matches("\\d+");
            return Optional.of("a joiner would abort on the log of %s, which %s"
                    .formatted(leader, begun ? "takes a snapshot first" : "has yet to take a snapshot"));
        } catch (IOException e) {
            return Optional.of("the log of %s cannot be measured: %s".formatted(leader, e.getMessage()));
        }
    }

    private Answer requestLeadership(String member) {
        try {
            String reply = calls.word(member, "rqld");
            return reply.startsWith("Sent")
                    ? new Answer.Taken()
                    : reply.startsWith("Failed")
                            ? new Answer.Refused(reply.strip())
                            : new Answer.Unknown(KeeperReplyParser.NOT_UNDERSTOOD);
        } catch (IOException e) {
            return new Answer.Unknown(String.valueOf(e.getMessage()));
        }
    }

    /** The addition of a joiner that cannot be reached is lost without a word. Its client port opens only once it is added. */
    private boolean listens(String member) {
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(
                            calls.connection().addressOf(member), server(member).raftPort()),
                    (int) KeeperClient.LIMIT.toMillis());
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The change waits in the memory of the member that took it, so that must be one that stays. */
    private Answer reconfigure(String member, @Nullable String joining, @Nullable String leaving) {
        Optional<String> via =
                caughtUpVoters.stream().filter(it -> !it.equals(member)).findFirst();
        if (via.isEmpty()) {
            return new Answer.Refused("no other voter can be asked");
        }
        try {
            calls.session(via.get(), client -> client.reconfigure(joining, leaving, null, -1, null));
            return new Answer.Taken();
        } catch (KeeperException e) {
            return switch (e.code()) {
                case BADARGUMENTS -> new Answer.Refused("Keeper finds the change invalid, or done already");
                case NOAUTH -> new Answer.Refused("the operator may not write /keeper/config");
                case UNIMPLEMENTED, BADVERSION -> new Answer.Refused("Keeper does not take this reconfiguration");
                default -> new Answer.Unknown("the answer was lost (" + e.code() + ")");
            };
        } catch (IOException e) {
            return new Answer.Unknown(String.valueOf(e.getMessage()));
        }
    }
}
