package dev.quorate.cluster.plan;

import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.model.change.OperationType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * The cluster that a planner scenario describes, one fact to a line. Unless a line says otherwise, it is an etcd of three
 * replicas, and each member is a healthy voter with the newest spec. It has a quorum if a majority of its voters answer.
 *
 * <pre>
 * engine ID
 * spec FIELD=VALUE...                 replicas, stopped, paused or terminationPolicy
 * kv-N [STATE...] [data=GROUP]        see {@link State}; members of one group were found to hold the same data
 * operation TYPE [kv-N] [running] [consented] [cancelled] [deleted] [overdue]
 * overdue                             nothing has moved for longer than the progress deadline
 * deleted                             the QuorumCluster is being deleted
 * </pre>
 */
final class GivenCluster {
    private static final Instant NOW = Instant.parse("2030-01-01T12:00:00Z");
    private static final Instant LONG_AGO = NOW.minusSeconds(3_600);
    private static final long DEADLINE_SECONDS = 600;

    /** Written in lower case, with hyphens. */
    private enum State {
        LEADER,
        /** Not in the membership yet. */
        NEW,
        LEARNER,
        /** Its removal has been sent. */
        LEAVING,
        /** The engine is moving its data away. */
        DECOMMISSIONING,
        LEFT,
        /** It runs an earlier spec. */
        OUTDATED,
        /** It has not been healthy since it got its pod. */
        UNVERIFIED,
        LAGGING,
        /** It is caught up, but fails its probe. */
        UNREADY,
        /** Its pod is starting. */
        DOWN,
        FAILING,
        NO_POD,
        /** It holds the disruption Lease. */
        EVICTING,
        CLAIM_GONE,
        CLAIM_DELETING,
        /** Its claim is marked, and clients are kept from it. */
        DIVERGED;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private record Member(String name, Set<State> states) {
        boolean is(State... any) {
            return Stream.of(any).anyMatch(states::contains);
        }

        Stage stage() {
            return is(State.NEW)
                    ? Stage.NEW
                    : is(State.LEARNER)
                            ? Stage.LEARNING
                            : is(State.LEAVING) ? Stage.LEAVING : is(State.LEFT) ? Stage.GONE : Stage.VOTING;
        }

        boolean votes() {
            return !is(State.NEW, State.LEARNER, State.LEFT);
        }

        boolean runs() {
            return !is(State.NO_POD, State.DOWN, State.FAILING);
        }

        String podUid() {
            return "pod-" + name;
        }

        String claimUid() {
            return "claim-" + name;
        }
    }

    private final Map<String, Object> fields = new TreeMap<>(Map.of("engine", "etcd", "version", "1.0.0"));
    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, Set<String>> dataGroups = new TreeMap<>();
    private final List<OperationRequest> requests = new ArrayList<>();
    private Optional<RunningOperation> running = Optional.empty();
    private int operations;
    private boolean overdue;
    private boolean deleted;

    /** Throws an IllegalArgumentException that names the first word which it does not know. */
    void read(String line) {
        List<String> words = new ArrayList<>(List.of(line.split(" +")));
        String first = words.remove(0);
        switch (first) {
            case "engine" ->
                fields.put("engine", take(words, EngineCatalogue::named).id());
            case "spec" -> words.removeIf(this::readField);
            case "operation" -> readOperation(words);
            case "overdue" -> overdue = true;
            case "deleted" -> deleted = true;
            default -> readMember(first, words);
        }
        if (!words.isEmpty()) {
            throw unknown(words.get(0));
        }
    }

    private boolean readField(String word) {
        boolean known =
                word.matches("replicas=\\d+|(stopped|paused)=true|terminationPolicy=(Retain|Delete|DoNotTerminate)");
        if (known) {
            String[] field = word.split("=", 2);
            fields.put(field[0], new Yaml().load(field[1]));
        }
        return known;
    }

    private void readMember(String name, List<String> words) {
        if (!isMemberName(name)) {
            throw unknown(name);
        }
        Set<State> states = Stream.of(State.values())
                .filter(state -> words.remove(state.word()))
                .collect(Collectors.toSet());
        if (members.put(name, new Member(name, states)) != null) {
            throw new IllegalArgumentException(name + " is described twice");
        }
        words.stream().filter(word -> word.startsWith("data=")).findFirst().ifPresent(group -> {
            words.remove(group);
            dataGroups.computeIfAbsent(group, it -> new TreeSet<>()).add(name);
        });
    }

    private void readOperation(List<String> words) {
        String name = "op-" + ++operations;
        OperationType type = take(words, OperationType::named);
        String member = !words.isEmpty() && isMemberName(words.get(0)) ? words.remove(0) : "";
        if (words.remove("running")) {
            running = Optional.of(new RunningOperation(
                    name, type, member, words.remove("overdue") ? LONG_AGO : NOW, Map.of(), "", List.of()));
        }
        if (!words.remove("deleted")) {
            requests.add(new OperationRequest(
                    name,
                    name,
                    type,
                    member,
                    NOW,
                    Duration.ofSeconds(DEADLINE_SECONDS),
                    words.remove("consented"),
                    words.remove("cancelled")));
        }
    }

