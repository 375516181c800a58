package dev.quorate.standin;

import java.io.IOException;

/** A deliberate no, as opposed to a failure to get an answer. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }
}
