package dev.quorate.cluster.driver.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.HttpServer;
import dev.quorate.cluster.driver.Adoptions;
import dev.quorate.cluster.driver.Bench;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.DriverContract;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Cause;
import dev.quorate.cluster.state.StorageHealth.Usage;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Replies that real members give too seldom for the lab's suite to meet. */
class EtcdDriverTest {
    private static final String LARGEST_ID = "18446744073709551615";
    private static final String LIST = """
            {"members": [{"ID": "%s", "peerURLs": ["http://demo-0.demo-peers.db.svc:2380"]},
                         {"ID": "7", "peerURLs": ["http://demo-1.demo-peers.db.svc:2380"], "isLearner": true},
                         {"ID": "8", "peerURLs": ["http://guest.example:2380"], "extra": 1}]}""".formatted(LARGEST_ID);

    private record Reply(int status, String body) {}

    private final Map<String, Reply> replies = new ConcurrentHashMap<>(Map.of(
            "maintenance/status", status(LARGEST_ID, LARGEST_ID),
            "kv/range", new Reply(200, "{\"header\": {}}"),
            "cluster/member/list", new Reply(200, LIST)));
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Driver driver;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v3/", exchange -> {
            requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Reply reply = replies.get(exchange.getRequestURI().getPath().substring("/v3/".length()));
            exchange.sendResponseHeaders(reply.status, 0);
            exchange.getResponseBody().write(reply.body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        Map<String, String> addresses =
                Map.of("demo-0", InetAddress.getLoopbackAddress().getHostAddress());
        driver = new EtcdDriver(
                new ClusterConnection(
                        new ClusterNames("db", "demo", false),
                        addresses,
                        Optional.empty(),
                        "",
                        Map.of(),
                        DriverContract.NO_SHELL),
                server.getAddress().getPort(),
                EtcdDriver.Peers.of(Bench.NAMES));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void readsLearnersAndUnknownMembers() {
        assertThat(driver.observe())
                .isEqualTo(new EngineView(
                        Optional.of(List.of(
                                new MemberEntry("demo-0", true),
                                new MemberEntry("demo-1", false),
                                new MemberEntry("guest.example", true))),
                        Map.of("demo-0", Report.serving(true))));
    }

    @Test
    void aReplyThatIsNotUnderstoodConfirmsNothing() {
        for (String path : List.copyOf(replies.keySet())) {
            for (Reply odd : List.of(
                    new Reply(200, ""),
                    new Reply(200, "{}"),
                    new Reply(200, "<html>"),
                    new Reply(502, "no"),
                    error(14, "etcdserver: no leader"))) {
                Reply usual = replies.put(path, odd);
                assertThat(driver.observe().membership()).as(path + odd).isEmpty();
                replies.put(path, usual);
            }
        }
    }

    @Test
    void anotherEtcdAtTheAddressConfirmsNothing() {
        replies.put("maintenance/status", status("7", "7"));
        assertThat(driver.observe().membership()).isEmpty();
    }

    @Test
    void onlyASureNoIsARefusal() {
        driver.observe();
        Map.of(
                        error(14, "etcdserver: unhealthy cluster"),
                        Answer.Refused.class,
                        error(9, "etcdserver: can only promote a learner member which is in sync with leader"),
                        Answer.Refused.class,
                        error(9, "etcdserver: can only promote a learner member"),
                        Answer.Taken.class,
                        error(14, "etcdserver: request timed out"),
                        Answer.Unknown.class,
                        new Reply(502, "<html>"),
                        Answer.Unknown.class)
                .forEach((reply, answer) -> {
                    replies.put("cluster/member/promote", reply);
                    assertThat(driver.ask(EngineCall.PROMOTE, "demo-1"))
                            .as(reply.body)
                            .isInstanceOf(answer);
                });
        assertThat(requests).endsWith("{\"ID\":\"7\"}");
    }

    @Test
    void namesAMemberOnlyForAnAlarmThatIsAboutIt() {
        alarms("memberID:7 alarm:CORRUPT ", "alarm:CORRUPT", "memberID:7 alarm:NOSPACE ", "memberID:99  alarm:NOSPACE");
        StorageHealth data = driver.observe().data();
        assertThat(data.blocks())
                .extracting(WriteBlock::cause, WriteBlock::member)
                .containsExactly(
                        tuple(Cause.CORRUPTION, ""), tuple(Cause.CORRUPTION, "demo-1"), tuple(Cause.QUOTA, ""));
        assertThat(data.unread()).isEmpty();
        assertThat(driver.ask(EngineCall.CLEAR_ALARM, "demo-0")).isInstanceOf(Answer.Refused.class);
    }

    @Test
    void anAlarmThatIsNotUnderstoodIsNotHealth() {
        alarms("memberID:7 alarm:FLOOD ");
        assertThat(driver.observe().data().unread()).get().asString().contains("FLOOD");
    }

    @Test
    void aMemberHasNoKnownRoomUntilItsQuotaIsKnown() {
        String gauge = "# HELP etcd_server_quota_backend_bytes 1\netcd_server_quota_backend_bytes ";
        assertThat(new DatabaseSizes(5, 9).space(() -> "").orElseThrow().quota())
                .contains(new Usage(5, 9));
        assertThat(new DatabaseSizes(5, 0)
                        .space(() -> gauge + "2.147483648e+09\n")
                        .orElseThrow()
                        .quota())
                .contains(new Usage(5, 2L << 30));
        assertThat(new DatabaseSizes(5, 0)
                        .space(() -> gauge + "-1\n")
                        .orElseThrow()
                        .quota())
                .isEmpty();
        assertThat(new DatabaseSizes(5, 0).space(() -> "<html>")).isEmpty();
    }

    @Test
    void authenticationLeavesHealthUnknownWhereALostQuorumDoesNot() {
        replies.put("kv/range", error(14, "etcdserver: request timed out"));
        assertThat(driver.observe().data().unread()).isEmpty();
        replies.put("kv/range", error(3, "etcdserver: user name is empty"));
        assertThat(driver.observe().data().unread()).get().asString().contains("authentication is on");
        replies.put(
                "maintenance/status",
                new Reply(
                        400,
                        "CommonName of client sending a request against gateway will be ignored and not used as expected\n"));
        EngineView view = driver.observe();
        assertThat(view.data().unread()).get().asString().contains("authentication is on");
        assertThat(view.membership()).isEmpty();
    }

    private void alarms(String... errors) {
        replies.put(
                "maintenance/status",
                new Reply(
                        200,
                        "{\"header\": {\"member_id\": \"%s\"}, \"leader\": \"7\", \"errors\": [\"%s\"]}"
                                .formatted(LARGEST_ID, String.join("\", \"", errors))));
    }

    @Test
    void configStaysOneArgumentThatKubernetesDoesNotExpand() {
        PodValues values =
                new PodValues(Map.of("config", Map.of("log-level", "$(HOME) --data-dir=/tmp", "name", "other")));
        assertThat(new EtcdPods()
                        .container(new ClusterNames("db", "demo", true), "demo-0", values)
                        .getArgs())
                .contains("--log-level=$$(HOME) --data-dir=/tmp", "--name=demo-0", "--peer-client-cert-auth=true")
                .doesNotContain("--name=other");
    }

    @Test
    void spellsAFlagAsItsReleaseDoes() {
        Map.of("3.5.33", "--experimental-peer-skip", "3.6.0", "--peer-skip")
                .forEach((version, start) -> assertThat(new EtcdPods()
                                .container(
                                        new ClusterNames("db", "demo", true),
                                        "demo-0",
                                        new PodValues(Map.of("version", version)))
                                .getArgs())
                        .contains(start + "-client-san-verification=true", "--peer-cert-allowed-cn=demo"));
    }

    private static Reply status(String id, String leader) {
        return new Reply(200, "{\"header\": {\"member_id\": \"%s\"}, \"leader\": \"%s\"}".formatted(id, leader));
    }

    private static Reply error(int code, String message) {
        return new Reply(503, "{\"code\": %d, \"message\": \"%s\"}".formatted(code, message));
    }

    @Test
    void anOldMemberIsKnownByAnyOfItsUrlsAndAJoinerIsToldOfThemAll() throws IOException {
        String urls = "http://10.0.0.9:2380,http://old-0.old-headless.db.svc.cluster.local:2380";
        ClusterNames names = Adoptions.of(
                Transport.standard(false),
                Map.of(),
                List.of(
                        OldMember.named("old-0").at(urls, 0),
                        OldMember.named("old-1").at("http://gone:2380", 0).seen(false)));
        String reply =
                "{\"members\": [{\"ID\": \"1\", \"peerURLs\": [\"%s\"]}]}".formatted(urls.replace(",", "\", \""));
        assertThat(MemberList.in(JsonGateway.JSON.readTree(reply), names::memberAt, names::isOld)
                        .ids())
                .isEqualTo(Map.of("old-0", "1"));
        MemberRecord joiner = MemberRecord.pending("demo-0", MemberRecord.Stage.NEW, "");
        assertThat(new EtcdPods().startup(names, joiner, EnginePods.Boot.JOIN, List.of(joiner)))
                .containsEntry(
                        "ETCD_INITIAL_CLUSTER",
                        "old-0=" + urls.replace(",", ",old-0=") + ",demo-0=http://demo-0.demo-peers.db.svc:2380");
    }

    @Test
    void clientsThatShowedNoCertificateAreAskedForNone() {
        ClusterNames names = Adoptions.of(new Transport(Security.TLS, Security.PLAIN, 0, false, false, ""));
        assertThat(new EtcdPods()
                        .container(names, "demo-0", new PodValues(Map.of()))
                        .getArgs())
                .contains("--listen-client-urls=https://0.0.0.0:2379", "--listen-peer-urls=http://0.0.0.0:2380")
                .noneMatch(
                        it -> it.contains("trusted-ca-file") || it.contains("cert-auth") || it.startsWith("--peer-"));
    }
}
