package dev.quorate.cluster.driver.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quorate.cluster.driver.Adoptions;
import dev.quorate.cluster.driver.Bench;
import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.LoginTokens;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.driver.etcd.JsonGateway.Body;
import dev.quorate.cluster.driver.etcd.data.BoltFile;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import dev.quorate.standin.Await;
import dev.quorate.standin.Loopback;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.ForeignAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import dev.quorate.tls.SslContexts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real members with the flags that pods get, each on a loopback address in place of its host name. */
@Tag("e2e")
class EtcdAdoptionTest {
    private static final String PASSWORD = "open \"sesame\"";
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Map<String, String> ADDRESSES = Map.of("old-0", "127.0.0.20", "demo-0", "127.0.0.21");

    private final int clientPort = Loopback.freeAddress().port();
    private final int peerPort = Loopback.freeAddress().port();
    private final int healthPort = Loopback.freeAddress().port();
    private final Map<String, Process> processes = new TreeMap<>();
    private final LoginTokens tokens = new LoginTokens();
    private final EtcdPods pods = new EtcdPods();

    @TempDir
    Path folder;

    private ClusterNames names;
    private Optional<SSLContext> tls = Optional.empty();

    static Stream<Transport> transports() {
        return Stream.of(
                new Transport(Security.PLAIN, Security.SELF_SIGNED, 0, false, true, ""),
                new Transport(Security.MUTUAL_TLS, Security.TLS, 0, false, true, "jwt,sign-method=RS256,ttl=10m"));
    }

    @AfterEach
    void stopAll() {
        processes.values().forEach(it -> it.destroyForcibly().onExit().join());
    }

    @ParameterizedTest
    @MethodSource("transports")
    void replacesAMemberThatAsksForALogin(Transport transport) throws Exception {
        names = Adoptions.of(transport, "old-0");
        if (names.tls()) {
            writeKeys();
        }
        start("old-0", Map.of("ETCD_INITIAL_CLUSTER", "old-0=" + peerUrl("old-0")));
        Version release = releaseOf("old-0");
        assertThat(settled("old-0").vet(release)).asString().contains("authentication is off");
        enableAuthentication();
        assertThat(troubleOf(connection("", tls))).contains("authentication is on");
        assertThat(troubleOf(connection("wrong", tls))).contains("does not take the password");
        if (names.tls()) {
            CertificateAuthority other = CertificateAuthority.create("other", Instant.now(), LIMIT);
            assertThat(troubleOf(connection(PASSWORD, Optional.of(SslContexts.trusting(List.of(other.certificate()))))))
                    .contains("not one of the authority");
        }
        assertThat(settled("old-0").vet(Version.ofSeries(3, 9))).asString().contains("old-0 runs " + release);
        List<OldMember> vetted = List.of(OldMember.named("old-0").at(peerUrl("old-0"), 0));
        assertThat(settled("old-0").vet(release)).isEqualTo(new Vetting.Fit(vetted, 0));
        names = Adoptions.of(transport, Map.of(), vetted);

        String kept = tokens.of("old-0");
        change(EngineCall.ADD, "demo-0");
        assertThat(tokens.of("old-0")).isEqualTo(kept).isNotEmpty();
        MemberRecord joiner = MemberRecord.pending("demo-0", MemberRecord.Stage.NEW, "");
        start("demo-0", pods.startup(names, joiner, EnginePods.Boot.JOIN, List.of(joiner)));
        Await.until(
                "the learner lets root read",
                () -> call("demo-0", "kv/range", Map.of("key", EtcdDriver.PROBED_KEY, "serializable", true))
                        instanceof Body);
        change(EngineCall.PROMOTE, "demo-0");
        settled("old-0", "demo-0");
        change(EngineCall.HAND_OVER, "demo-0");
        change(EngineCall.REMOVE, "old-0");
        processes.remove("old-0").destroyForcibly().onExit().join();

        tokens.put("demo-0", "expired.1");
        assertThat(settled("demo-0").ask(EngineCall.DEFRAGMENT, "demo-0")).isEqualTo(new Answer.Taken());
        assertThat(new GrpcHash(connection(), clientPort).call("demo-0", 0, LIMIT))
                .isInstanceOf(Body.class);
        recoversOnlyWithThePassword();
    }

    private void recoversOnlyWithThePassword() throws Exception {
        EtcdData data = new EtcdData(clientPort);
        Path snapshot = folder.resolve("backup");
        try (InputStream stream = new SnapshotStream(connection(), "demo-0", clientPort)) {
            Files.copy(stream, snapshot);
        }
        assertThat(data.obstacleToRestoring(snapshot, names)).isEmpty();
        assertThat(data.obstacleToRestoring(snapshot, Bench.NAMES))
                .get()
                .asString()
                .contains("authentication on");

        processes.remove("demo-0").destroyForcibly().onExit().join();
        SeedFolders folders = new SeedFolders(Files.createDirectory(folder.resolve("work")), folder);
        data.export(folder.resolve("demo-0"), folders);
        run(
                "replayer",
                EtcdSeedCommands.replayer().stream()
                        .skip(1)
                        .map(it -> it.replace("=" + SeedFolders.WORK, "=" + folders.work())),
                Map.of());
        assertThatThrownBy(() -> data.capture(folders, "wrong")).hasMessageContaining("does not take the password");
        data.capture(folders, PASSWORD);
        assertThat(BoltFile.hasAuthenticationOn(folders.snapshot())).isTrue();
    }

