package dev.quorate.cluster.driver.zookeeper;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A serving member's answer to {@code srvr}. It is a claim: a member that is cut off repeats it for some seconds.
 *
 * @param zxid its last transaction: an epoch in the upper half and a counter in the lower
 */
record ServerStatus(boolean leader, long zxid) {

    private static final Pattern SERVING =
            Pattern.compile("^Zxid: 0x([0-9a-f]{1,15})\\RMode: (leader|follower|observer)$", Pattern.MULTILINE);

    static final class ReadOnlyException extends IOException {
        private static final long serialVersionUID = 1;

        ReadOnlyException() {
            super("it has no leader, and serves only reads");
        }
    }

    /** Throws if the member does not serve, with the reason as its message. */
    static ServerStatus parse(String reply) throws IOException {
        Matcher serving = SERVING.matcher(reply);
        if (reply.lines().anyMatch("Mode: read-only"::equals)) {
            throw new ReadOnlyException();
        }
        if (reply.lines().anyMatch("Mode: standalone"::equals)) {
            throw new IOException("it runs standalone, so that no server can join it: set standaloneEnabled=false");
        }
        if (!serving.find()) {
            throw new IOException(
                    reply.contains("not currently serving") ? "it has no leader" : "its answer is not understood");
        }
        return new ServerStatus(serving.group(2).equals("leader"), Long.parseLong(serving.group(1), 16));
    }

    long epoch() {
        return zxid >> 32;
    }

    /** 0 if it is ahead, or in another epoch, where counters cannot be compared. */
    long lagBehind(ServerStatus other) {
        return epoch() == other.epoch() ? Math.max(0, other.zxid - zxid) : 0;
    }
}
