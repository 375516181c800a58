package dev.quorate.tls;

/** PEM that cannot be used. The message names its origin and never quotes its content, which may be a key. */
public final class PemException extends Exception {
    private static final long serialVersionUID = 1L;

    public PemException(String origin, String problem) {
        super(origin + ": " + problem);
    }
}
