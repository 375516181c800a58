package dev.quorate.check.reader.keeper;

import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads Altinity's ClickHouseKeeperInstallation. The replicas of all its clusters share one quorum. */
public final class AltinityReader implements EnsembleReader {
    private static final String SECURE = "keeper_server/raft_configuration/secure";
    private static final Set<String> YES = Set.of("1", "true", "yes", "on", "enable", "enabled");
    private static final Set<String> NO = Set.of("0", "false", "no", "off", "disable", "disabled");

    @Override
    public Ensemble read(DescribedResource resource) {
        Field spec = resource.spec();
        EngineProfile engine = resource.engine();
        List<Field> clusters = AltinityHost.clusters(spec);
        Field first = clusters.get(0);
        Field size = first.get("layout", "replicasCount").or(first.get("layout", "replicas"));
        Optional<List<AltinityHost>> counted = AltinityHost.allIn(spec);
        List<AltinityHost> hosts = counted.orElseGet(() -> List.of(AltinityHost.first(spec)));
        AltinityTemplates templates = new AltinityTemplates(spec, engine);
        List<Member> members = hosts.stream()
                .map(host -> new Member(host.podName(), Member.Role.VOTER, templates.indexFor(host)))
                .toList();
        boolean plain = clusters.size() == 1
                && first.get("layout", "replicas").items().isEmpty()
                && hosts.get(hosts.size() - 1).position().shard() == 0;
        Field podNames = hosts.get(0).podTemplate().get("generateName");
        List<Field> selection = List.of(first.get("name"), first.get("layout", "replicas"), podNames);
        Membership membership = counted.isPresent()
                ? Membership.running(members, size, selection, plain ? Resizer.setting(size) : Resizer.NONE)
                : Membership.unknown(size);
        Workload.Builder workload = resource.workload().identifiedBy("cluster's name", first.get("name"), "cluster");
        templates.weaknesses().forEach((weakness, field) -> workload.with(weakness, Optional.of(field)));
        Field qualified = spec.get("defaults", "replicasUseFQDN");
        Field domain = spec.get("namespaceDomainPattern");
        workload.identifiedBy("use of full host names", isYes(qualified), qualified);
        if (isYes(qualified)) {
            workload.identifiedBy("domain of the peers", domain, "%s.svc.cluster.local");
        }
        Map<Integer, Optional<Field>> tls = new HashMap<>();
        for (int i = 0; i < hosts.size(); i++) {
            AltinityHost host = hosts.get(i);
            Optional<Field> secure = tls.computeIfAbsent(members.get(i).template(), key -> raftTls(host, engine));
            workload.identifiedBy(
                    "TLS between peers on server " + i, secure.isPresent(), secure.orElse(host.setting(SECURE)));
            identify(host, workload);
        }
        Field unavailable = first.get("pdbMaxUnavailable");
        return new Ensemble(
                spec,
                "",
                engine,
                membership.stoppedIf(isYes(spec.get("stop"))),
                templates.all(),
                RolloutStrategy.serial(spec),
                Optional.empty(),
                Optional.of(EvictionBudget.maxUnavailable(unavailable.countOr(1), unavailable))
                        .filter(budget -> !isAmong(NO, first.get("pdbManaged"))),
                workload.build(),
                Optional.empty());
    }

    /** A server's id is its place in the layout, so each place must keep its pod and its address. */
    private static void identify(AltinityHost host, Workload.Builder workload) {
        String server = " of server " + host.position().overall();
        Field service = host.serviceName();
        workload.identifiedBy("pod" + server, host.podName(), host.namedBy())
                .identifiedBy("Service" + server, host.expand(service), service)
                .identifiedBy("peer port" + server, host.raftPort(), host.raftPortField());
    }

    /** The field that turns it on. */
    private static Optional<Field> raftTls(AltinityHost host, EngineProfile engine) {
        return Stream.concat(
                        Stream.of(host.setting(SECURE), host.cluster().get("secure"))
                                .filter(AltinityReader::isYes),
                        host.levels().stream()
                                .flatMap(level -> level.get("files").entries().stream())
                                .filter(file -> securesRaft(file, engine)))
                .findFirst();
    }

    private static boolean securesRaft(Field file, EngineProfile engine) {
        return engine.hazards().handshakes().values().stream()
                .anyMatch(pattern -> pattern.matcher(file.orEmpty()).find());
    }

    static boolean isYes(Field field) {
        return isAmong(YES, field);
    }

    private static boolean isAmong(Set<String> words, Field field) {
        return words.contains(field.orEmpty().toLowerCase(Locale.ROOT));
    }
}
