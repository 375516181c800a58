package dev.quorate.model.server;

import dev.quorate.manifest.Field;

/**
 * An address on which the engine accepts connections.
 *
 * @param paths a regular expression for those that it serves over HTTP; empty if it speaks only the engine's own protocol
 * @param byDefault whether no setting names it
 */
public record Listener(
        Role role, int port, Reach reach, Security security, String paths, boolean byDefault, Field field) {
    public enum Role {
        PEER,
        CLIENT,
        /** For probes and metrics alone. */
        MONITORING,
        /** One for peers that the list of members itself places, so that the two cannot differ. */
        OTHER,
        /** The same, but open only while the member leads. */
        LEADER,
        /** Open only while the member follows. */
        FOLLOWER
    }

    public enum Reach {
        LOOPBACK,
        /** One address that is not loopback. */
        POD,
        ALL;

        public static Reach of(String host) {
            if (host.equals("localhost") || host.startsWith("127.") || host.equals("[::1]")) {
                return LOOPBACK;
            }
            return host.equals("0.0.0.0") || host.equals("[::]") || host.isEmpty() ? ALL : POD;
        }
    }

    public enum Security {
        PLAIN,
        TLS,
        /** TLS, and each caller must present a certificate. */
        MUTUAL_TLS
    }

    public boolean loopback() {
        return reach == Reach.LOOPBACK;
    }

    public boolean usesTls() {
        return security != Security.PLAIN;
    }
}
