package dev.quorate.operator.store;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.EnginePods.Boot;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.operator.api.PermanentFailure;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The record as a ConfigMap. It also holds each member's start-up variables, so that one write both ends the founding and
 * tells every founder so.
 */
public final class RecordFormat {
    private static final String FORMAT_KEY = "format";

    private static final String RECORD_KEY = "record.json";

    private static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private RecordFormat() {}

    public static ClusterRecord read(ConfigMap stored) {
        String name = stored.getMetadata().getName();
        Map<String, String> data = Objects.requireNonNullElse(stored.getData(), Map.of());
        if (!data.containsKey(RECORD_KEY)) {
            throw PermanentFailure.nameTaken("ConfigMap", name);
        }
        Consumer<ObjectNode> migration = RecordMigrations.ALL
                .from(data.get(FORMAT_KEY))
                .orElseThrow(() -> new PermanentFailure(
                        "The record %s has format %s, which needs a newer operator. Nothing is changed"
                                .formatted(name, data.get(FORMAT_KEY))));
        try {
            if (!(JSON.readTree(data.get(RECORD_KEY)) instanceof ObjectNode json)) {
                throw unreadable(name, "it is not a JSON object");
            }
            migration.accept(json);
            return JSON.treeToValue(json, StoredRecord.class).toState();
        } catch (JsonProcessingException e) {
            throw unreadable(name, e.getOriginalMessage());
        } catch (IllegalArgumentException e) {
            throw unreadable(name, String.valueOf(e.getMessage()));
        }
    }

    private static PermanentFailure unreadable(String name, String cause) {
        return new PermanentFailure(
                "The record %s cannot be read (%s). Nothing is changed until it is restored".formatted(name, cause));
    }

    public static Map<String, String> write(ClusterRecord record, ClusterNames names, EnginePods enginePods) {
        Map<String, String> data = new TreeMap<>();
        data.put(FORMAT_KEY, String.valueOf(RecordMigrations.ALL.currentFormat()));
        try {
            data.put(RECORD_KEY, JSON.writeValueAsString(StoredRecord.of(record)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        // No container starts without its variables, whoever makes its pod. That is what fences a member.
        for (MemberRecord member :
                record.members().stream().filter(it -> mayStart(record, it)).toList()) {
            startup(record, member, names, enginePods)
                    .forEach((variable, value) -> data.put(key(member, variable), value));
        }
        return data;
    }

    private static boolean mayStart(ClusterRecord record, MemberRecord member) {
        return !record.isRecovering()
                && member.number() >= record.fencedBelow()
                && member.stage() != MemberRecord.Stage.SEEDING;
    }

    public static Map<String, String> startup(
            ClusterRecord record, MemberRecord member, ClusterNames names, EnginePods enginePods) {
        List<MemberRecord> peers = record.members().stream()
                .filter(it -> it.isListed() || it.equals(member))
                .toList();
        boolean founder = !record.founded() && member.isListed();
        Boot boot = member.hasServed() ? Boot.RESUME : founder ? Boot.FOUND : Boot.JOIN;
        return new TreeMap<>(enginePods.startup(names.with(record.adoption()), member, boot, peers));
    }

    public static String key(MemberRecord member, String variable) {
        return member.name() + "." + variable;
    }
}
