package dev.quorate.cluster.state;

/** What an engine can be asked to do about one member, or through it. */
public enum EngineCall {
    ADD,
    PROMOTE,
    /** Where a member must first give its data away, this starts that, and ends it once nothing is left. */
    REMOVE,
    /** Make it the leader. */
    HAND_OVER,
    /** Take back a removal that is under way. */
    RECALL,
    /** Found the cluster on it. The only one that needs no membership. */
    INITIATE,
    /** Keep the data in its present format, whatever release the members run. */
    HOLD_FORMAT,
    RELEASE_FORMAT,
    /** Let writes in again after the quota was exceeded. */
    CLEAR_ALARM,
    /** Give the free space in its database back. Nothing shows that this was done but the engine's answer. */
    DEFRAGMENT
}
