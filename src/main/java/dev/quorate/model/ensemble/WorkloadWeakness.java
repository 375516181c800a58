package dev.quorate.model.ensemble;

/** A way of running pods that a reader can see, and a rule may object to. */
public enum WorkloadWeakness {
    /** Nothing asks the scheduler to keep the members apart. */
    UNSPREAD,
    /** Of the settings in this field, only those that choose the members are read. */
    UNJUDGED,
    LIVENESS_NEEDS_QUORUM,
    READINESS_NEEDS_QUORUM,
    /** A pod is not ready before its startup probe passes, whatever its readiness probe asks. */
    STARTUP_NEEDS_QUORUM,
    /** The readiness probe passes as soon as the process runs, whether or not the member has rejoined. */
    READY_ALONE,
    /** Several pods are given no list of members, nor any other way to find each other. */
    NO_MEMBER_LIST,
    /** Each pod starts only once the last is ready, and none is ready without a quorum. */
    START_NEEDS_QUORUM,
    /** The operator restarts the next member without waiting for the last, and has no field for that. */
    OPERATOR_DOES_NOT_WAIT,
    /** This field turns off the operator's check that the quorum survives a restart. */
    CHECKS_OFF,
    /** This field has the operator override the membership, which is for one recovery. */
    RECOVERY_SWITCH,
    /** Its work is being handed over to another ensemble, and then its operator takes it away. */
    HANDING_OVER,
    /** A member that restarts serves only once a person has unsealed it. */
    STARTS_SEALED,
    /** Deleting the object erases its volumes. */
    DELETION_ERASES_DATA,
    /** Deleting the object erases its volumes, and its backups too. */
    DELETION_ERASES_BACKUPS,
    /** All members keep their data in one directory of one volume. */
    SHARED_DIRECTORY,
    /** A directory that the engine must write to is mounted read-only. */
    READ_ONLY_DIRECTORY,
    /** A command that runs at every start erases the data. */
    ERASED_AT_START,
    /** A member that starts, and counts too few of its StatefulSet's pods, erases its data and restores a snapshot. */
    RESTORES_BY_ITSELF,
    /** The pods do not look names up in the cluster's DNS. */
    NO_CLUSTER_DNS,
    /** This field asks for several pods of what can only be one member. */
    UNRELATED_REPLICAS,
    /** It is one server that is run like a stateless program and keeps no data, as for development. */
    THROWAWAY
}
