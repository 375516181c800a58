package dev.quorate.oracle;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Set;

/** Calls on one member, each over a connection of its own, so that no call fails over to another member. */
interface Client {
    int TIMEOUT_MILLIS = 5000;

    /** The member answered, and said no for a reason that waiting does not cure. */
    final class Refusal extends IOException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    void write(InetSocketAddress member, String key) throws IOException;

    /** All that was committed before the call. */
    Set<String> keys(InetSocketAddress member) throws IOException;

    /** The length of the member list. */
    int members(InetSocketAddress member) throws IOException;
}
