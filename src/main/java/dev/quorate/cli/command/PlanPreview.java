package dev.quorate.cli.command;

import static dev.quorate.check.rule.Phrases.count;

import com.google.common.primitives.Ints;
import dev.quorate.check.baseline.ObjectTransition;
import dev.quorate.check.finding.Severity;
import dev.quorate.cli.input.CheckedChange;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.preview.PlanSimulator;
import dev.quorate.cluster.spec.AdoptionSource;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.manifest.Environment;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.value.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rehearses what a change does to each QuorumCluster, and puts it into words. */
final class PlanPreview {
    private static final String INDENT = "   ";
    private static final int MOST_PLANNED = 15;

    private final List<ObjectTransition> clusters;
    private final Map<ObjectId, List<Manifest>> operationsByCluster;
    private final List<Manifest> statefulSets;
    private final List<Manifest> refused;

    PlanPreview(CheckedChange change) {

        List<ObjectTransition> transitions = change.transitions().get();
        this.clusters = ofKind(transitions, "QuorumCluster").toList();
        // Operations that are created together run in the order of their names.
        this.operationsByCluster = ofKind(transitions, "QuorumOperation")
                .filter(it -> it.before().isEmpty())
                .map(ObjectTransition::manifest)
                .filter(it -> !it.read().get("status", "finishedAt").present())
                .sorted(Comparator.comparing(it -> it.id().name()))
                .collect(Collectors.groupingBy(PlanPreview::target, LinkedHashMap::new, Collectors.toList()));
        this.statefulSets = transitions.stream()
                .map(ObjectTransition::manifest)
                .filter(it -> it.id().kind().equals("StatefulSet"))
                .toList();
        this.refused = change.verdict().findings().stream()
                .filter(it -> it.severity() == Severity.ERROR)
                .flatMap(it -> it.scope().stream())
                .toList();
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (ObjectTransition cluster : clusters) {
            List<String> plan = plan(cluster);
            if (!plan.isEmpty()) {
                lines.add(heading(cluster.manifest()));
                plan.forEach(line -> lines.add(INDENT + line));
                lines.add("");
            }
        }
        Map<ObjectId, List<Manifest>> withoutCluster = new LinkedHashMap<>(operationsByCluster);
        clusters.stream()
                .filter(it -> it.after().isPresent())
                .forEach(it -> withoutCluster.remove(it.manifest().id()));
        withoutCluster.values().stream()
                .flatMap(List::stream)
                .forEach(operation ->
                        lines.addAll(List.of(heading(operation), INDENT + "No plan: its cluster was not found.", "")));
        return lines.isEmpty() ? List.of("No QuorumCluster has a step to take.", "") : lines;
    }

    private String heading(Manifest object) {
        SourceText source = object.source();
        return object + ", in " + source.environment().map(Environment::title).orElse(source.name());
    }

    private List<String> plan(ObjectTransition cluster) {
        Manifest manifest = cluster.manifest();
        List<Manifest> operations =
                cluster.after().isPresent() ? operationsByCluster.getOrDefault(manifest.id(), List.of()) : List.of();
        if (!cluster.changes() && operations.isEmpty()) {
            return List.of();
        }
        if (isRefused(manifest) || operations.stream().anyMatch(this::isRefused)) {
            return List.of("No steps: the change is refused, as the findings below say.");
        }
        ClusterSpec spec = specOf(manifest);
        Optional<ClusterSpec> old = cluster.before().map(it -> specOf(it.manifest()));
        EngineTraits traits =
                EngineCatalogue.named(spec.engine()).map(Engine::traits).orElse(null);
        if (traits == null) {
            return List.of("No steps. The operator has no driver for " + spec.engine() + ".");
        }
        // A waiver or a policy can let these through, and the operator still refuses them.
        Optional<String> objection = spec.objection(old, traits)
                .or(() -> old.flatMap(it -> it.objection(old, traits))
                        .map(it -> "The baseline could not have run. " + it));
        if (objection.isPresent()) {
            return List.of("No steps. " + objection.get());
        }
        PlanSimulator simulator = new PlanSimulator(manifest.id().name(), traits);
        cluster.before().ifPresent(before -> assume(simulator, before.manifest(), spec));
        Optional<AdoptionSource> adopted = spec.adopt().filter(it -> old.isEmpty());
        adopted.ifPresent(it -> simulator.assumeStatefulSet(
                it.statefulSet(), sizeOf(it, manifest).orElse(spec.replicas())));
        List<String> lines = new ArrayList<>();
        if (old.isPresent() || adopted.isPresent()) {
            lines.add("From " + state(simulator) + ", taking all to be healthy"
                    + simulator.leader().map(it -> " and " + it + " to lead").orElse("") + ":");
        }
        List<PlanSimulator.PlannedStep> steps =
                new ArrayList<>(cluster.after().isPresent() ? simulator.apply(spec) : simulator.delete(spec));
        operations.forEach(
                operation -> request(operation).ifPresent(request -> steps.addAll(simulator.perform(spec, request))));
        if (steps.isEmpty()) {
            return List.of(
                    cluster.after().isPresent()
                            ? "No member is touched."
                            : "No steps: terminationPolicy keeps the members running.");
        }
        lines.addAll(numbered(steps));
        if (cluster.after().isPresent() && !spec.stopped() && !spec.paused()) {
            int spare = traits.voting().failuresSurvived(simulator.voters().size());
            lines.add("Then it has %s, and survives %s.".formatted(state(simulator), count(spare, "failure")));
        }
        return lines;
    }

