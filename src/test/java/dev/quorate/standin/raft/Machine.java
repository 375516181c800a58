package dev.quorate.standin.raft;

import java.io.IOException;

/** What the committed entries build. It is rebuilt from the first entry at every start. */
public interface Machine {
    /** Returns the answer for whoever proposed the command. */
    Message apply(long index, Message command) throws IOException;

    /** Forgets everything: a leader that lacks committed entries has overwritten them. */
    void reset();
}
