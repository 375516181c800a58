package dev.quorate.model;

/** Something that an operator must be told how to do for an engine. */
public enum Action {
    JOIN,
    LEAVE,
    ROLE_PROBE,
    HAND_OVER
}
