package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Driver.Answer;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the operator can learn of the simulated engine, and how its calls fare. */
record SimulatedDriver(World world, SimulatedEngine engine, ClusterConnection connection) implements Driver {
    @Override
    public EngineView observe() {
        engine.whileAsked.run();
        world.interleave();
        engine.settle();
        world.invariants.look();
        Map<String, Report> reports = new TreeMap<>();
        connection.addresses().keySet().forEach(member -> reports.put(member, report(member)));
        boolean confirmed = engine.voters().stream()
                .anyMatch(it -> reports.containsKey(it) && reports.get(it).caughtUp());
        List<MemberEntry> entries = engine.membership.keySet().stream()
                .map(it -> new MemberEntry(
                        it,
                        engine.membership.get(it),
                        "",
                        false,
                        Stream.ofNullable(engine.ranges.departing.get(it))
                                .mapToLong(left -> left)
                                .findFirst()))
                .toList();
        return new EngineView(
                confirmed ? Optional.of(entries) : Optional.empty(),
                reports,
                Optional.of("ranges are under-replicated").filter(it -> engine.ranges.isWeak()),
                Optional.ofNullable(engine.ranges.format).filter(it -> confirmed),
                confirmed ? engine.data.health(answering()) : StorageHealth.NOTHING_AMISS);
    }

    @Override
    public DataAgreement compare() {
        world.interleave();
        return engine.data.compare(answering());
    }

    @Override
    public Vetting vet(Version release) {
        return new Vetting.Fit(
                connection.names().adoption().members().stream()
                        .map(it -> it.at(it.name(), 0))
                        .toList(),
                engine.traits().hasLearners() ? 0 : connection.addresses().size());
    }

    @Override
    public Answer ask(EngineCall call, String member) {
        world.interleave();
        world.invariants.asks(call, member);
        engine.requests.add(call + " " + member);
        world.trace("engine is asked to " + call + " " + member);
        Answer answer = answer(call, member);
        world.maybeCrash();
        return answer;
    }

    private List<String> answering() {
        return connection.addresses().keySet().stream()
                .filter(it -> report(it).caughtUp())
                .toList();
    }

    private Report report(String member) {
        if (!(engine.isCaughtUp(member)
                        || (engine.follows(member)
                                && world.record()
                                        .filter(ClusterRecord::isAdopting)
                                        .isPresent()))
                || engine.hiddenFromOperator.contains(member)) {
            return Report.unwell("it does not answer");
        }
        return engine.ranges.departing.containsKey(member)
                ? Report.DEPARTING
                : Report.serving(
                        member.equals(engine.leader) && engine.traits().leadership() != EngineTraits.Leadership.NONE);
    }

    private Answer answer(EngineCall call, String member) {
        if ((!engine.hasQuorum() && call != EngineCall.INITIATE)
                || world.mishap(0.1)
                || (call == EngineCall.REMOVE && engine.ranges.refusing)) {
            return new Answer.Refused("not now");
        }
        if (call == EngineCall.DEFRAGMENT) {
            return engine.data.defragment(member);
        }
        boolean unanswered = world.mishap(0.2);
        boolean later = engine.flavour == SimulatedEngine.Flavour.ASYNCHRONOUS
                || (unanswered && call != EngineCall.INITIATE && world.chance(0.5));
        if (!later) {
            engine.apply(call, member);
        } else if (!world.mishap(0.3)) {
            engine.queued.add(
                    new SimulatedEngine.Request(call, member, world.now().plusSeconds(world.oneOf(List.of(0, 1, 4)))));
        }
        return unanswered ? new Answer.Unknown("timed out") : new Answer.Taken();
    }
}
