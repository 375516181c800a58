package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.Declared;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Flag;
import dev.quorate.model.Lifecycle;
import dev.quorate.model.Reservation;
import java.util.List;
import java.util.Optional;

/**
 * What a definition makes of a quorum component: read from it, or else known of the stock add-on.
 *
 * @param pod its pod's specification, if it is in view
 * @param volumes those that hold data; empty if they are not known
 * @param strategy empty if it is not known
 * @param lifecycle empty for an old add-on, which joins and removes nobody
 */
record Definition(
        EngineProfile engine,
        Optional<Field> pod,
        List<DataVolume> volumes,
        List<Reservation> reservations,
        List<Flag> flags,
        Optional<Strategy> strategy,
        int votingOrdinals,
        Optional<Field> unpaced,
        Optional<Lifecycle> lifecycle) {

    /**
     * Where one directory is.
     *
     * @param names any of which a release of the definition mounts there; none if the directory is on no volume
     */
    record DataVolume(String role, String what, List<String> names) {}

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

    boolean isLegacy() {
        return lifecycle.isEmpty();
    }
}
