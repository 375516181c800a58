package dev.quorate.cluster.driver.zookeeper;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.DriverContract;
import dev.quorate.cluster.driver.PodExec.Outcome;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.StorageHealth.Cause;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.zookeeper.KeeperException.Code;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRepliesTest {
    private static final String LEADING = "Zxid: 0x100000005\nMode: leader\n";

    private final List<ServerSocket> listeners = new ArrayList<>();
    private final Map<String, ZooKeeperServer> servers = new HashMap<>();

    private interface Behaviour {
        void answer(String request, Socket socket) throws IOException;
    }

    @AfterEach
    void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
    }

    @Test
    void membersThatMisbehaveAreUnwellAndCostOneTimeLimit() throws IOException {
        Map<String, String> troubles = new HashMap<>();
        String garbled = "its answer is not understood";
        troubles.put(member(says("")), garbled);
        troubles.put(member(says("HTTP/1.1 400 Bad Request\r\n\r\n")), garbled);
        troubles.put(member(says("Zxid: 0x1\nMode: standalone\n")), "it runs standalone");
        troubles.put(member(says("Zxid: 0xffffffffffffffffff\nMode: leader\n")), garbled);
        troubles.put(member(says("srvr is not executed because it is not in the whitelist.\n")), garbled);
        troubles.put(member((request, socket) -> repeat(socket, 0)), garbled);
        troubles.put(member(says("This ZooKeeper instance is not currently serving requests\n")), "it has no leader");
        troubles.put(member((request, socket) -> repeat(socket, 100)), "it does not answer");
        troubles.put(member((request, socket) -> hang(socket)), "it does not answer");
        // These three give a good answer to srvr, and none to a client.
        troubles.put(member(says(LEADING)), "no write gets through it");
        troubles.put(member(afterStatus((request, socket) -> hang(socket))), "no write gets through it");
        troubles.put(member(afterStatus(says(""))), "no write gets through it");

        Map<String, String> addresses = new HashMap<>();
        servers.keySet().forEach(member -> addresses.put(member, LocalEnsemble.LOOPBACK));
        ClusterConnection connection = new ClusterConnection(
                new ClusterNames("db", "demo", false),
                addresses,
                Optional.empty(),
                "",
                Map.of(),
                DriverContract.NO_SHELL);
        Instant start = Instant.now();
        EngineView view = new ZooKeeperDriver(connection, servers::get).observe();

        assertThat(Duration.between(start, Instant.now())).isLessThan(Duration.ofMillis(4900));
        assertThat(view.membership()).isEmpty();
        assertThat(view.reports()).hasSameSizeAs(troubles).allSatisfy((member, report) -> {
            assertThat(report.caughtUp()).isFalse();
            assertThat(report.leader()).isFalse();
            assertThat(report.trouble()).as(member).startsWith(troubles.get(member));
        });
    }

    @Test
    void saysWhyAMemberThatDoesNotServeTakesNoWrites() throws IOException {
        Behaviour leaderless = says("This ZooKeeper instance is not currently serving requests\n");
        String readOnly = member(says("READ-ONLY mode; serving only read-only clients\nZxid: 0x5\nMode: read-only\n"));
        String full = member(leaderless);
        Map<String, Outcome> fileSystems =
                new HashMap<>(Map.of(readOnly, new Outcome(0, "9000 4096\n"), full, new Outcome(0, "255 4096\n")));
        for (Outcome notFull : List.of(new Outcome(0, "256 4096\n"), new Outcome(127, "0 0"), new Outcome(0, "? ?"))) {
            fileSystems.put(member(leaderless), notFull);
        }
        Map<String, String> addresses = new HashMap<>();
        servers.keySet().forEach(member -> addresses.put(member, LocalEnsemble.LOOPBACK));
        ClusterConnection connection = new ClusterConnection(
                new ClusterNames("db", "demo", false),
                addresses,
                Optional.empty(),
                "",
                Map.of(),
                (member, command, limit) -> Optional.of(fileSystems.get(member)));

        assertThat(new ZooKeeperDriver(connection, servers::get)
                        .observe()
                        .data()
                        .blocks())
                .extracting(WriteBlock::cause, WriteBlock::member)
                .containsExactly(tuple(Cause.READ_ONLY, readOnly), tuple(Cause.DISK, full));
    }

    @Test
    void aShellThatIsRefusedSaysNothingAndOneThatEndsThePassDoesSo() throws IOException {
        String member = member(says(""));
        assertThat(observe(member, new KubernetesClientException("forbidden"))
                        .data()
                        .blocks())
                .isEmpty();
        RuntimeException end = new IllegalStateException();
        assertThatThrownBy(() -> observe(member, end)).isSameAs(end);
    }

    private EngineView observe(String member, RuntimeException fromShell) {
        ClusterConnection connection = new ClusterConnection(
                new ClusterNames("db", "demo", false),
                Map.of(member, LocalEnsemble.LOOPBACK),
                Optional.empty(),
                "",
                Map.of(),
                (pod, command, limit) -> {
                    throw fromShell;
                });
        return new ZooKeeperDriver(connection, servers::get).observe();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "version=100000000",
                "server.1=a:2888:3888:participant;0.0.0.0:2181",
                "server.1=a:2888:3888:participant;0.0.0.0:2181\nversion=xyz",
                "server.1=a:2888:3888:witness;0.0.0.0:2181\nversion=1",
                "server.1=a:2888:3888:participant;0.0.0.0:2181\nweight.1=0\nversion=1"
            })
    void aMembershipIsUnderstoodWhollyOrNotAtAll(String text) {
        assertThatIOException().isThrownBy(() -> DynamicConfig.parse(text));
    }

    @Test
    void readsServersThatSomeoneElseAdded() throws IOException {
        String observer = "server.7=[fd00:0:0:0:0:0:0:7]:2888:3888:observer";
        assertThat(DynamicConfig.parse(observer + "\nversion=10000000a"))
                .isEqualTo(new DynamicConfig(
                        List.of(new DynamicConfig.Entry(7, "[fd00:0:0:0:0:0:0:7]", false, observer)), 0x10000000aL));
    }

    @Test
    void lagIsKnownOnlyWithinAnEpoch() {
        ServerStatus leader = new ServerStatus(true, 0x200000009L);
        assertThat(new ServerStatus(false, 0x200000002L).lagBehind(leader)).isEqualTo(7);
        assertThat(new ServerStatus(false, 0x20000000aL).lagBehind(leader)).isZero();
        assertThat(new ServerStatus(false, 0x100000002L).lagBehind(leader)).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"CONNECTIONLOSS", "REQUESTTIMEOUT", "OPERATIONTIMEOUT", "SESSIONEXPIRED", "SYSTEMERROR"})
    void aChangeMayHaveLandedDespite(Code error) {
        assertThat(ZooKeeperReconfig.answerTo(error)).isInstanceOf(Answer.Unknown.class);
    }

    private static Behaviour says(String reply) {
        return (request, socket) -> socket.getOutputStream().write(reply.getBytes(US_ASCII));
    }

    private static Behaviour afterStatus(Behaviour session) {
        return (request, socket) -> (request.equals("srvr") ? says(LEADING) : session).answer(request, socket);
    }

    private static void hang(Socket socket) throws IOException {
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    private static void repeat(Socket socket, int pauseMillis) throws IOException {
        for (int i = 0; i < 100_000; i++) {
            socket.getOutputStream().write('x');
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
        }
    }

    private String member(Behaviour behaviour) throws IOException {
        ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
        listeners.add(listener);
        Thread thread = new Thread(() -> {
            while (!listener.isClosed()) {
                try (Socket socket = listener.accept()) {
                    behaviour.answer(new String(socket.getInputStream().readNBytes(4), US_ASCII), socket);
                } catch (IOException e) {
                    // The driver hung up, or the test is over.
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
        String member = "demo-" + servers.size();
        servers.put(member, new ZooKeeperServer(servers.size() + 1, "localhost", 1, 2, listener.getLocalPort(), ""));
        return member;
    }
}
