package dev.quorate.argocd;

/** The sync cannot be judged, and so must not go on. The message is for the user. */
public final class HookException extends RuntimeException {
    private static final long serialVersionUID = 1;

    HookException(String message) {
        super(message);
    }
}
