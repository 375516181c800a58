package dev.quorate.render.program;

/** One chart or overlay does not render. The message is a clause. */
public final class RenderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        /** What it is made from is wrong or incomplete. */
        INPUT,
        MISSING_PROGRAM,
        /** A chart that was to be pulled could not be. */
        FAILED_PULL,
        /** It ran out of time, or grew past a limit. */
        LIMIT
    }

    private final Reason reason;

    public RenderException(String clause) {
        this(clause, Reason.INPUT);
    }

    public RenderException(String clause, Reason reason) {
        super(clause, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public String clause() {
        return String.valueOf(getMessage()).replaceFirst("\\.$", "");
    }
}
