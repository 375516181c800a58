package dev.quorate.cluster.driver.zookeeper;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.zkwire.FourLetterWords;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Cause;
import dev.quorate.cluster.state.StorageHealth.Space;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import dev.quorate.model.value.Version;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;

/** Asks each member what it is, and believes it once a transaction through it has been committed. */
final class ZooKeeperDriver implements Driver {
    static final Duration CALL_LIMIT = Duration.ofMillis(2500);
    private static final Duration CHANGE_LIMIT = Duration.ofSeconds(5);

    private final ClusterConnection connection;
    private final Function<String, ZooKeeperServer> servers;
    private final ZooKeeperReconfig reconfig;
    private @Nullable ConfirmedMembership confirmed;
    private Set<String> caughtUp = Set.of();

    /** What is known of a member so far. With a membership it is caught up, and otherwise {@code trouble} says why not. */
    private record MemberProbe(
            Optional<ServerStatus> status, Optional<DynamicConfig> membership, boolean readOnly, String trouble) {
        static MemberProbe unwell(@Nullable ServerStatus status, String trouble) {
            return new MemberProbe(Optional.ofNullable(status), Optional.empty(), false, trouble);
        }

        boolean claimsToLead() {
            return status.filter(ServerStatus::leader).isPresent();
        }
    }

    private record ConfirmedMembership(String leader, ServerStatus status, DynamicConfig membership) {}

    ZooKeeperDriver(ClusterConnection connection, Function<String, ZooKeeperServer> servers) {
        this(connection, servers, connection.names()::memberAt);
    }

    ZooKeeperDriver(
            ClusterConnection connection, Function<String, ZooKeeperServer> servers, UnaryOperator<String> podAt) {
        this.connection = connection;
        this.servers = servers;
        this.reconfig = new ZooKeeperReconfig(connection, servers, podAt);
    }

    @Override
    public EngineView observe() {
        // A member that hangs halfway has still made its claim, and one that hangs on closing has still answered.
        Map<String, MemberProbe> progress = new ConcurrentHashMap<>();
        connection
                .addresses()
                .keySet()
                .forEach(member -> progress.put(member, MemberProbe.unwell(null, "it does not answer in time")));
        connection.askAll(member -> examine(member, progress), CALL_LIMIT, false);
        Map<String, MemberProbe> probes = Map.copyOf(progress);

        Optional<ConfirmedMembership> current = confirmedBy(probes);
        confirmed = current.orElse(null);
        Map<String, Report> reports = new TreeMap<>();
        probes.forEach((member, probe) -> reports.put(member, report(probe, current)));
        caughtUp = Set.copyOf(EngineView.caughtUpAmong(reports));
        return new EngineView(current.map(it -> reconfig.entries(it.membership())), reports).with(data(probes));
    }

    /** Also without a quorum, since the members' volumes tend to fill together. */
    private StorageHealth data(Map<String, MemberProbe> probes) {
        Map<String, Space> space = new ConcurrentHashMap<>();
        Map<String, Boolean> full = measureAll(space);
        List<WriteBlock> blocks = new ArrayList<>();
        new TreeMap<>(probes).forEach((member, probe) -> {
            if (full.getOrDefault(member, false)) {
                blocks.add(new WriteBlock(
                        Cause.DISK,
                        member,
                        "Raise spec.storage.size, or remove old snapshots and logs with zkCleanup.sh"));
            } else if (probe.readOnly()) {
                blocks.add(new WriteBlock(Cause.READ_ONLY, member, "Let it reach a quorum of the voters again"));
            }
        });
        return new StorageHealth(blocks, new TreeMap<>(space), Optional.empty());
    }

