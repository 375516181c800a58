package dev.quorate.plan;

import java.util.stream.IntStream;

/** How far an operation has come. */
public record Progress(int done, int total) {
    static Progress of(boolean... parts) {
        return new Progress(
                (int) IntStream.range(0, parts.length).filter(i -> parts[i]).count(), parts.length);
    }

    boolean isComplete() {
        return done == total;
    }

    @Override
    public String toString() {
        return done + "/" + total;
    }
}
