package dev.quorate.operator.store;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.cluster.state.Seeding;
import dev.quorate.model.change.OperationType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a record in the current format. Every name and spelling here is stored in users' clusters, so a change to
 * one needs a step in {@link RecordMigrations}. The planner's own types can change freely.
 */
record StoredRecord(
        String owner,
        String id,
        String restoredFrom,
        Values accepted,
        boolean founded,
        int nextNumber,
        int fencedBelow,
        List<Member> members,
        Map<String, Values> revisions,
        @JsonSetter(nulls = Nulls.SET) @Nullable InFlight inFlight,
        @JsonSetter(nulls = Nulls.SET) @Nullable Task task,
        @JsonSetter(nulls = Nulls.SET) @Nullable Seed seeding,
        @JsonSetter(nulls = Nulls.SET) @Nullable StoredAdoption adoption,
        Instant progressed) {

    record Values(Map<String, Object> values) {}

    record Member(
            String name,
            String stage,
            String revision,
            boolean proven,
            String claimUid,
            String version,
            String engineId,
            long remaining) {
        static Member of(MemberRecord member) {
            return new Member(
                    member.name(),
                    spell(member.stage()),
                    member.revision(),
                    member.verified(),
                    member.claimUid(),
                    member.version(),
                    member.engineId(),
                    member.replicasToMove());
        }

        MemberRecord toState() {
            return new MemberRecord(
                    name,
                    parse(stage, Stage.values(), StoredRecord::spell),
                    revision,
                    proven,
                    claimUid,
                    version,
                    engineId,
                    remaining);
        }
    }

    record InFlight(
            @JsonSetter(nulls = Nulls.SET) @Nullable String verb,
            String member,
            String podUid,
            Instant since,
            String refusal,
            boolean confirmed) {
        static InFlight of(InFlightStep step) {
            EngineCall call = step.call();
            return new InFlight(
                    call == null ? null : spell(call),
                    step.member(),
                    step.podUid(),
                    step.since(),
                    step.refusal(),
                    step.confirmed());
        }

        InFlightStep toState() {
            EngineCall call = verb == null ? null : parse(verb, EngineCall.values(), StoredRecord::spell);
            return new InFlightStep(call, member, podUid, since, refusal, confirmed);
        }
    }

    record Task(
            String uid,
            String type,
            String member,
            Instant started,
            Map<String, String> pods,
            String leader,
            List<String> done) {
        static Task of(RunningOperation operation) {
            return new Task(
                    operation.uid(),
                    spell(operation.type()),
                    operation.member(),
                    operation.started(),
                    operation.pods(),
                    operation.leader(),
                    operation.done());
        }

        RunningOperation toState() {
            return new RunningOperation(
                    uid, parse(type, OperationType.values(), StoredRecord::spell), member, started, pods, leader, done);
        }
    }

    record Seed(String founder, String source, long term, long index, long revision, String position) {
        static Seed of(Seeding seeding) {
            Position at = seeding.position();
            return new Seed(seeding.founder(), seeding.source(), at.term(), at.index(), at.revision(), at.text());
        }

        Seeding toState() {
            return new Seeding(founder, source, new Position(term, index, revision, position));
        }
    }

    static StoredRecord of(ClusterRecord record) {
        Map<String, Values> revisions = new TreeMap<>();
        record.revisions().forEach((name, pods) -> revisions.put(name, new Values(pods.values())));
        InFlightStep step = record.inFlight();
        RunningOperation operation = record.operation();
        Seeding seeding = record.seeding();
        Adoption adoption = record.adoption();
        return new StoredRecord(
                record.owner(),
                record.origin().id(),
                record.origin().restoredFrom(),
                new Values(record.accepted().values()),
                record.founded(),
                record.nextNumber(),
                record.fencedBelow(),
                record.members().stream().map(Member::of).toList(),
                revisions,
                step == null ? null : InFlight.of(step),
                operation == null ? null : Task.of(operation),
                seeding == null ? null : Seed.of(seeding),
                adoption == null ? null : StoredAdoption.of(adoption),
                record.lastProgress());
    }

    /** Throws an IllegalArgumentException for what no operator would have written. */
    ClusterRecord toState() {
        if (!members.stream().map(Member::revision).allMatch(revisions::containsKey)) {
            throw new IllegalArgumentException("a revision is missing");
        }
        Map<String, PodValues> podValues = new TreeMap<>();
        revisions.forEach((name, stored) -> podValues.put(name, new PodValues(stored.values())));
        return new ClusterRecord(
                owner,
                new ClusterRecord.Origin(id, restoredFrom),
                new ClusterSpec(accepted.values()),
                founded,
                nextNumber,
                fencedBelow,
                members.stream().map(Member::toState).toList(),
                podValues,
                inFlight == null ? null : inFlight.toState(),
                task == null ? null : task.toState(),
                seeding == null ? null : seeding.toState(),
                adoption == null ? null : adoption.toState(),
                progressed);
    }

    private static String spell(Stage stage) {
        return switch (stage) {
            case SEEDING -> "SEEDING";
            case NEW -> "NEW";
            case LEARNING -> "LEARNING";
            case VOTING -> "VOTING";
            case LEAVING -> "LEAVING";
            case GONE -> "GONE";
        };
    }

    private static String spell(EngineCall call) {
        return switch (call) {
            case ADD -> "ADD";
            case PROMOTE -> "PROMOTE";
            case REMOVE -> "REMOVE";
            case HAND_OVER -> "HAND_OVER";
            case RECALL -> "RECALL";
            case INITIATE -> "INITIATE";
            case HOLD_FORMAT -> "HOLD_FORMAT";
            case RELEASE_FORMAT -> "RELEASE_FORMAT";
            case DEFRAGMENT -> "DEFRAGMENT";
            case CLEAR_ALARM -> "CLEAR_ALARM";
        };
    }

    private static String spell(OperationType type) {
        return switch (type) {
            case RESTART -> "RESTART";
            case SWITCHOVER -> "SWITCHOVER";
            case RECOVER -> "RECOVER";
            case DEFRAGMENT -> "DEFRAGMENT";
            case REPLACE_MEMBER -> "REPLACE_MEMBER";
        };
    }

    static <T> T parse(String text, T[] constants, Function<T, String> spelling) {
        return Stream.of(constants)
                .filter(it -> spelling.apply(it).equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this operator does not know " + text));
    }
}
