package dev.quorate.cluster.driver;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Runs a command in a member's container, for what an engine offers only through its command line. */
public interface PodExec {
    /** For a caller that has no right to. */
    PodExec NONE = (member, command, limit) -> Optional.empty();

    /** Nothing if it is not known how the command ended, or whether it has. */
    Optional<Outcome> run(String member, List<String> command, Duration limit);

    /** With both of its streams in one text. */
    record Outcome(int exitCode, String output) {}
}
