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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
        List<Field> clusters = AltinityHost.clusters(spec);
        Field first = clusters.get(0);
        Field size = first.get("layout", "replicasCount").or(first.get("layout", "replicas"));
        Optional<List<AltinityHost>> counted = AltinityHost.allIn(spec);
        List<AltinityHost> hosts = counted.orElseGet(() -> List.of(AltinityHost.first(spec)));
        AltinityTemplates templates = new AltinityTemplates(spec, engine);
        List<Member> members = hosts.stream()
                .map(host -> new Member(host.podName(), true, templates.indexFor(host)))
                .toList();
        boolean plain = clusters.size() == 1
                && first.get("layout", "replicas").items().isEmpty()
                && hosts.get(hosts.size() - 1).position().shard() == 0;
        Membership membership = counted.isPresent()
                ? new Membership(
                        Membership.State.RUNNING,
                        members,
                        List.of(),
                        size,
                        List.of(
                                first.get("name"),
                                first.get("layout", "replicas"),
                                hosts.get(0).podTemplate().get("generateName")),
                        plain ? wanted -> Optional.of(new Edit.Set(size, wanted)) : Resizer.NONE)
                : Membership.unknown(size);
        Workload.Builder workload = new Workload.Builder(
                        Map.of("clickhouse-keeper.altinity.com/chk", name),
                        new Turnover(Turnover.Joining.TOGETHER, true, false))
                .knownBy("cluster's name", Fields.mark(first.get("name"), "cluster"))
                .with(Weakness.LIVENESS_NEEDS_QUORUM, templates.livenessNeedingQuorum())
                .with(Weakness.OPERATOR_DOES_NOT_WAIT, Optional.of(spec))
                .with(Weakness.DELETION_ERASES_DATA, templates.erasedWithIt())
                .with(Weakness.UNSPREAD, templates.unspread());
        Field qualified = spec.get("defaults", "replicasUseFQDN");
        Field domain = spec.get("namespaceDomainPattern");
        workload.knownBy("use of full host names", Fields.toggle(isYes(qualified), qualified));
        if (isYes(qualified)) {
            workload.knownBy("domain of the peers", Fields.mark(domain, "%s.svc.cluster.local"));
        }
        Map<Integer, Mark> tls = new HashMap<>();
        for (int i = 0; i < hosts.size(); i++) {
            AltinityHost host = hosts.get(i);
            identify(
                    host,
                    workload.knownBy(
                            "TLS between peers on server " + i,
                            tls.computeIfAbsent(members.get(i).template(), key -> raftTls(host))));
        }
        Field unavailable = first.get("pdbMaxUnavailable");
        return new Ensemble(
                spec,
                "",
                engine,
                Fields.stoppedIf(isYes(spec.get("stop")), membership),
                templates.all(),
                Rollout.serial(spec),
                Optional.empty(),
                Optional.of(Budget.maxUnavailable(
                                unavailable.count(Integer.MAX_VALUE).orElse(1), unavailable))
                        .filter(budget -> !isAmong(NO, first.get("pdbManaged"))),
                workload.build());
    }

    /** A server's id is its place in the layout, so each place must keep its pod and its address. */
    private static void identify(AltinityHost host, Workload.Builder workload) {
        String server = " of server " + host.position().overall();
        Field service = host.serviceName();
        workload.knownBy("pod" + server, new Mark(host.podName(), host.namedBy(), Mark.Effect.ESTRANGES))
                .knownBy("Service" + server, new Mark(host.expand(service), service, Mark.Effect.ESTRANGES))
                .knownBy("peer port" + server, new Mark(host.raftPort(), host.raftPortField(), Mark.Effect.ESTRANGES));
    }

    private Mark raftTls(AltinityHost host) {
        Field setting = host.setting(SECURE);
        return Stream.concat(
                        Stream.of(setting, host.cluster().get("secure")).filter(AltinityReader::isYes),
                        host.levels().stream()
                                .flatMap(level -> level.get("files").entries().stream())
                                .filter(this::securesRaft))
                .findFirst()
                .map(field -> Fields.toggle(true, field))
                .orElseGet(() -> Fields.toggle(false, setting));
    }

    private boolean securesRaft(Field file) {
        return engine.hazards().handshakes().values().stream()
                .anyMatch(pattern -> pattern.matcher(file.scalar().orElse("")).find());
    }

    static boolean isYes(Field field) {
        return isAmong(YES, field);
    }

    private static boolean isAmong(Set<String> words, Field field) {
        return words.contains(field.scalar().orElse("").toLowerCase(Locale.ROOT));
    }
}
