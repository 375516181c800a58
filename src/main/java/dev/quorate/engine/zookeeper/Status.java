package dev.quorate.engine.zookeeper;

import dev.quorate.engine.zkwire.FourLetters;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;

/**
 * A serving member's answer to {@code srvr}. It is a claim: a member that is cut off repeats it for some seconds.
 *
 * @param zxid its last transaction: an epoch in the upper half and a counter in the lower
 */
record Status(boolean leader, long zxid) {
    private static final Pattern SERVING =
            Pattern.compile("^Zxid: 0x([0-9a-f]{1,15})\\RMode: (leader|follower|observer)$", Pattern.MULTILINE);

    /** Throws if the member does not serve, with the reason as its message. */
    static Status ask(Server server, String address, Optional<SSLContext> tls, Duration limit) throws IOException {
        return parse(new FourLetters(server.host(), address, server.clientPort(), tls, limit).ask("srvr"));
    }

    static Status parse(String reply) throws IOException {
        Matcher serving = SERVING.matcher(reply);
        if (!serving.find()) {
            throw new IOException(
                    reply.contains("not currently serving") ? "it has no leader" : "its answer is not understood");
        }
        return new Status(serving.group(2).equals("leader"), Long.parseLong(serving.group(1), 16));
    }

    /** 0 if it is ahead, or in another epoch, where counters cannot be compared. */
    long lagBehind(Status other) {
        return zxid >> 32 == other.zxid >> 32 ? Math.max(0, other.zxid - zxid) : 0;
    }
}
