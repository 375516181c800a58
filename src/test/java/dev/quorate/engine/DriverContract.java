package dev.quorate.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.plan.EngineView;
import dev.quorate.plan.EngineView.Report;
import dev.quorate.plan.EngineView.Seat;
import dev.quorate.plan.Traits;
import dev.quorate.plan.Verb;
import dev.quorate.standin.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the planner relies on in every driver. */
public abstract class DriverContract<B extends Bench> {
    public static final Shell NO_SHELL = (member, command, limit) -> Optional.empty();

    protected static final List<String> FOUNDERS = List.of("demo-0", "demo-1", "demo-2");

    protected B bench;

    protected abstract B open(Path folder) throws Exception;

    @BeforeEach
    void found(@TempDir Path folder) throws Exception {
        bench = open(folder);
        bench.found();
        await("the founders serve", view -> serves(view, FOUNDERS));
    }

    @AfterEach
    void close() throws IOException {
        bench.close();
    }

    @Test
    void aMemberJoinsAndAnotherLeavesThoughEachRequestIsRepeated() throws Exception {
        Traits traits = bench.traits();
        if (traits.learners()) {
            askUntil(Verb.ADD, "demo-3", view -> seat(view, "demo-3").isPresent());
            assertThat(seat(bench.driver().observe(), "demo-3").orElseThrow().voter())
                    .isFalse();
        }
        bench.join("demo-3");
        List<String> four = List.of("demo-0", "demo-1", "demo-2", "demo-3");
        if (!traits.joinsUnasked()) {
            askUntil(traits.learners() ? Verb.PROMOTE : Verb.ADD, "demo-3", view -> serves(view, four));
        }
        EngineView view = await("four serve", it -> serves(it, four));
        String leaver = FOUNDERS.stream()
                .filter(it -> !view.reports().get(it).leader())
                .findFirst()
                .orElseThrow();
        List<String> rest = four.stream().filter(it -> !it.equals(leaver)).toList();
        askUntil(Verb.REMOVE, leaver, it -> serves(it, rest));
    }

    @Test
    void leadershipMovesOnlyWhereTheTraitsSaySo() {
        EngineView view = await("they serve", it -> serves(it, FOUNDERS));
        assertThat(view.reports().values())
                .filteredOn(Report::leader)
                .hasSize(bench.traits().leadership() == Traits.Leadership.NONE ? 0 : 1);
        String heir = FOUNDERS.stream()
                .filter(it -> !view.reports().get(it).leader())
                .findFirst()
                .orElseThrow();
        if (bench.traits().leadership() == Traits.Leadership.TRANSFERABLE) {
            askUntil(Verb.HAND_OVER, heir, it -> it.reports().get(heir).leader());
        } else {
            assertThat(ask(Verb.HAND_OVER, heir)).isInstanceOf(Driver.Answer.Refused.class);
        }
    }

    @Test
    void aSilentMemberKeepsItsSeatAndWithoutAQuorumNobodyIsBelieved() throws Exception {
        bench.stop("demo-2");
        EngineView view = await(
                "two serve",
                it -> it.roster().isPresent() && it.reports().get("demo-0").caughtUp());
        assertThat(view.roster().orElseThrow()).extracting(Seat::member).containsExactlyInAnyOrderElementsOf(FOUNDERS);
        assertThat(view.reports().get("demo-2"))
                .matches(it -> !it.caughtUp() && !it.trouble().isEmpty());

        bench.stop("demo-1");
        EngineView alone = await("the quorum is missed", it -> it.roster().isEmpty());
        assertThat(alone.reports().values()).noneMatch(Report::caughtUp);
    }

    protected EngineView await(String what, Predicate<EngineView> wanted) {
        AtomicReference<EngineView> seen = new AtomicReference<>();
        Await.until(
                what, () -> wanted.test(seen.updateAndGet(last -> bench.driver().observe())));
        return seen.get();
    }

    protected Driver.Answer ask(Verb verb, String member) {
        AtomicReference<Driver> driver = new AtomicReference<>();
        Await.until(
                "a quorum answers",
                () -> driver.updateAndGet(last -> bench.driver())
                        .observe()
                        .roster()
                        .isPresent());
        return driver.get().ask(verb, member);
    }

    /** And once more, which must change nothing. */
    protected void askUntil(Verb verb, String member, Predicate<EngineView> landed) {
        Await.until(verb + " " + member + " lands", () -> {
            Driver driver = bench.driver();
            EngineView view = driver.observe();
            if (view.roster().isPresent() && !landed.test(view)) {
                driver.ask(verb, member);
            }
            return view.roster().isPresent() && landed.test(view);
        });
        ask(verb, member);
        await(verb + " " + member + " still holds", landed);
    }

    protected static Optional<Seat> seat(EngineView view, String member) {
        return view.roster().stream()
                .flatMap(List::stream)
                .filter(it -> it.member().equals(member))
                .findFirst();
    }

    protected static boolean serves(EngineView view, List<String> members) {
        return view.roster().filter(seats -> seats.size() == members.size()).isPresent()
                && members.stream()
                        .allMatch(it -> seat(view, it).filter(Seat::voter).isPresent()
                                && view.reports().get(it).caughtUp());
    }
}
