package dev.quorate.cluster.state;

import dev.quorate.cluster.job.Position;

/**
 * The choice of the data that a cluster is being founded on.
 *
 * @param founder the new member that gets a copy of it
 * @param source the survivor, or the backup's place
 */
public record Seeding(String founder, String source, Position position) {}
