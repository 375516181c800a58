package dev.quorate.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.model.Budget;
import dev.quorate.model.Context;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reading;
import dev.quorate.model.Rollout;
import dev.quorate.model.Workload;
import dev.quorate.reader.pod.Budgets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a custom resource that is one ensemble. */
public abstract class ResourceReader implements Reader {
    protected final EngineProfile engine;
    private final Kind kind;
    private final Set<String> versions;

    protected ResourceReader(EngineProfile engine, Kind kind, String... versions) {
        this.engine = engine;
        this.kind = kind;
        this.versions = Set.of(versions);
    }

    @Override
    public final Set<Kind> reads() {
        return Set.of(kind);
    }

    @Override
    public final Set<String> versions() {
        return versions;
    }

    @Override
    public final Set<Kind> consults() {
        return Set.of(Kind.BUDGET);
    }

    @Override
    public final void read(Reading.Builder reading, Context context) {
        Ensemble own = read(
                reading.root().get("spec"),
                reading.root().get("metadata"),
                reading.manifest().id().name());
        Map<String, String> labels = own.workload().podLabels();
        // Where the operator makes no budget, its user may have written one.
        reading.add(
                own.budget().isPresent() || labels.isEmpty()
                        ? own
                        : own.withBudget(Budgets.covering(labels, own.members().size(), reading.manifest(), context)));
    }

    protected abstract Ensemble read(Field spec, Field metadata, String name);

    /** One whose operator replaces a ready member at a time. */
    protected final Ensemble serial(
            Field spec,
            Membership membership,
            PodTemplate template,
            Optional<Budget> budget,
            Workload.Builder workload) {
        return new Ensemble(
                spec,
                "",
                engine,
                membership,
                List.of(template),
                Rollout.serial(spec),
                Optional.empty(),
                budget,
                workload.build());
    }
}
