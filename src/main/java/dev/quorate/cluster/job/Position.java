package dev.quorate.cluster.job;

import java.util.Comparator;

/**
 * How far a copy of the data has come. Of two members, the one with the later term and index has all that was committed of the other's.
 *
 * @param revision the newest that clients can see, for an engine that counts them apart from its log; otherwise 0
 * @param text in the engine's own terms
 */
public record Position(long term, long index, long revision, String text) {
    public static final Comparator<Position> BY_AGE =
            Comparator.comparingLong(Position::term).thenComparingLong(Position::index);
}
