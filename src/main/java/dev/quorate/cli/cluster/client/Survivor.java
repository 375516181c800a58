package dev.quorate.cli.cluster.client;

import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import java.util.Optional;

/**
 * What is left of one member's data.
 *
 * @param diverged whether it was found to differ from the majority's
 */
record Survivor(String member, JobOutcome reading, boolean diverged) {
    static Survivor unknown(String member, String cause) {
        return new Survivor(member, new JobOutcome.Failed(cause), false);
    }

    static Survivor lost(String member, String cause) {
        return new Survivor(member, new JobOutcome.Unusable(cause), false);
    }

    Optional<Position> position() {
        return reading instanceof JobOutcome.VolumeRead read ? Optional.of(read.position()) : Optional.empty();
    }

    boolean isUnknown() {
        return position().isEmpty()
                && !(reading instanceof JobOutcome.Unusable || reading instanceof JobOutcome.VolumeEmpty);
    }

    String describe() {
        String found = position()
                .map(Position::text)
                .orElse(
                        reading instanceof JobOutcome.VolumeEmpty
                                ? "none: its volume is empty"
                                : (isUnknown() ? "unknown: " : "none: ") + reading.cause());
        return diverged ? found + ", and it has diverged" : found;
    }
}
