package dev.quorate.policy;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import dev.quorate.policy.crd.Definitions;
import dev.quorate.policy.lookup.Environments;
import dev.quorate.policy.lookup.ManifestIndex;
import dev.quorate.policy.lookup.SideContext;
import dev.quorate.policy.schema.KubernetesSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds readings to the schema of their kind: Kubernetes' own, or a CRD in view. */
final class Schemas {
    private final Context before;
    private final Context after;

    /**
     * Finds the CRDs on each side.
     *
     * @param known those that are known apart from the input
     */
    Schemas(List<Manifest> old, List<Manifest> now, Context known) {
        this.before = among(old, known);
        this.after = among(now, known);
    }

    static Context among(List<Manifest> manifests, @Nullable Context others) {
        List<Manifest> crds = manifests.stream()
                .filter(it -> Reader.Kind.of(it.id()).equals(Reader.Kind.CRD))
                .toList();
        return new SideContext(new ManifestIndex(crds, Environments.ONE), others);
    }

    Reading checkNew(Sides.State state) {
        return Definitions.check(KubernetesSchema.check(state.reading(), state.dependencies()), after);
    }

    /** A CRD that arrives with the change shows the old object's faults too, and does not make them new. */
    Reading checkOld(Sides.State state) {
        Manifest old = state.reading().manifest();
        boolean hadCrd =
                !before.find(Reader.Kind.of(old.id()).definition(), old).isEmpty();
        return Definitions.check(
                KubernetesSchema.check(state.reading(), state.dependencies()), hadCrd ? before : after);
    }
}
