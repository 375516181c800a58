package dev.quorate.model.profile;

/** The labels on the operator's pods that others may select by. */
public final class QuorateLabels {
    public static final String CLUSTER = "quorate.dev/cluster";
    public static final String VOTER = "quorate.dev/voter";

    /** On a pod of an adopted StatefulSet that is never to run again. */
    public static final String RETIRED_BY = "quorate.dev/retired-by";

    private QuorateLabels() {}
}
