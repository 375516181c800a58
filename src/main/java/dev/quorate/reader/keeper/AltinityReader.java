package dev.quorate.reader.keeper;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Budget;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Mark;
import dev.quorate.model.Member;
import dev.quorate.model.Membership;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Resizer;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Weakness;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads Altinity's ClickHouseKeeperInstallation. The replicas of all its clusters share one quorum. */
public final class AltinityReader extends ResourceReader {
    private static final String SECURE = "keeper_server/raft_configuration/secure";
    private static final Set<String> YES = Set.of("1", "true", "yes", "on", "enable", "enabled");
    private static final Set<String> NO = Set.of("0", "false", "no", "off", "disable", "disabled");

    public AltinityReader(Engines engines) {
        super(
                engines.get("clickhouse-keeper"),
                new Kind("clickhouse-keeper.altinity.com", "ClickHouseKeeperInstallation"),
                "v1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        Field list = spec.get("configuration", "clusters");
        List<Field> clusters = list.items().isEmpty() ? List.of(Fields.beyond(list)) : list.items();
        Field first = clusters.get(0);
        Field size = first.get("layout", "replicasCount").or(first.get("layout", "replicas"));
        AltinityTemplates templates = new AltinityTemplates(spec, engine);
        List<Member> members = new ArrayList<>();
        boolean counted = true;
        for (Field cluster : clusters) {
            Field count = cluster.get("layout", "replicasCount");
            OptionalInt declared = Membership.sizeIn(count);
            counted &= declared.isPresent() && members.size() < Membership.MOST_MEMBERS;
            List<Field> replicas = cluster.get("layout", "replicas").items();
            int ofShards = cluster.get("layout", "shards").items().stream()
                    .mapToInt(shard -> Math.max(
                            Membership.sizeIn(shard.get("replicasCount")).orElse(1),
                            shard.get("replicas").items().size()))
                    .max()
                    .orElse(1);
            int total = counted ? Math.max(Math.max(ofShards, declared.orElse(1)), replicas.size()) : 1;
            for (int i = 0; i < total; i++) {
                Field replica =
                        i < replicas.size() ? replicas.get(i) : Fields.beyond(cluster.get("layout", "replicas"));
                String host = "chk-%s-%s-0-%s-0"
                        .formatted(
                                name,
                                nameOf(cluster),
                                replica.get("name").scalar().orElse(String.valueOf(i)));
                members.add(new Member(host, true, templates.indexFor(cluster, replica)));
            }
        }
        boolean plain =
                clusters.size() == 1 && first.get("layout", "replicas").items().isEmpty();
        Membership membership = counted
                ? new Membership(
                        Membership.State.RUNNING,
                        members,
                        List.of(),
                        size,
                        List.of(first.get("name"), first.get("layout", "replicas")),
                        plain ? wanted -> Optional.of(new Edit.Set(size, wanted)) : Resizer.NONE)
                : Membership.unknown(size);
        Field secure = first.get("settings", SECURE).or(spec.get("configuration", "settings", SECURE));
        Field unavailable = first.get("pdbMaxUnavailable");
        return new Ensemble(
                spec,
                "",
                engine,
                Fields.stoppedIf(isAmong(YES, spec.get("stop")), membership),
                templates.all(),
                Rollout.serial(spec),
                Optional.empty(),
                Optional.of(Budget.maxUnavailable(
                                unavailable.count(Integer.MAX_VALUE).orElse(1), unavailable))
                        .filter(budget -> !isAmong(NO, first.get("pdbManaged"))),
                new Workload.Builder(
                                Map.of("clickhouse-keeper.altinity.com/chk", name),
                                new Turnover(Turnover.Joining.TOGETHER, true, false))
                        .knownBy("cluster's name", new Mark(nameOf(first), first.get("name"), Mark.Effect.ESTRANGES))
                        .knownBy(
                                "TLS between peers",
                                new Mark(isAmong(YES, secure) ? "on" : "off", secure, Mark.Effect.ESTRANGES))
                        .with(Weakness.LIVENESS_NEEDS_QUORUM, templates.livenessNeedingQuorum())
                        .with(Weakness.OPERATOR_DOES_NOT_WAIT, Optional.of(spec))
                        .with(Weakness.UNSPREAD, templates.unspread())
                        .build());
    }

    private static String nameOf(Field cluster) {
        return cluster.get("name").scalar().orElse("cluster");
    }

    private static boolean isAmong(Set<String> words, Field field) {
        return words.contains(field.scalar().orElse("").toLowerCase(Locale.ROOT));
    }
}
