package dev.quorate.cluster.spec;

/**
 * How clients and members connect. An adopted cluster keeps its predecessor's, so that no client has to change.
 *
 * @param securePort where clients find TLS, if that is not the engine's usual port; otherwise 0
 * @param plainToo whether the usual port takes clients without TLS beside that
 * @param login whether clients, and so the operator, must log in
 * @param signedTokens how the tokens of a login are signed, in the engine's words and without the key's path; empty if they are not
 */
public record Transport(
        Security clients, Security peers, int securePort, boolean plainToo, boolean login, String signedTokens) {
    public enum Security {
        PLAIN,
        /** Encrypted, with certificates that each member makes for itself and nobody checks. */
        SELF_SIGNED,
        /** Only the side that is called shows a certificate. */
        TLS,
        MUTUAL_TLS;

        public boolean isCertified() {
            return this == TLS || this == MUTUAL_TLS;
        }
    }

    /** Of a cluster that the operator founds. */
    public static Transport standard(boolean tls) {
        Security security = tls ? Security.MUTUAL_TLS : Security.PLAIN;
        return new Transport(security, security, 0, false, false, "");
    }

    /** Authentication can be switched on in the engine, where no manifest shows it. */
    public Transport withLogin(boolean known) {
        return new Transport(clients, peers, securePort, plainToo, known || login, signedTokens);
    }

    public boolean needsCertificates() {
        return clients.isCertified() || peers.isCertified();
    }
}
