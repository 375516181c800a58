package dev.quorate.cluster.driver;

import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.cluster.state.MemberRecord;
import io.fabric8.kubernetes.api.model.Container;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The engine's own part of a member's pod. */
public interface EnginePods {
    /** The volumes that every pod has, for a container to mount. */
    String DATA_VOLUME = "data";

    /** Only with TLS. It holds the four files named below. */
    String TLS_VOLUME = "tls";

    /** The same, of the certificate for clients. */
    String CLIENT_VOLUME = "client";

    String AUTHORITY_FILE = "ca.crt";
    String CERTIFICATE_FILE = "tls.crt";
    String KEY_FILE = "tls.key";

    /** The key, and then the certificate. */
    String COMBINED_FILE = "tls-combined.pem";

    /** In the admin Secret. */
    String PASSWORD_KEY = "password";

    /** Holds that in a container. */
    String PASSWORD_VARIABLE = "QUORATE_PASSWORD";

    /** Only where tokens are signed. It holds the one file named below, which is also its key in the admin Secret. */
    String TOKEN_VOLUME = "token";

    String TOKEN_KEY_FILE = "token.key";

    /** What a member may do with an empty disk. */
    enum Boot {
        FOUND,
        JOIN,
        /** Nothing: it has served, so it must refuse to start, in the words that {@link #reportsEmptyStore} knows. */
        RESUME
    }

    int clientPort();

    /** The same, or else the one at which an adopted cluster's clients find TLS. */
    default int clientPort(ClusterNames names) {
        return clientPort();
    }

    /** The user and group that the stock image's files suit. */
    long user();

    /** Whether the driver and the pods need a generated password. */
    default boolean needsPassword() {
        return false;
    }

    /** Whether a person can switch its authentication on, and put the password in the admin Secret. */
    default boolean takesGivenPassword() {
        return false;
    }

    /** Whether a password is needed, generated or given. */
    default boolean needsPassword(ClusterNames names) {
        return needsPassword() || names.transport().login();
    }

    /** Whether a running member picks up its renewed certificate. If not, renewal restarts it. */
    default boolean rereadsCertificate() {
        return false;
    }

    /** The common name in the members' certificate. */
    default String memberSubject(ClusterNames names) {
        return names.name();
    }

    /** That in the certificate of clients, and of the operator; empty if it must have none. */
    default String clientSubject(ClusterNames names) {
        return names.clientSecret();
    }

    default Duration gracePeriod() {
        return Duration.ofSeconds(30);
    }

    /**
     * The command, environment, ports, probes and mounts. The caller adds the name, image, resources, security context
     * and start-up variables, and an emptyDir for each other volume that is mounted. The root is read-only.
     */
    Container container(ClusterNames names, String member, PodValues values);

    /**
     * Variables that the kubelet reads from the record at each start of the container. The names must not depend on
     * the arguments.
     *
     * @param peers the engine's members as last seen, and this one
     */
    Map<String, String> startup(ClusterNames names, MemberRecord member, Boot boot, List<MemberRecord> peers);

    /** The command that serves a copy of a survivor's volume inside a Job's pod, if only the engine itself can read all of that. */
    default Optional<List<String>> replayer() {
        return Optional.empty();
    }

    /** The command that turns a snapshot into the founder's data, if the engine has one. Both run in its image, on {@link SeedFolders}. */
    default Optional<List<String>> converter(ClusterNames names, JobOrder.Seed order, PodValues values, Instant now) {
        return Optional.empty();
    }

    /** Whether a Job holds all the data in memory, as a member does. */
    default boolean loadsDataInJobs() {
        return false;
    }

    /** Whether a container's termination message, or the end of its log, says that its disk was empty. */
    default boolean reportsEmptyStore(String terminationMessage) {
        return ContainerParts.reportsEmptyStore(terminationMessage);
    }

    /** Whether they say that its volume is full. */
    default boolean reportsFullDisk(String terminationMessage) {
        return terminationMessage.toLowerCase(Locale.ROOT).contains("no space left on device");
    }

    /** Whether they say that the engine has found its data damaged, or unlike the other members'. */
    default boolean reportsDamage(String terminationMessage) {
        return false;
    }

    /** Kubernetes expands {@code $(NAME)} in commands and variables, and {@code $$} escapes it. */
    static String literal(String text) {
        return text.replace("$", "$$");
    }
}
