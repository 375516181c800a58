package dev.quorate.model;

/** The cluster behind a {@link Context} gave no answer in time. Asking again later may work. */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnavailableException(String why) {
        super(why, null, false, false);
    }
}
