package dev.quorate.model.server;

import dev.quorate.manifest.Field;

/**
 * An address on which the engine accepts connections.
 *
 * @param http whether it answers HTTP, and not only the engine's own protocol
 * @param byDefault whether no setting names it
 */
public record Listener(
        Role role, int port, boolean loopback, Security security, boolean http, boolean byDefault, Field field) {
    public enum Role {
        PEER,
        CLIENT
    }

    public enum Security {
        PLAIN,
        TLS,
        /** TLS, and each caller must present a certificate. */
        MUTUAL_TLS
    }

    public boolean usesTls() {
        return security != Security.PLAIN;
    }
}
