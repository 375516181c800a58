package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfile.AddOn;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a definition makes of a quorum component: read from it, or else known of the stock add-on.
 *
 * @param spec as it is written, if it is in view
 * @param addOn the stock one that it is, of an engine that has a profile
 * @param version that of its own image
 * @param volumes those that hold data; empty if they are not known
 * @param strategy empty if it is not known
 * @param lifecycle empty for an old add-on, which joins and removes nobody
 */
record ComponentDefinition(
        EngineProfile engine,
        Optional<Field> spec,
        Optional<AddOn> addOn,
        Optional<Declared<Version>> version,
        List<DataVolume> volumes,
        List<EngineMemorySetting> reservations,
        List<EngineFlag> flags,
        Optional<Strategy> strategy,
        int votingOrdinals,
        Optional<Field> unpaced,
        Optional<LifecycleActions> lifecycle) {

    /**
     * Where one directory is.
     *
     * @param names any of which a release of the definition mounts there; none if the directory is on no volume
     * @param places where it is inside that volume; empty if that is not known
     */
    record DataVolume(String role, String what, List<String> names, Set<String> places) {
        DataVolume(String role, String what, List<String> names) {
            this(role, what, names, Set.of());
        }
    }

    /** Which roles the definition flags as voting, which is all that KubeBlocks goes by. */
    enum Roles {
        NONE,
        SOME_VOTE,
        NONE_VOTE
    }

    record Strategy(Declared<String> name, Roles roles) {
        /** The most voters that it lets go together. */
        int batch(int voters) {
            if (roles == Roles.NONE || name.value().equals("Parallel")) {
                return voters;
            }
            if (!name.value().equals("BestEffortParallel")) {
                return 1;
            }
            // Roles without a vote go first, all together; then half of the followers, the other half and the leader.
            return roles == Roles.NONE_VOTE ? voters : Math.max(1, voters / 2);
        }
    }

    /** Nothing unless the definition is in view. */
    Optional<Field> field(String key) {
        return spec.isEmpty() ? spec : Optional.of(spec.get().get(key));
    }

    Optional<Field> pod() {
        return field(isLegacy() ? "podSpec" : "runtime");
    }

    /** An old add-on has no actions. */
    LifecycleActions.Support support(LifecycleAction action) {
        return lifecycle.map(it -> it.handler(action).support()).orElse(LifecycleActions.Support.MISSING);
    }

    boolean isLegacy() {
        return lifecycle.isEmpty();
    }
}
