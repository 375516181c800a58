package dev.quorate.standin.cockroach;

import dev.quorate.standin.raft.Settings;

/**
 * Timers, in milliseconds.
 *
 * @param step how long some replicas take to move
 * @param liveness how long a node counts as live after its last heartbeat
 * @param recovery how long a restarted node's replicas stay behind
 */
record Pace(Settings.Timing raft, long gossip, long step, long liveness, long recovery) {
    static final Pace POD = new Pace(new Settings.Timing(500, 2000, 3000, 5000), 1000, 400, 6000, 4000);
    static final Pace TEST = new Pace(new Settings.Timing(50, 400, 800, 1000), 100, 60, 1000, 500);
}
