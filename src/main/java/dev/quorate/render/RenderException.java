package dev.quorate.render;

/** One chart or overlay does not render. The message is a clause. */
final class RenderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean ofMachine;

    RenderException(String cause) {
        this(cause, false);
    }

    RenderException(String cause, boolean ofMachine) {
        super(cause, null, false, false);
        this.ofMachine = ofMachine;
    }

    /** Whether a program is missing or hung, which nothing that was left out explains. */
    boolean isOfMachine() {
        return ofMachine;
    }
}
