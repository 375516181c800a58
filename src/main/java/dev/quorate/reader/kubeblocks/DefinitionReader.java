package dev.quorate.reader.kubeblocks;

import dev.quorate.model.Context;
import dev.quorate.model.Engines;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import java.util.List;
import java.util.Set;

/** Reads a ComponentDefinition for its own sake, whether or not a Cluster in view uses it. */
public final class DefinitionReader implements Reader {
    private final Engines engines;

    public DefinitionReader(Engines engines) {
        this.engines = engines;
    }

    @Override
    public Role role() {
        return Role.DEFINES;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(Api.COMPONENT_DEFINITION, Api.CLUSTER_DEFINITION);
    }

    @Override
    public Set<Kind> consults() {
        return Set.of(Kind.CONFIG_MAP);
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        // A ClusterDefinition has no actions, so it matters only through the Clusters that use it.
        if (Kind.of(reading.manifest().id()).equals(Api.CLUSTER_DEFINITION)) {
            return;
        }
        new DefinitionSpec(reading.root().get("spec"), reading.manifest().id().name(), List.of(), engines, context)
                .read()
                .flatMap(Definition::lifecycle)
                .ifPresentOrElse(reading::add, reading::forgetRemarks);
    }
}
