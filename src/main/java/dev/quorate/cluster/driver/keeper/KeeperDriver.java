package dev.quorate.cluster.driver.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Space;
import dev.quorate.cluster.state.StorageHealth.Usage;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.zookeeper.KeeperException;

/**
 * Believes a member once a session through it has been committed, and its own log has reached where the leader's was.
 * The leader's count of synced followers is no use: it includes dead ones.
 */
final class KeeperDriver implements Driver {
    private static final Duration CALL = KeeperClient.LIMIT;
    private static final String MORE_MEMORY =
            "Raise resources.limits.memory, or delete znodes: above its soft memory limit Keeper refuses to create or set any";

    /** What a member claims, which one that is cut off goes on claiming for a while. */
    private record ReportedState(boolean leads, RaftLog log, String trouble) {
        static ReportedState unwell(String trouble) {
            return new ReportedState(false, new RaftLog(0, 0, 0, 0), trouble);
        }
    }

    /** What it has shown through a session. */
    private record SessionResult(
            List<MemberEntry> entries, long committed, WriteProbe writes, Optional<Space> space, String trouble) {
        static SessionResult unwell(String trouble) {
            return new SessionResult(List.of(), 0, WriteProbe.UNKNOWN, Optional.empty(), trouble);
        }
    }

    private final ClusterConnection connection;
    private final Function<String, KeeperServer> servers;
    private final KeeperClient calls;
    private final IdleClusterCache idleClusters;
    private List<String> caughtUpVoters = List.of();

    KeeperDriver(ClusterConnection connection, Function<String, KeeperServer> servers, IdleClusterCache idleClusters) {
        this.connection = connection;
        this.servers = servers;
        this.idleClusters = idleClusters;
        calls = new KeeperClient(connection, servers);
    }

    @Override
    public EngineView observe() {
        Map<String, ReportedState> states =
                connection.askAll(this::reportedState, CALL, ReportedState.unwell("it does not answer in time"));
        EngineView view = idleClusters
                .of(connection)
                .filter(idle -> states.entrySet().stream().allMatch(it -> confirms(it.getKey(), it.getValue(), idle)))
                .map(IdleClusterCache.IdleState::view)
                .orElseGet(() -> observeThroughSessions(states));
        caughtUpVoters = view.caughtUpVoters();
        return view;
    }

    private static boolean confirms(String member, ReportedState state, IdleClusterCache.IdleState idle) {
        return state.trouble.isEmpty()
                && state.log.restsAt(idle.index())
                && Report.serving(state.leads).equals(idle.view().reports().get(member));
    }

    private EngineView observeThroughSessions(Map<String, ReportedState> states) {
        idleClusters.end(connection);
        // The leader goes last, so that only the close of its session follows its reading of the membership.
        Map<String, SessionResult> results = new TreeMap<>(sessions(states, false));
        results.putAll(sessions(states, true));
        List<String> leaders = states.entrySet().stream()
                .filter(it -> it.getValue().leads)
                .map(Map.Entry::getKey)
                .toList();
        long leaderIndex = leaders.stream()
                .mapToLong(it -> Objects.requireNonNull(states.get(it)).log.committed())
                .max()
                .orElse(Long.MAX_VALUE);
        Map<String, Report> reports = new TreeMap<>();
        results.forEach((member, result) -> reports.put(member, report(result, leaders.contains(member), leaderIndex)));
        Optional<List<MemberEntry>> membership = Optional.of(leaders)
                .filter(it -> it.size() == 1)
                .map(it -> results.get(it.get(0)))
                .filter(it -> it.trouble.isEmpty())
                .map(SessionResult::entries);
        EngineView view = new EngineView(membership, reports)
                .with(membership.isPresent() ? data(results) : StorageHealth.NOTHING_AMISS);
        List<String> listed =
                membership.orElse(List.of()).stream().map(MemberEntry::member).toList();
        if (membership.isPresent()
                && listed.equals(List.copyOf(reports.keySet()))
                && reports.values().stream().allMatch(Report::caughtUp)
                && results.values().stream().allMatch(it -> it.writes == WriteProbe.TAKEN)) {
            idleClusters.begin(connection, view, Objects.requireNonNull(results.get(leaders.get(0))).committed + 1);
        }
        return view;
    }

