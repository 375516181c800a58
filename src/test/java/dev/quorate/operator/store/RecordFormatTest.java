package dev.quorate.operator.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.quorate.Checks;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.etcd.EtcdEngine;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.cluster.state.Seeding;
import dev.quorate.model.change.OperationType;
import dev.quorate.operator.api.PermanentFailure;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** What any release has stored opens whole in every later one. */
class RecordFormatTest {
    private static final ClusterNames NAMES = new ClusterNames("db", "demo", true);

    private final String json = stored("record-1").get("record.json");

    @ParameterizedTest
    @ValueSource(strings = {"record-1", "record-1-settled", "record-1-resizing", "record-1-restarting"})
    void formatOneOpensWhole(String file) {
        Map<String, String> stored = stored(file);
        ClusterRecord record = read(stored);

        Map<String, Map<String, Object>> expected = new Yaml().load(stored.get("record.json"));
        Optional.ofNullable(expected.get("inFlight")).ifPresent(step -> step.put("confirmed", false));
        Optional.ofNullable(expected.get("task")).ifPresent(task -> task.put("done", List.of()));
        Map<String, Object> migrated = new HashMap<>(expected);
        migrated.put("id", migrated.get("owner"));
        migrated.put("restoredFrom", "");
        migrated.put("fencedBelow", 0);
        migrated.put("seeding", null);
        migrated.put("adoption", null);

        assertThat(write(record)).containsEntry("format", "2");
        assertThat(new Yaml().<Object>load(write(record).get("record.json"))).isEqualTo(migrated);
        assertThat(record.isRecovering()).isFalse();
        assertThat(record.members())
                .allSatisfy(member -> assertThat(write(record))
                        .as("no member is fenced")
                        .containsKey(member.name() + ".ETCD_INITIAL_CLUSTER"));
        assertThat(record.revisions())
                .allSatisfy((name, values) -> assertThat(values.revision()).isEqualTo(name));
    }

    @Test
    void eachFieldKeepsItsMeaning() {
        ClusterRecord record = read(json);
        Instant start = Instant.parse("2030-01-01T00:00:00Z");

        assertThat(record.members())
                .extracting(MemberRecord::stage)
                .containsExactlyElementsOf(EnumSet.complementOf(EnumSet.of(MemberRecord.Stage.SEEDING)));
        assertThat(record.member("demo-3"))
                .contains(MemberRecord.pending("demo-3", MemberRecord.Stage.LEAVING, "14c342a2a5")
                        .withClaim("c3")
                        .verifiedAt("3.4.23")
                        .listedAs("3", 7));
        assertThat(record.inFlight())
                .isEqualTo(InFlightStep.ofCall(EngineCall.REMOVE, "demo-3", start.plusSeconds(1))
                        .refused("not now"));
        assertThat(record.operation())
                .isEqualTo(new RunningOperation(
                        "uid-2",
                        OperationType.RESTART,
                        "",
                        start.plusSeconds(2),
                        Map.of("demo-2", "p2"),
                        "demo-2",
                        List.of()));
    }

    @Test
    void formatTwoOpensWholeInTheMiddleOfARecovery() {
        Map<String, String> stored = stored("record-2");
        ClusterRecord record = read(stored);
        Instant start = Instant.parse("2030-01-01T00:00:00Z");

        assertThat(new Yaml().<Object>load(write(record).get("record.json")))
                .isEqualTo(new Yaml().load(stored.get("record.json")));
        assertThat(record.fencedBelow()).isEqualTo(3);
        assertThat(record.pendingFounder())
                .contains(MemberRecord.pending("demo-6", MemberRecord.Stage.SEEDING, "08727cf45d")
                        .withClaim("c6"));
        assertThat(record.seeding())
                .isEqualTo(new Seeding("demo-6", "demo-4", new Position(5, 812, 640, "revision 640")));
        assertThat(record.inFlight())
                .isEqualTo(InFlightStep.ofCall(EngineCall.DEFRAGMENT, "demo-3", start.plusSeconds(1))
                        .asConfirmed());
        assertThat(record.operation())
                .isEqualTo(new RunningOperation(
                        "uid-2",
                        OperationType.RECOVER,
                        "demo-4",
                        start.plusSeconds(2),
                        Map.of(),
                        "",
                        List.of("demo-5")));
    }

    @Test
    void formatTwoKeepsAnAdoption() {
        Transport transport =
                new Transport(Transport.Security.TLS, Transport.Security.SELF_SIGNED, 3181, true, false, "jwt");
        assertThat(read(stored("record-2")).adoption())
                .isEqualTo(new Adoption(
                        Adoption.Stage.COMPLETE,
                        new Inheritance(
                                "old",
                                "old-peers",
                                transport,
                                List.of("old.db.svc"),
                                Map.of("client", 2379),
                                List.of(new Inheritance.ClientService("old", Map.of("app", "old"), "{}"))),
                        List.of(new Adoption.OldMember("old-0", "http://old-0.old-peers:2380", 1, false, true))));
    }

