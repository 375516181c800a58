package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * -Dseeds=N runs more seeds, -Dfirst=N starts at a later one, -Dflavour=PATTERN takes only some engines, -Dadopting=SHARE sets how many of those that can begin with an adoption, and -Dseed=N replays
 * one and prints its whole story.
 */
class SimulationTest {
    private static final int LINES_OF_A_FAILURE = 60;
    private static final int MOST_FAILURES = 25;

    @Test
    void keepsTheInvariantThenConvergesThenFallsSilent() {
        Long only = Long.getLong("seed");
        int seeds = only == null ? Integer.getInteger("seeds", 300) : 1;
        List<SimulatedEngine.Flavour> flavours = Stream.of(SimulatedEngine.Flavour.values())
                .filter(it -> it.name().matches(System.getProperty("flavour", ".*")))
                .toList();
        List<String> failures = new ArrayList<>();
        int converged = 0;
        Map<String, Integer> met = new TreeMap<>();
        for (long i = 0; i < seeds && failures.size() < MOST_FAILURES; i++) {
            long seed = only == null ? Long.getLong("first", 0) + i : only;
            Simulation simulation = new Simulation(seed, flavours.get(Math.floorMod(seed, flavours.size())));
            try {
                Simulation.Outcome outcome = simulation.run();
                converged += outcome == Simulation.Outcome.BEYOND_REPAIR ? 0 : 1;
                if (!simulation.world.old.members.isEmpty()) {
                    met.merge("adoptions " + outcome, 1, Integer::sum);
                }
            } catch (AssertionError | RuntimeException e) {
                System.err.printf("Seed %d fails: %.400s%n", seed, e.toString().replace('\n', ' '));
                List<String> story = simulation.world.trace();
                int from = only == null
                        ? Math.max(0, story.size() - (failures.isEmpty() ? LINES_OF_A_FAILURE : 0))
                        : story.size();
                failures.add("%s\nReplay with -Dseed=%d: %s"
                        .formatted(String.join("\n", story.subList(from, story.size())), seed, e));
            }
            Invariants seen = simulation.world.invariants;
            Map.of(
                            "backups",
                            seen.backups.succeeded,
                            "deletions",
                            seen.backups.pruned,
                            "restores",
                            seen.recovery.restores,
                            "recoveries",
                            seen.recovery.recoveries,
                            "defragmentations",
                            simulation.world.engine.data.defragmentations)
                    .forEach((what, count) -> met.merge(what, count, Integer::sum));
            if (i % 1_000 == 999) {
                System.out.printf("%d seeds so far, %d failed%n", i + 1, failures.size());
            }
            if (only != null) {
                simulation.world.trace().forEach(System.out::println);
            }
        }
        assertThat(failures).isEmpty();
        System.out.printf(
                "%d seeds: %d converged, %d lost too many disks and said so; %s%n",
                seeds, converged, seeds - converged, met);
        assertThat(only != null || converged >= 0.9 * seeds)
                .as("most storms leave something to converge")
                .isTrue();
    }

    @Test
    void aSeedReplays() {
        Simulation first = new Simulation(7, SimulatedEngine.Flavour.ASYNCHRONOUS);
        Simulation second = new Simulation(7, SimulatedEngine.Flavour.ASYNCHRONOUS);
        first.run();
        second.run();
        assertThat(second.world.trace()).hasSizeGreaterThan(50).isEqualTo(first.world.trace());
    }
}
