package dev.quorate.webhook.configuration;

/** Who sent a review, as far as its path shows, from the least trusted to the most. */
public enum CallerTrust {
    /** Anyone. It is judged from its own objects, and leaves no trace. */
    ANONYMOUS,
    /** The API server, which sends all of these through another entry too. That one leaves the trace. */
    ENTRY_FOR_GUARDED_OBJECTS,
    /** The API server, on a path that it shows to a user when the call fails. So it takes no disruption lock. */
    ENTRY_THAT_FAILS_CLOSED,
    TRUSTED
}