    /** The shell may end the pass by an exception, which must reach the caller as it was thrown. */
    private Map<String, Boolean> measureAll(Map<String, Space> space) {
        try {
            // An old member has another container and folder, and need not allow the word.
            return connection.askSome(
                    member -> !connection.names().isOld(member), member -> measure(member, space), CALL_LIMIT, false);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Notes how much a member that serves holds, and says whether one that does not has run out of room. */
    private boolean measure(String member, Map<String, Space> space) {
        if (!caughtUp.contains(member)) {
            return VolumeUsage.isFull(connection.exec(), member, CALL_LIMIT);
        }
        try {
            VolumeUsage.space(say(member, "conf")).ifPresent(it -> space.put(member, it));
        } catch (IOException e) {
            // It has just committed a transaction, so writes get through whatever its size.
        }
        return false;
    }

    @Override
    public Optional<Position> position() {
        return Optional.ofNullable(confirmed)
                .map(it -> ZooKeeperData.position(0, it.status().zxid()));
    }

    @Override
    public DataAgreement compare() {
        ConfirmedMembership seen = confirmed;
        if (seen == null) {
            return new DataAgreement.Unknown("no quorum answers");
        }
        return new DigestComparison(connection, seen.leader(), caughtUp, new DigestComparison.Calls() {
                    @Override
                    public String ask(String member, String word) throws IOException {
                        return say(member, word);
                    }

                    @Override
                    public void commit(String member) throws IOException {
                        Map<String, MemberProbe> progress = new ConcurrentHashMap<>();
                        examine(member, progress);
                        MemberProbe found = progress.getOrDefault(member, MemberProbe.unwell(null, ""));
                        // A new leader would change whose digest the members are held against.
                        long epoch = found.status().map(ServerStatus::epoch).orElse(-1L);
                        if (found.membership().isEmpty()
                                || epoch != seen.status().epoch()) {
                            throw new IOException("it no longer follows the same leader");
                        }
                    }
                })
                .result();
    }

    private String say(String member, String word) throws IOException {
        ZooKeeperServer server = servers.apply(member);
        // An old member's certificate need not name its pod.
        String host = connection.names().isOld(member) ? "" : server.host();
        return new FourLetterWords(
                        host, connection.addressOf(member), server.clientPort(), connection.clientTls(), CALL_LIMIT)
                .ask(word);
    }

    private boolean examine(String member, Map<String, MemberProbe> progress) {
        ZooKeeperServer server = servers.apply(member);
        ServerStatus status = null;
        try {
            status = ServerStatus.parse(say(member, "srvr"));
            progress.put(member, MemberProbe.unwell(status, "no write gets through it"));
            try (ZooKeeperSession session = new ZooKeeperSession(connection, member, server)) {
                DynamicConfig membership = session.currentMembership();
                progress.put(
                        member,
                        reconfig.isOurs(session, member, membership)
                                ? new MemberProbe(Optional.of(status), Optional.of(membership), false, "")
                                : MemberProbe.unwell(
                                        null,
                                        connection.names().isOld(member)
                                                        && reconfig.entryOf(member, membership)
                                                                .isEmpty()
                                                ? "no entry of its membership has its pod's name"
                                                : "another server answers at its address"));
            }
            return true;
        } catch (IOException e) {
            boolean readOnly = e instanceof ServerStatus.ReadOnlyException;
            progress.put(
                    member,
                    new MemberProbe(
                            Optional.ofNullable(status), Optional.empty(), readOnly, String.valueOf(e.getMessage())));
        } catch (KeeperException e) {
            // For any other error, the probe already says that no write gets through.
            if (e.code() == KeeperException.Code.NONODE) {
                progress.put(
                        member,
                        MemberProbe.unwell(status, "it keeps no membership that could be changed, as before 3.5"));
            } else if (e.code() == KeeperException.Code.SESSIONCLOSEDREQUIRESASLAUTH) {
                progress.put(member, MemberProbe.unwell(status, "it lets in only clients that log in with SASL"));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private static Optional<ConfirmedMembership> confirmedBy(Map<String, MemberProbe> probes) {
        List<Map.Entry<String, MemberProbe>> leaders = probes.entrySet().stream()
                .filter(it -> it.getValue().claimsToLead())
                .toList();
        if (leaders.size() != 1) {
            return Optional.empty();
        }
        MemberProbe leader = leaders.get(0).getValue();
        return leader.membership()
                .map(it -> new ConfirmedMembership(
                        leaders.get(0).getKey(), leader.status().orElseThrow(), it));
    }

    private static Report report(MemberProbe probe, Optional<ConfirmedMembership> current) {
        if (probe.membership().isPresent()) {
            return Report.serving(probe.claimsToLead());
        }
        long lag = probe.status()
                .flatMap(own -> current.map(it -> own.lagBehind(it.status())))
                .orElse(0L);
        return lag > 0 ? Report.behind(lag) : Report.unwell(probe.trouble());
    }

    @Override
    public Vetting vet(Version release) {
        ConfirmedMembership seen = confirmed;
        return seen == null
                ? new Vetting.Unfit("no quorum answers")
                : new ZooKeeperVetting(reconfig, seen.membership(), this::say).result(release);
    }

    @Override
    public Answer ask(EngineCall call, String member) {
        ConfirmedMembership seen = confirmed;
        if (seen == null) {
            return new Answer.Refused("no quorum vouches for the membership");
        }
        if (call != EngineCall.ADD && call != EngineCall.REMOVE) {
            return new Answer.Refused("ZooKeeper has no such call");
        }
        return ClusterConnection.within(
                CHANGE_LIMIT,
                new Answer.Unknown("the leader does not answer in time"),
                () -> reconfig.change(seen.leader(), seen.membership(), call, member));
    }
}
