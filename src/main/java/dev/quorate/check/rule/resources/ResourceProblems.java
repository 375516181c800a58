package dev.quorate.check.rule.resources;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the amounts that cannot work. Verdicts go by value alone, so spelling never changes one. */
public final class ResourceProblems {
    private static final List<String> COUNTED_IN_BYTES = List.of(ContainerResources.MEMORY, "ephemeral-storage");

    private static final Map<String, Quantity> LARGEST_REQUESTS = Map.of(
            "cpu",
            new Quantity(BigDecimal.valueOf(100)),
            ContainerResources.MEMORY,
            new Quantity(BigDecimal.valueOf(256L << 30)));
    private static final BigDecimal FLOOR_OVER_SMALLEST_START = BigDecimal.valueOf(4);
    private static final BigDecimal FLOOR_OVER_SMALLEST_RUN = BigDecimal.valueOf(3);

    private final Map<String, StandingProblem> faults = new LinkedHashMap<>();
    /** Whether one of them keeps a pod from ever running. */
    private boolean fatal;

    /** Leads each key, so that a sidecar's old fault does not excuse the engine's. */
    private String holder = "";

    static List<StandingProblem> of(Ensemble ensemble) {
        return List.copyOf(in(ensemble).faults.values());
    }

    private static ResourceProblems in(Ensemble ensemble) {
        ResourceProblems found = new ResourceProblems();
        for (PodTemplate template : ensemble.templates()) {
            PodTemplate.Compute compute = template.compute();
            found.holder = "engine ";
            found.engine(compute.engine(), ensemble.engine(), compute.reservations());
            found.holder = "";
            compute.others().forEach(resources -> found.container(resources, Quantity.MEBIBYTE));
            template.storage().claims().forEach(claim -> claim.size().ifPresent(found::claim));
        }
        return found;
    }

    static List<StandingProblem> of(List<ContainerResources> resources, List<Declared<Quantity>> claimSizes) {
        ResourceProblems found = new ResourceProblems();
        resources.forEach(each -> found.container(each, Quantity.MEBIBYTE));
        claimSizes.forEach(found::claim);
        return List.copyOf(found.faults.values());
    }

    /** Whether the change lets pods start that could not. Such a repair is not refused for what else is wrong. */
    public static boolean fixesUnstartablePods(Change change) {
        return !change.replacedVoters().isEmpty()
                && change.before().filter(before -> in(before).fatal).isPresent()
                && !in(change.after()).fatal;
    }

    private void engine(ContainerResources resources, EngineProfile engine, List<EngineMemorySetting> reservations) {
        Quantity floor = engine.memoryFloor();
        container(resources, floor);
        // A node of an engine that spreads its data may fill a large machine.
        if (!engine.voting().perRange()) {
            oversized(resources);
        }
        Optional<Declared<Quantity>> found =
                resources.limit(ContainerResources.MEMORY).filter(it -> !lacksUnit(it.value()));
        if (found.isEmpty()) {
            return;
        }
        Quantity limit = found.get().value();
        Quantity reserved = reservations.stream().map(it -> it.under(limit)).reduce(Quantity.ZERO, Quantity::plus);
        if (limit.isBelow(floor)) {
            // The floor leaves room to catch up, so an idle member runs, and holds data, well below it.
            fatal |= limit.times(FLOOR_OVER_SMALLEST_START).isBelow(floor);
            boolean certain = limit.times(FLOOR_OVER_SMALLEST_RUN).isBelow(floor);
            add(Problem.of(
                            certain ? Severity.ERROR : Severity.WARNING,
                            found.get().field(),
                            "A memory limit of %s is below the %s that %s needs: a member is killed as it starts or catches up."
                                    .formatted(limit.bytes(), floor.bytes(), engine.title()),
                            "Allow at least %s, and far more for real data.".formatted(floor.bytes()))
                    .comparedBy("floor", floor.over(limit)));
        } else if (!reserved.isBelow(limit) && reservations.stream().anyMatch(EngineMemorySetting::byDefault)) {
            String name = reservations.get(0).name();
            add(Problem.warning(
                            found.get().field(),
                            "Nothing sets the %s, so the image lets it grow to %s, and the memory limit is %s: a member is killed once it does."
                                    .formatted(name, reserved.bytes(), limit.bytes()),
                            "Set the %s to about three quarters of the limit.".formatted(name))
                    .comparedBy("reserved by default", reserved.over(limit)));
        } else if (!reserved.isBelow(limit)) {
            String names = reservations.stream().map(EngineMemorySetting::name).collect(Collectors.joining(" and "));
            add(Problem.error(
                            found.get().field(),
                            "The %s may grow to %s and the memory limit is %s: every member is killed once it does."
                                    .formatted(names, reserved.bytes(), limit.bytes()),
                            "Raise the limit, or keep the %s to about three quarters of it.".formatted(names))
                    .comparedBy("reserved", reserved.over(limit)));
        }
    }

