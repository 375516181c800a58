package dev.quorate.cluster.driver.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.Adoptions;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.driver.Driver.Vetting;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.spec.Transport.Security;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.model.value.Version;
import dev.quorate.standin.Await;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.ForeignAuthority;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.tls.Pem;
import dev.quorate.tls.SslContexts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZooKeeperAdoptionTest {
    private static final Version RELEASE =
            Version.parse(org.apache.zookeeper.Version.getVersion()).orElseThrow();
    private static final Transport BOTH_PORTS = new Transport(Security.TLS, Security.PLAIN, 3181, true, false, "");

    @TempDir
    Path folder;

    @Test
    void replacesServersThatWereConfiguredByHand() throws Exception {
        Duration hour = Duration.ofHours(1);
        CertificateAuthority authority = ForeignAuthority.create(Instant.now());
        // It lacks the old members' host names.
        KeyAndCertificate members = authority.issue(List.of("localhost"), Instant.now(), hour);
        Files.writeString(folder.resolve(EnginePods.AUTHORITY_FILE), Pem.write(List.of(authority.certificate())));
        Files.writeString(
                folder.resolve(EnginePods.COMBINED_FILE), Pem.write(members.key()) + Pem.write(members.chain()));
        SSLContext tls = SslContexts.trusting(List.of(authority.certificate()));
        try (LocalEnsemble ensemble =
                new LocalEnsemble(folder, Optional.of(tls), Adoptions.of(BOTH_PORTS, "old-0", "old-1"))) {
            ensemble.foundOld(List.of(), "old-0", "old-1");
            assertThat(settled(ensemble.driver("wrong"), "old-0", "old-1").vet(RELEASE))
                    .asString()
                    .contains("old-0 does not take the password");
            Driver driver = settled(ensemble.driver(), "old-0", "old-1");
            assertThat(driver.vet(Version.ofSeries(3, 5))).asString().contains("old-0 runs " + RELEASE);
            long version = ensemble.peer("old-0").getQuorumVerifier().getVersion();
            assertThat(driver.vet(RELEASE))
                    .isEqualTo(new Vetting.Fit(
                            List.of(
                                    OldMember.named("old-0")
                                            .at(ensemble.server("old-0").line(), 5),
                                    OldMember.named("old-1")
                                            .at(ensemble.server("old-1").line(), 6)),
                            6));
            assertThat(ensemble.peer("old-0").getQuorumVerifier().getVersion()).isEqualTo(version);

            ensemble.join("demo-6");
            Await.until(
                    "the joiner follows",
                    () -> ensemble.driver().observe().reports().get("demo-6").caughtUp());
            assertThat(settled(ensemble.driver(), "old-0", "old-1").ask(EngineCall.ADD, "demo-6"))
                    .isEqualTo(new Answer.Taken());
            settled(ensemble.driver(), "old-0", "old-1", "demo-6");
            ensemble.stop("old-1");
            ensemble.know(Adoptions.of(BOTH_PORTS, "old-0"));
            assertThat(settled(ensemble.driver(), "old-0", "demo-6").ask(EngineCall.REMOVE, "old-1"))
                    .isEqualTo(new Answer.Taken());
            Await.until(
                    "it is out",
                    () -> ensemble.driver().observe().membership().orElseThrow().size() == 2);
        }
    }

    @Test
    void refusesAnEnsembleThatCannotBeReconfigured() throws Exception {
        try (LocalEnsemble ensemble =
                new LocalEnsemble(folder, Optional.empty(), Adoptions.of(Transport.standard(false), "old-0"))) {
            ensemble.foundOld(List.of("reconfigEnabled=false"), "old-0");
            assertThat(settled(ensemble.driver(), "old-0").vet(RELEASE))
                    .asString()
                    .contains("reconfigEnabled=true");
        }
    }

    @Test
    void podsKeepTheOldPortsAndTheirNames() {
        ClusterNames names =
                Adoptions.of(BOTH_PORTS, Map.of("client", 2181, "client-tls", 3181, "http-admin", 8080), List.of());
        ZooKeeperPods pods = new ZooKeeperPods();
        assertThat(pods.clientPort(names)).isEqualTo(3181);
        assertThat(pods.container(names, "demo-6", new PodValues(Map.of())).getPorts())
                .map(it -> it.getName() + " " + it.getContainerPort())
                .containsExactly("client 2181", "quorum 2888", "election 3888", "client-tls 3181");
        assertThat(ZooKeeperServer.of(names, "demo-6").line()).endsWith(";0.0.0.0:2181");
        assertThat(StaticZooCfg.tls(BOTH_PORTS, "/tls"))
                .containsEntry("secureClientPort", "3181")
                .containsEntry("ssl.clientAuth", "none")
                .doesNotContainKey("sslQuorum");
        assertThat(ZooKeeperServer.plainPort(new Transport(Security.TLS, Security.TLS, 2182, false, false, "")))
                .isEqualTo(2181);
    }

    @Test
    void aJoinerIsToldOfTheOldMembersThatAreListed() {
        String line = "server.1=old-0.old-headless:2888:3888:participant";
        ClusterNames names = Adoptions.of(
                Transport.standard(false),
                Map.of(),
                List.of(
                        OldMember.named("old-0").at(line, 1),
                        OldMember.named("old-1").at("server.2=gone", 2).seen(false)));
        MemberRecord joiner = MemberRecord.pending("demo-2", MemberRecord.Stage.NEW, "");
        assertThat(new ZooKeeperPods().startup(names, joiner, EnginePods.Boot.JOIN, List.of(joiner)))
                .containsEntry(
                        "QUORATE_SERVERS",
                        line + "\nserver.3=demo-2.demo-peers.db.svc:2888:3888:participant;0.0.0.0:2181");
    }

    private static Driver settled(Driver driver, String... voters) {
        Await.until(
                "they serve",
                () -> Set.copyOf(driver.observe().caughtUpVoters()).equals(Set.of(voters)));
        return driver;
    }
}
