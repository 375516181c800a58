package dev.quorate.standin.raft;

import java.nio.file.Path;
import java.util.List;

/**
 * How one member runs.
 *
 * @param group messages of another group are refused
 * @param initial the membership until the log holds one
 * @param passive whether it waits to hear from another member before it ever stands for election
 */
public record Settings(
        String group, int id, List<Peer> initial, boolean passive, Path logFile, Path voteFile, Timing timing) {
    /** In milliseconds. A leader that has not heard from a majority for {@code expiry} resigns. */
    public record Timing(long heartbeat, long shortestElection, long longestElection, long expiry) {}
}