    /** A limit with no request is the request too. */
    private void oversized(ContainerResources resources) {
        LARGEST_REQUESTS.forEach((resource, largest) -> Optional.ofNullable(
                        resources.requests().get(resource))
                .or(() -> resources.limit(resource))
                .filter(it -> !it.value().isBelow(largest))
                .ifPresent(request -> add(Problem.warning(
                                request.field(),
                                "Few nodes have room for a %s request of %s: a member that restarts may never be scheduled."
                                        .formatted(resource, spelling(request)),
                                "Check the unit, as in 500m or 512Mi.")
                        .comparedBy("oversized " + resource, request.value().over(largest)))));
    }

    private void container(ContainerResources resources, Quantity floor) {
        for (String resource : COUNTED_IN_BYTES) {
            Optional<Declared<Quantity>> request =
                    Optional.ofNullable(resources.requests().get(resource));
            Optional<Declared<Quantity>> limit = resources.limit(resource);
            if (!lacksUnit(request) && !lacksUnit(limit)) {
                continue;
            }
            Optional<Quantity> meantLimit = limit.map(it -> UnitGuess.meant(it, false));
            boolean guessWorks = meantLimit.isEmpty()
                    || !((resource.equals(ContainerResources.MEMORY)
                                    && meantLimit.get().isBelow(floor))
                            || request.filter(it -> meantLimit.get().isBelow(UnitGuess.meant(it, false)))
                                    .isPresent());
            request.ifPresent(it -> unit(
                    "request", resource + " request", it, "the scheduler sets nothing aside for the pod", guessWorks));
            fatal |= lacksUnit(limit);
            limit.ifPresent(it -> unit("limit", resource + " limit", it, "the pod can never run", guessWorks));
        }
        resources.requests().forEach((resource, request) -> {
            Optional<Declared<Quantity>> limit = resources.limit(resource);
            if (limit.isPresent()
                    && limit.get().value().isBelow(request.value())
                    && !(COUNTED_IN_BYTES.contains(resource) && lacksUnit(limit))) {
                aboveLimit(resource, request, limit.get());
            }
        });
    }

    private void aboveLimit(String resource, Declared<Quantity> request, Declared<Quantity> limit) {
        fatal = true;
        String message = "The %s request of %s is above its limit of %s: Kubernetes refuses to create the pod."
                .formatted(resource, spelling(request), spelling(limit));
        Problem problem = Problem.error(request.field(), message, "Lower the request or raise the limit.");
        add(problem.orAt(limit.field())
                .comparedBy("above " + resource, request.value().over(limit.value())));
    }

    private void claim(Declared<Quantity> size) {
        if (size.value().isZero()) {
            add(Problem.error(
                            size.field(),
                            "Kubernetes refuses a claim of size zero, so the pod is never created.",
                            "Give it a size, such as 10Gi.")
                    .comparedBy("empty claim"));
        }
        unit("claim", "volume size", size, "the volume cannot hold the data", true);
    }

    private void unit(String kind, String what, Declared<Quantity> amount, String harm, boolean guessWorks) {
        if (!lacksUnit(amount.value())) {
            return;
        }
        Optional<String> guess =
                UnitGuess.spelling(amount, kind.equals("claim")).filter(it -> guessWorks);
        List<Edit> edits = new ArrayList<>();
        guess.ifPresent(spelling -> edits.add(new Edit.Set(amount.field(), spelling)));
        add(Problem.error(
                        amount.field(),
                        "A %s of %s means %s: %s."
                                .formatted(
                                        what, spelling(amount), amount.value().bytes(), harm),
                        guess.map("Write the unit, as in %s."::formatted).orElse("Write the size in Mi or Gi."))
                .withFix(false, "Write " + guess.orElse(""), edits)
                .comparedBy("unit %s %s %s".formatted(kind, what, amount.value())));
    }

    /** Zero is how one asks for nothing, and nobody means less than a mebibyte. */
    static boolean lacksUnit(Quantity amount) {
        return !amount.isZero() && amount.isBelow(Quantity.MEBIBYTE);
    }

    private static boolean lacksUnit(Optional<Declared<Quantity>> amount) {
        return amount.isPresent() && lacksUnit(amount.get().value());
    }

    private static String spelling(Declared<Quantity> amount) {
        return amount.field().scalar().orElseGet(amount.value()::toString);
    }

    /** Templates share fields, which are reported once. */
    private void add(StandingProblem fault) {
        faults.putIfAbsent(
                fault.key() + fault.problem().fields().get(0),
                new StandingProblem(holder + fault.key(), fault.extent(), fault.problem()));
    }
}
