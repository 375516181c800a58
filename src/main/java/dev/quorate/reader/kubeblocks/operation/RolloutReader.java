package dev.quorate.reader.kubeblocks.operation;

import dev.quorate.manifest.Field;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import dev.quorate.reader.kubeblocks.Api;
import java.util.Set;

/** Reads the Rollouts that have yet to act. */
public final class RolloutReader implements Reader {
    @Override
    public Role role() {
        return Role.OPERATES;
    }

    @Override
    public Set<Kind> reads() {
        return Set.of(new Kind(Api.APPS, "Rollout"));
    }

    @Override
    public Set<Kind> consults() {
        return Set.of(Api.CLUSTER);
    }

    @Override
    public void read(Reading.Builder reading, Context context) {
        Field spec = reading.root().get("spec");
        Field state = reading.root().get("status", "state");
        if (state.is("Succeed")) {
            return;
        }
        if (state.is("Rolling") || state.is("Error")) {
            spec.unknown(
                    "This Rollout has begun and its Cluster holds part of the result, so an edit to it is not judged.",
                    "Let it finish, and make further changes in a new one.");
            Edits.target(spec.get("clusterName"))
                    .filter(it -> state.is("Rolling"))
                    .ifPresent(target -> reading.actsOn(target.value()));
        } else {
            RolloutRequest.read(spec).ifPresent(reading::add);
        }
    }
}