    private Map<String, SessionResult> sessions(Map<String, ReportedState> states, boolean ofLeaders) {
        Function<String, ReportedState> state = member -> Objects.requireNonNull(states.get(member));
        return connection.askSome(
                member -> state.apply(member).leads == ofLeaders,
                member -> state.apply(member).trouble.isEmpty()
                        ? session(member)
                        : SessionResult.unwell(state.apply(member).trouble),
                CALL.multipliedBy(2),
                SessionResult.unwell("no session gets through it"));
    }

    private static StorageHealth data(Map<String, SessionResult> results) {
        List<WriteBlock> blocks = new ArrayList<>();
        Map<String, Space> space = new TreeMap<>();
        List<String> unread = new ArrayList<>();
        results.forEach((member, result) -> {
            result.space.ifPresent(it -> space.put(member, it));
            if (result.writes == WriteProbe.OVER_MEMORY_LIMIT) {
                blocks.add(new WriteBlock(StorageHealth.Cause.MEMORY, member, MORE_MEMORY));
            } else if (result.writes == WriteProbe.UNKNOWN && result.trouble.isEmpty()) {
                unread.add("what %s says of a write, or of its disk, is not understood".formatted(member));
            }
        });
        return new StorageHealth(blocks, space, unread.stream().findFirst());
    }

    private static Report report(SessionResult result, boolean leads, long leaderIndex) {
        if (!result.trouble.isEmpty() || leaderIndex == Long.MAX_VALUE) {
            return Report.unwell(result.trouble.isEmpty() ? "its leader does not answer" : result.trouble);
        }
        return result.committed < leaderIndex ? Report.behind(leaderIndex - result.committed) : Report.serving(leads);
    }

    private ReportedState reportedState(String member) {
        try {
            boolean leads = KeeperReplyParser.leads(calls.word(member, "mntr"));
            return KeeperReplyParser.id(calls.word(member, "conf"))
                            .equals(String.valueOf(servers.apply(member).id()))
                    ? new ReportedState(leads, calls.log(member), "")
                    : ReportedState.unwell("another server answers at its address");
        } catch (IOException e) {
            return ReportedState.unwell(String.valueOf(e.getMessage()));
        }
    }

    private SessionResult session(String member) {
        try {
            return calls.session(member, client -> {
                WriteProbe writes = WriteProbe.through(client);
                long committed = calls.log(member).committed();
                byte[] config = client.getData("/keeper/config", false, null);
                List<MemberEntry> entries =
                        KeeperReplyParser.members(config == null ? "" : new String(config, UTF_8)).stream()
                                .map(entry -> new MemberEntry(nameOf(entry.id(), entry.host()), entry.voter()))
                                .sorted(Comparator.comparing(MemberEntry::member))
                                .toList();
                if (entries.stream().noneMatch(it -> it.member().equals(member))) {
                    return SessionResult.unwell("its membership does not list it");
                }
                // Empty from a member that was started without this word in its allow list.
                String sizes = calls.word(member, "dirs");
                Optional<Space> space = KeeperReplyParser.bytesOnDisk(sizes)
                        .map(bytes -> new Space(new Usage(bytes, 0), Optional.empty()));
                boolean garbled = space.isEmpty() && !sizes.isEmpty() && writes == WriteProbe.TAKEN;
                return new SessionResult(entries, committed, garbled ? WriteProbe.UNKNOWN : writes, space, "");
            });
        } catch (IOException e) {
            return SessionResult.unwell(String.valueOf(e.getMessage()));
        } catch (KeeperException e) {
            return SessionResult.unwell("no session gets through it");
        }
    }

    private String nameOf(int id, String host) {
        String member = connection.names().name() + "-" + (id - 1);
        return id > 0 && servers.apply(member).host().equals(host) ? member : "server " + id + " at " + host;
    }

    @Override
    public DataAgreement compare() {
        return caughtUpVoters.isEmpty()
                ? new DataAgreement.Unknown("no member is caught up")
                : ClusterConnection.within(
                        CALL.multipliedBy(2),
                        new DataAgreement.Unknown("the members do not answer in time"),
                        new ZnodeCountComparison(calls, caughtUpVoters)::result);
    }

    @Override
    public Answer ask(EngineCall call, String member) {
        return new KeeperChanges(calls, caughtUpVoters).ask(call, member);
    }
}
