package dev.quorate.cluster.driver.etcd;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.JsonGateway.NoReply;
import dev.quorate.cluster.driver.etcd.JsonGateway.Rejection;
import dev.quorate.cluster.driver.etcd.JsonGateway.Reply;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Space;
import dev.quorate.model.value.Version;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A voter is caught up if it serves a linearizable read, which also makes its member list current. */
final class EtcdDriver implements Driver {
    static final Duration READ = Duration.ofMillis(1_500);

    /** Members are asked at the same time, but not in the same instant. */
    private static final long LEARNER_SLACK = 1_000;

    /** Any key would do. */
    static final String PROBED_KEY = "cXVvcmF0ZQ==";

    static final Map<String, Object> PROBE = Map.of("key", PROBED_KEY, "count_only", true);
    private static final String LOCKED_OUT = "authentication is on in etcd, and the operator has no user";
    private static final String WRONG_PASSWORD = "etcd does not take the password that the operator was given for root";

    /** Ids are decimal strings, since they overflow a long. */
    private record Status(
            String id,
            String clusterId,
            String version,
            Position position,
            boolean learner,
            Report report,
            boolean lockedOut,
            EtcdAlarms alarms,
            DatabaseSizes sizes) {
        static Status failed(Reply reply) {
            Report report = Report.unwell(trouble(reply));
            return new Status(
                    "",
                    "",
                    "",
                    EtcdData.position(0, 0, 0),
                    false,
                    report,
                    locksOut(reply),
                    EtcdAlarms.NONE,
                    DatabaseSizes.UNKNOWN);
        }

        long applied() {
            return position.index();
        }

        boolean isCaughtUpVoter() {
            return report.caughtUp() && !learner;
        }
    }

    private final ClusterConnection connection;
    private final JsonGateway gateway;
    private final GrpcHash grpc;
    private final Peers peers;
    private final Map<String, String> ids = new HashMap<>();
    private MemberList listed = MemberList.NONE;
    private List<String> caughtUpVoters = List.of();
    private Map<String, Status> statuses = Map.of();

    /** From a member to its peer URL, and from such a URL's host to the member. */
    record Peers(UnaryOperator<String> urlOf, UnaryOperator<String> memberAt) {
        static Peers of(ClusterNames names) {
            return new Peers(member -> EtcdPods.peerUrl(names, member), names::memberAt);
        }
    }

    EtcdDriver(ClusterConnection connection, int port, Peers peers) {
        this(connection, new JsonGateway(new RootLogin(connection, port)), new GrpcHash(connection, port), peers);
    }

    EtcdDriver(ClusterConnection connection, JsonGateway gateway, GrpcHash grpc, Peers peers) {
        this.grpc = grpc;
        this.peers = peers;
        this.connection = connection;
        this.gateway = gateway;
    }

    @Override
    public EngineView observe() {
        statuses = connection.askAll(
                this::status, READ.multipliedBy(2), Status.failed(new NoReply("it does not answer", true)));
        listed = statuses.entrySet().stream()
                .filter(it -> it.getValue().isCaughtUpVoter())
                .sorted(Comparator.comparing(it -> !it.getValue().report.leader()))
                .limit(2)
                .map(it -> memberList(it.getKey(), it.getValue()))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse(MemberList.NONE);
        ids.putAll(listed.ids());
        List<MemberEntry> entries = listed.entries();
        long newest = serving().mapToLong(Status::applied).max().orElse(0);
        Map<String, Report> reports = new TreeMap<>();
        statuses.forEach((member, status) -> reports.put(member, report(member, status, newest)));
        boolean split = serving().map(Status::clusterId).distinct().count() > 1
                || serving().filter(it -> it.report.leader()).count() > 1;
        EngineView view = new EngineView(Optional.of(entries), reports);
        caughtUpVoters = view.caughtUpVoters();
        if (entries.isEmpty() || split) {
            // Members that turn the operator away may well have a quorum.
            Optional<String> unread = statuses.entrySet().stream()
                    .filter(it ->
                            it.getValue().lockedOut && it.getValue().report.equals(reports.get(it.getKey())))
                    .map(it -> it.getValue().report.trouble())
                    .findFirst();
            return new EngineView(Optional.empty(), reports).with(new StorageHealth(List.of(), Map.of(), unread));
        }
        return view.with(data());
    }

    private Stream<Status> serving() {
        return statuses.values().stream().filter(Status::isCaughtUpVoter);
    }

    private StorageHealth data() {
        Map<String, Space> space = new TreeMap<>();
        connection
                .askAll(this::space, READ, Optional.<Space>empty())
                .forEach((member, known) -> known.ifPresent(it -> space.put(member, it)));
        return new StorageHealth(alarms().blocks(ids), space, alarms().unread());
    }

