package dev.quorate.check.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.model.profile.FlagTable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Quorate says that ZooKeeper exits over a line of zoo.cfg just where ZooKeeper's own parser rejects it. */
class ZooKeeperSettingsTest {
    private static final String SOUND =
            "dataDir=/data\ndataLogDir=/datalog\nclientPort=2181\ninitLimit=10\nsyncLimit=5\nserver.0=127.0.0.1:2888:3888\nserver.1=127.0.0.2:2888:3888\n";

    @TempDir
    Path data;

    static Stream<String> lines() {
        return Stream.concat(
                FlagTable.named("zookeeper").all().stream()
                        .map(FlagTable.Flag::name)
                        .sorted()
                        .flatMap(key -> Stream.of("yes", "5s", "").map(value -> key + "=" + value)),
                Stream.of(
                        "tickTime=0",
                        "tickTime=1000",
                        "initLimit=0",
                        "maxClientCnxns=3000000000",
                        "jvm.pause.sleep.time.ms=3000000000",
                        "electionAlg=1",
                        "electionAlg=3",
                        "peerType=voter",
                        "peerType=Observer",
                        "minSessionTimeout=90000",
                        "maxSessionTimeout=6000",
                        "maxSessionTimeout=5999",
                        "syncEnabled=FALSE",
                        "quorum.auth.serverRequireSasl=true",
                        "groupSize=3",
                        "server.x=127.0.0.3:2888:3888",
                        "server.2=127.0.0.3:2888",
                        "server.2=127.0.0.3:2888:2888",
                        "server.2=127.0.0.3:2888:3888:voter",
                        "server.2=127.0.0.3:2888:3888:OBSERVER",
                        "server.2=127.0.0.3:2888:3888;",
                        "server.2=127.0.0.3:2888:3888;2181,",
                        "server.2=127.0.0.3:2888:3888:2181",
                        "server.2=[::1]:2888:3888;[::]:2181",
                        "server.2=127.0.0.3:2888:99999",
                        "dynamicConfigFile=/conf/more"));
    }

    @ParameterizedTest
    @MethodSource("lines")
    void agreesWithZooKeeper(String line) throws IOException {
        String mounted = Checks.fixture("zookeeper-listed")
                        .replace(
                                "      volumes:",
                                "            - {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}\n      volumes:")
                        .replaceFirst("(?s)zoo\\.cfg: \\|.*", "zoo.cfg: |\n")
                + (SOUND + line).indent(4);

        assertThat(Checks.check(null, mounted).findings().stream()
                        .anyMatch(it -> it.message().startsWith("ZooKeeper exits")))
                .isEqualTo(rejects(SOUND + line));
    }

    private boolean rejects(String text) throws IOException {
        Files.writeString(data.resolve("myid"), "0");
        var properties = new Properties();
        properties.load(new StringReader(text));
        properties.setProperty("dataDir", data.toString());
        // ZooKeeper keeps this one in a static field, which the tests that run a server share.
        boolean reconfigured = QuorumPeerConfig.isReconfigEnabled();
        properties.putIfAbsent("reconfigEnabled", "false");
        try {
            new QuorumPeerConfig().parseProperties(properties);
            return false;
        } catch (QuorumPeerConfig.ConfigException | IllegalArgumentException e) {
            return true;
        } finally {
            QuorumPeerConfig.setReconfigEnabled(reconfigured);
        }
    }
}