    private Optional<Integer> sizeOf(AdoptionSource source, Manifest cluster) {
        return statefulSets.stream()
                .filter(it -> it.id().name().equals(source.statefulSet())
                        && it.id().namespace().equals(cluster.id().namespace())
                        && it.source().environment().equals(cluster.source().environment()))
                .findFirst()
                .map(it -> it.read()
                        .get("spec", "replicas")
                        .scalar()
                        .map(Ints::tryParse)
                        .orElse(1))
                .filter(size -> size > 0 && size <= MOST_PLANNED);
    }

    /** Only a status knows the names of members that were replaced, and who leads. */
    private static void assume(PlanSimulator simulator, Manifest before, ClusterSpec spec) {
        // Whoever newly asks to finalise has an upgrade to finalise, from some earlier release.
        boolean pending = spec.finalizeVersion().isPresent()
                && !spec.finalizeVersion().equals(specOf(before).finalizeVersion());
        Field status = before.read().get("status");
        List<String> members = status.get("members").items().stream()
                .flatMap(member -> member.get("name").text().stream())
                .filter(name -> MemberRecord.numberOf(before.id().name(), name).isPresent())
                .distinct()
                .toList();
        simulator.assume(
                specOf(before),
                members,
                status.get("leader").text().orElse(""),
                status.get("dataVersion")
                        .scalar()
                        .flatMap(Version::parse)
                        .or(() -> Version.parse("1.0").filter(it -> pending)));
    }

    private static List<String> numbered(List<PlanSimulator.PlannedStep> steps) {
        int width = steps.stream().mapToInt(it -> it.step().length()).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (PlanSimulator.PlannedStep line : steps) {
            String voters = line.voters() == 0 ? "" : "%d of %d voters up".formatted(line.up(), line.voters());
            String padded = line.step() + " ".repeat(width - line.step().length());
            String outage = line.outage() ? ": NO QUORUM" : "";
            lines.add("%3d. %s  %s%s"
                    .formatted(lines.size() + 1, padded, voters, outage)
                    .stripTrailing());
        }
        return lines;
    }

    private static String state(PlanSimulator simulator) {
        return "%s (%s)".formatted(count(simulator.voters().size(), "voter"), String.join(", ", simulator.voters()));
    }

    private boolean isRefused(Manifest manifest) {
        return refused.stream().anyMatch(manifest::isVersionOf);
    }

    private static Stream<ObjectTransition> ofKind(List<ObjectTransition> transitions, String kind) {
        return transitions.stream()
                .filter(it -> it.manifest().id().group().equals("quorate.dev")
                        && it.manifest().id().kind().equals(kind));
    }

    private static ObjectId target(Manifest operation) {
        return new ObjectId(
                operation.id().group(),
                "QuorumCluster",
                operation.id().namespace(),
                operation.read().get("spec", "cluster").text().orElse(""));
    }

    private static Optional<OperationRequest> request(Manifest operation) {
        Field spec = operation.read().get("spec");
        String name = operation.id().name();
        return OperationRequest.parse(
                name,
                name,
                Instant.EPOCH,
                spec.get("type").text().orElse(null),
                spec.get("member").text().orElse(null),
                null,
                spec.get("acceptDataLoss").isTrue(),
                spec.get("cancel").isTrue());
    }

    private static ClusterSpec specOf(Manifest cluster) {
        return ClusterSpec.of(cluster.read().get("spec").plain().orElse(null));
    }
}