    private void writeKeys() throws Exception {
        Instant now = Instant.now();
        Duration hour = Duration.ofHours(1);
        CertificateAuthority authority = ForeignAuthority.create(now);
        KeyAndCertificate members = authority.issue(List.of("members", "127.0.0.20", "127.0.0.21"), now, hour);
        Files.writeString(folder.resolve(EnginePods.AUTHORITY_FILE), Pem.write(List.of(authority.certificate())));
        Files.writeString(folder.resolve(EnginePods.CERTIFICATE_FILE), Pem.write(members.chain()));
        Files.writeString(folder.resolve(EnginePods.KEY_FILE), Pem.write(members.key()));
        Files.writeString(
                folder.resolve(EnginePods.TOKEN_KEY_FILE),
                ForeignAuthority.pkcs1(ForeignAuthority.rsa().getPrivate()));
        tls = Optional.of(SslContexts.of(
                Optional.of(authority.issue(List.of(pods.clientSubject(names)), now, hour)),
                List.of(authority.certificate())));
    }

    private void enableAuthentication() {
        assertThat(List.of(
                        call("old-0", "auth/user/add", Map.of("name", "root", "password", PASSWORD)),
                        call("old-0", "auth/user/grant", Map.of("user", "root", "role", "root")),
                        call("old-0", "auth/enable", Map.of())))
                .allMatch(Body.class::isInstance);
    }

    private Version releaseOf(String member) {
        settled(member);
        return Version.parse(((Body) call(member, "maintenance/status", Map.of()))
                        .json()
                        .path("version")
                        .asText())
                .orElseThrow();
    }

    private void start(String member, Map<String, String> variables) throws IOException {
        PodValues values = new PodValues(Map.of("version", "3.5.0", "config", Map.of("bcrypt-cost", "4")));
        Stream<String> flags = pods.container(names, member, values).getArgs().stream()
                .map(it -> it.replace("0.0.0.0", ADDRESSES.get(member))
                        .replace("/var/lib/etcd", folder.resolve(member).toString())
                        .replaceAll("/etc/etcd/\\w+", folder.toString()));
        run(member, flags, variables);
    }

    private void run(String name, Stream<String> flags, Map<String, String> variables) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of("etcd"), flags.map(this::local)).toList());
        variables.forEach((variable, value) -> builder.environment().put(variable, local(value)));
        processes.put(
                name,
                builder.redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start());
    }

    private String local(String text) {
        return text.replace(names.host("old-0"), ADDRESSES.get("old-0"))
                .replace(names.host("demo-0"), ADDRESSES.get("demo-0"))
                .replaceAll(":2379\\b", ":" + clientPort)
                .replaceAll(":2380\\b", ":" + peerPort)
                .replaceAll(":2381\\b", ":" + healthPort);
    }

    private String peerUrl(String member) {
        return local(EtcdPods.peerUrl(names, member));
    }

    private void change(EngineCall call, String member) {
        Await.until(call + " is taken", () -> {
            Driver driver = driver(connection());
            return driver.observe().membership().isPresent() && driver.ask(call, member) instanceof Answer.Taken;
        });
    }

    private Driver settled(String... voters) {
        Driver driver = driver(connection());
        Await.until(
                "they serve",
                () -> Set.copyOf(driver.observe().caughtUpVoters()).equals(Set.of(voters)));
        return driver;
    }

    private String troubleOf(ClusterConnection connection) {
        return driver(connection).observe().reports().get("old-0").trouble();
    }

    private JsonGateway.Reply call(String member, String path, Map<String, Object> request) {
        return new JsonGateway(new RootLogin(connection(), clientPort)).call(member, path, request, LIMIT);
    }

    private Driver driver(ClusterConnection connection) {
        return new EtcdDriver(
                connection,
                clientPort,
                new EtcdDriver.Peers(this::peerUrl, host -> host.equals(ADDRESSES.get("old-0")) ? "old-0" : "demo-0"));
    }

    private ClusterConnection connection() {
        return new ClusterConnection(names, running(), tls, PASSWORD, Map.of(), PodExec.NONE, tokens);
    }

    private ClusterConnection connection(String password, Optional<SSLContext> context) {
        return new ClusterConnection(names, running(), context, password, Map.of(), PodExec.NONE);
    }

    private Map<String, String> running() {
        return processes.keySet().stream().collect(Collectors.toMap(it -> it, ADDRESSES::get));
    }
}
