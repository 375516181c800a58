package dev.quorate.plan;

/** What an engine can be asked to do about one member. */
public enum Verb {
    ADD,
    PROMOTE,
    REMOVE,
    /** Make it the leader. */
    HAND_OVER
}