    Observation observation() {
        ClusterSpec spec = new ClusterSpec(fields);
        ClusterSpec earlier = ClusterSpec.of(Map.of("version", "0.9.0"));
        ClusterRecord record = ClusterRecord.initial("kv", earlier, LONG_AGO)
                .accepting("kv", spec)
                .asFounded()
                .withOperation(running.map(this::withItsPods).orElse(null));
        Map<String, PodState> pods = new TreeMap<>();
        Map<String, ClaimState> claims = new TreeMap<>();
        for (Member member : members.values()) {
            PodValues values = (member.is(State.OUTDATED) ? earlier : spec).pods();
            boolean joining = member.is(State.NEW, State.LEARNER);
            record = record.with(new MemberRecord(
                    member.name(),
                    member.stage(),
                    values.revision(),
                    !joining && !member.is(State.UNVERIFIED),
                    member.claimUid(),
                    joining ? "" : values.version(),
                    "",
                    0));
            if (!member.is(State.NO_POD)) {
                pods.put(member.name(), pod(member, values.revision()));
            }
            if (!member.is(State.CLAIM_GONE)) {
                claims.put(
                        member.name(),
                        new ClaimState(
                                member.claimUid(),
                                member.is(State.CLAIM_DELETING),
                                spec.storage(),
                                spec.storage(),
                                Optional.empty(),
                                false,
                                member.is(State.DIVERGED),
                                ""));
            }
        }
        return new Observation(
                NOW,
                new DesiredCluster(
                        "db",
                        "kv",
                        "kv",
                        spec,
                        Optional.empty(),
                        deleted ? DesiredCluster.Deletion.ASKED : DesiredCluster.Deletion.NONE,
                        false),
                EngineCatalogue.named(spec.engine()).orElseThrow().traits(),
                Optional.of(record),
                pods,
                claims,
                engine(),
                dataGroups.size() > 1 ? new DataAgreement.Differ(List.copyOf(dataGroups.values())) : DataAgreement.SAME,
                requests,
                Backups.NONE,
                Map.of(),
                Predecessor.NONE,
                members.values().stream()
                        .filter(it -> it.is(State.EVICTING))
                        .findFirst()
                        .map(it -> new Observation.Holder(it.name(), it.podUid())),
                overdue ? LONG_AGO : NOW,
                Map.of());
    }

    /** A restart that is running has not replaced any pod yet. */
    private RunningOperation withItsPods(RunningOperation operation) {
        return operation.withPods(members.values().stream()
                .filter(it -> operation.type() == OperationType.RESTART)
                .filter(it -> operation.member().isEmpty() || operation.member().equals(it.name()))
                .collect(Collectors.toMap(Member::name, Member::podUid)));
    }

    private static PodState pod(Member member, String revision) {
        PodState.Phase phase = member.is(State.FAILING)
                ? PodState.Phase.FAILING
                : member.is(State.DOWN)
                        ? PodState.Phase.STARTING
                        : member.is(State.UNREADY) ? PodState.Phase.RUNNING : PodState.Phase.READY;
        boolean hasClients = member.stage() == Stage.VOTING && !member.is(State.DIVERGED);
        return new PodState(
                member.podUid(),
                revision,
                phase,
                true,
                hasClients,
                true,
                PodState.ExitCause.OTHER,
                member.is(State.FAILING) ? "its container crashes" : "",
                LONG_AGO,
                LONG_AGO);
    }

    private EngineView engine() {
        List<Member> voters = members.values().stream().filter(Member::votes).toList();
        boolean quorum = 2
                        * voters.stream()
                                .filter(it -> it.runs() && !it.is(State.LAGGING))
                                .count()
                > voters.size();
        List<MemberEntry> membership = members.values().stream()
                .filter(it -> !it.is(State.NEW, State.LEFT))
                .map(it -> new MemberEntry(
                        it.name(),
                        it.votes(),
                        "",
                        false,
                        it.is(State.DECOMMISSIONING) ? OptionalLong.of(10) : OptionalLong.empty()))
                .toList();
        return new EngineView(
                Optional.of(membership).filter(it -> quorum),
                members.values().stream()
                        .filter(Member::runs)
                        .collect(Collectors.toMap(
                                Member::name, it -> quorum ? report(it) : Report.unwell("it has no leader"))));
    }

    private static Report report(Member member) {
        return member.is(State.DECOMMISSIONING)
                ? Report.DEPARTING
                : member.is(State.LAGGING) ? Report.behind(5_000) : Report.serving(member.is(State.LEADER));
    }

    private static boolean isMemberName(String word) {
        return MemberRecord.numberOf("kv", word).isPresent();
    }

    private static <T> T take(List<String> words, Function<String, Optional<T>> lookup) {
        String word = words.isEmpty() ? "" : words.remove(0);
        return lookup.apply(word).orElseThrow(() -> unknown(word));
    }

    private static IllegalArgumentException unknown(String word) {
        return new IllegalArgumentException("\"%s\" is not known here".formatted(word));
    }
}