    private Optional<Space> space(String member) {
        return Optional.ofNullable(statuses.get(member))
                .filter(status -> status.id.equals(ids.get(member)))
                .flatMap(status -> status.sizes.space(() -> gateway.metrics(member, READ)));
    }

    /** The leader's if it serves, since another may not yet have applied the newest. */
    private EtcdAlarms alarms() {
        return caughtUpVoters.stream()
                .findFirst()
                .map(statuses::get)
                .map(Status::alarms)
                .orElse(EtcdAlarms.NONE);
    }

    /** The least of any voter's, so that each has come so far. */
    @Override
    public Optional<Position> position() {
        return caughtUpVoters.stream().map(statuses::get).map(Status::position).min(Position.BY_AGE);
    }

    @Override
    public DataAgreement compare() {
        return comparison().result();
    }

    HashComparison comparison() {
        Map<String, String> voters = new TreeMap<>(ids);
        voters.keySet().retainAll(caughtUpVoters);
        return new HashComparison(
                connection,
                voters,
                serving().map(Status::version).distinct().count() == 1,
                serving().mapToLong(it -> it.sizes.database()).max().orElse(0),
                new HashCalls(gateway, grpc));
    }

    private Status status(String member) {
        Reply reply = gateway.call(member, "maintenance/status", Map.of(), READ);
        if (!(reply instanceof Body body) || !body.json().path("header").hasNonNull("member_id")) {
            return Status.failed(reply);
        }
        JsonNode status = body.json();
        String id = status.path("header").path("member_id").asText();
        String leader = status.path("leader").asText("0");
        boolean learner = status.path("isLearner").asBoolean();
        Report report = Report.serving(leader.equals(id));
        boolean lockedOut = false;
        if (leader.equals("0")) {
            report = Report.unwell("it has no leader");
        } else if (!learner) {
            Reply read = gateway.call(member, "kv/range", PROBE, READ);
            if (!(read instanceof Body served && served.json().has("header"))) {
                report = Report.unwell(read instanceof Rejection ? trouble(read) : "it cannot read through the quorum");
                lockedOut = locksOut(read);
            }
        }
        return new Status(
                id,
                status.path("header").path("cluster_id").asText(),
                status.path("version").asText(),
                EtcdData.position(
                        status.path("raftTerm").asLong(),
                        status.path("raftAppliedIndex").asLong(),
                        status.at("/header/revision").asLong()),
                learner,
                report,
                lockedOut,
                EtcdAlarms.in(status.path("errors")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList()),
                DatabaseSizes.in(status));
    }

    /** Empty unless the one that answers is in it, under the name by which it was called. */
    private Optional<MemberList> memberList(String member, Status status) {
        Reply reply = ClusterConnection.within(
                READ, new NoReply("", true), () -> gateway.call(member, "cluster/member/list", Map.of(), READ));
        return reply instanceof Body body
                ? Optional.of(MemberList.in(body.json(), peers.memberAt, connection.names()::isOld))
                        .filter(it -> status.id.equals(it.ids().get(member)))
                : Optional.empty();
    }

    private Report report(String member, Status status, long newest) {
        if (!status.id.isEmpty() && ids.containsKey(member) && !status.id.equals(ids.get(member))) {
            return Report.unwell("another etcd answers at its address");
        }
        long lag = status.id.isEmpty() ? 0 : newest - status.applied();
        return lag > LEARNER_SLACK && !status.isCaughtUpVoter() ? Report.behind(lag) : status.report;
    }

    static String trouble(Reply reply) {
        if (reply instanceof Rejection rejection) {
            if (rejection.refusesThePassword()) {
                return WRONG_PASSWORD;
            }

            return rejection.asksForAUser() ? LOCKED_OUT : "it says: " + rejection.message();
        }
        return reply instanceof NoReply silence ? silence.reason() : "its reply was not understood";
    }

    static boolean locksOut(Reply reply) {
        return reply instanceof Rejection rejection && (rejection.asksForAUser() || rejection.refusesThePassword());
    }

    @Override
    public Vetting vet(Version release) {
        if (caughtUpVoters.isEmpty()) {
            return new Vetting.Unfit("no quorum answers");
        }
        Map<String, String> versions = statuses.entrySet().stream()
                .filter(it -> caughtUpVoters.contains(it.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, it -> it.getValue().version));
        return new EtcdVetting(
                        connection.names(),
                        listed,
                        versions,
                        alarms(),
                        () -> RootLogin.attempt(gateway, connection, caughtUpVoters.get(0)))
                .result(release);
    }

    @Override
    public Answer ask(EngineCall call, String member) {
        return call == EngineCall.DEFRAGMENT
                ? new Defragmentation(gateway, member).run(!alarms().full().isEmpty())
                : new EtcdChanges(gateway, peers, caughtUpVoters, ids, alarms()).ask(call, member);
    }
}