    @Test
    void onlyTheFounderCanStartOnceARecoveryHasBegun() {
        ClusterRecord record = read(stored("record-2"));

        assertThat(write(record)).containsOnlyKeys("format", "record.json");
        assertThat(write(record.foundedOn(record.pendingFounder().orElseThrow())))
                .containsOnlyKeys(
                        "format", "record.json", "demo-6.ETCD_INITIAL_CLUSTER", "demo-6.ETCD_INITIAL_CLUSTER_STATE");
    }

    @Test
    void callsAndOperationsKeepTheirSpellings() {
        assertThat(Stream.of(
                                "ADD",
                                "PROMOTE",
                                "REMOVE",
                                "HAND_OVER",
                                "RECALL",
                                "INITIATE",
                                "HOLD_FORMAT",
                                "RELEASE_FORMAT",
                                "CLEAR_ALARM",
                                "DEFRAGMENT")
                        .map(call ->
                                read(json.replace("REMOVE", call)).inFlight().call()))
                .containsExactly(EngineCall.values());
        assertThat(Stream.of("RESTART", "SWITCHOVER", "REPLACE_MEMBER", "RECOVER", "DEFRAGMENT")
                        .map(type ->
                                read(json.replace("RESTART", type)).operation().type()))
                .containsExactly(OperationType.values());
        assertThat(read(json.replace("\"REMOVE\"", "null")).inFlight().deletesPodOf("demo-3"))
                .isTrue();
    }

    @Test
    void everyFormatHasASample() {
        IntStream.rangeClosed(1, RecordMigrations.ALL.currentFormat()).forEach(format -> {
            Map<String, String> sample = stored("record-" + format);
            assertThat(sample).containsEntry("format", String.valueOf(format));
            assertThat(read(write(read(sample)))).isEqualTo(read(sample));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | {"a":"old"}       | {"b":"old","c":0}
            2 | {"b":"old"}       | {"b":"old","c":0}
            3 | {"b":"old","c":5} | {"b":"old","c":5}
            """)
    void aRecordPassesThroughEachLaterMigrationInTurn(String format, String before, String after) throws Exception {
        RecordMigrations migrations = new RecordMigrations(
                List.of(record -> record.set("b", record.remove("a")), record -> record.put("c", 0)));
        ObjectNode record = (ObjectNode) new ObjectMapper().readTree(before);

        migrations.from(format).orElseThrow().accept(record);

        assertThat(record).hasToString(after);
    }

    @Test
    void aFormatThatIsNotKnownIsRefused() {
        for (String format : List.of(String.valueOf(RecordMigrations.ALL.currentFormat() + 1), "0", "01", "one")) {
            assertThatThrownBy(() -> read(Map.of("format", format, "record.json", json)))
                    .isInstanceOf(PermanentFailure.class)
                    .hasMessageContaining("has format " + format + ", which needs a newer operator");
        }
    }

    @Test
    void aDamagedRecordIsNeverGuessedAt() {
        for (String damaged : List.of(
                "",
                "null",
                "{}",
                "{",
                json.replace("\"founded\": true,", ""),
                json.replace("\"founded\": true", "\"founded\": null"),
                json.replace("\"founded\"", "\"more\": 1, \"founded\""),
                json.replace("\"c3\"", "null"),
                json.replace("\"members\": [", "\"members\": [null,"),
                json.replace("LEAVING", "RESTING"),
                json.replace("demo-11", "demo"),
                json.replace("\"08727cf45d\": {", "\"other\": {"))) {
            assertThatThrownBy(() -> read(damaged), "%s", damaged)
                    .isInstanceOf(PermanentFailure.class)
                    .hasMessageContaining("cannot be read");
        }
    }

    private static Map<String, String> stored(String name) {
        return new Yaml().load(Checks.read(Path.of("src/test/resources/stored", name + ".yaml")));
    }

    private static ClusterRecord read(String formatOne) {
        return read(Map.of("format", "1", "record.json", formatOne));
    }

    private static ClusterRecord read(Map<String, String> data) {
        return RecordFormat.read(new ConfigMapBuilder()
                .withNewMetadata()
                .withName(NAMES.record())
                .endMetadata()
                .withData(data)
                .build());
    }

    private static Map<String, String> write(ClusterRecord record) {
        return RecordFormat.write(record, NAMES, new EtcdEngine().pods());
    }
}
