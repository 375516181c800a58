package dev.quorate.cluster.spec;

import static dev.quorate.model.api.QuorumClusterSchema.DEFAULT_REPLICAS;
import static dev.quorate.model.api.QuorumClusterSchema.DEFAULT_STORAGE;
import static dev.quorate.model.api.QuorumClusterSchema.MOST_REPLICAS;

import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Version;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A QuorumCluster's spec. It keeps the user's tree whole, and supplies the CRD's defaults where they were not applied. */
public final class ClusterSpec {

    public enum Termination {
        DO_NOT_TERMINATE,
        RETAIN,
        DELETE
    }

    private final Map<String, Object> values;

    // Each pass asks for these many times. A race only works them out twice.
    private @Nullable PodValues pods;
    private @Nullable String revision;

    public ClusterSpec(Map<String, Object> values) {
        this.values = PlainTree.map(values);
    }

    public static ClusterSpec of(@Nullable Object tree) {
        return new ClusterSpec(PlainTree.map(tree));
    }

    public Map<String, Object> values() {
        return values;
    }

    public String engine() {
        return values.getOrDefault("engine", "").toString();
    }

    public int replicas() {
        return number("replicas", DEFAULT_REPLICAS);
    }

    public String storageSize() {
        return PlainTree.texts(values.get("storage")).getOrDefault("size", DEFAULT_STORAGE);
    }

    public Quantity storage() {
        return Quantity.parse(storageSize()).orElse(Quantity.ZERO);
    }

    public Optional<String> storageClass() {
        return Optional.ofNullable(PlainTree.texts(values.get("storage")).get("storageClassName"));
    }

    public boolean tls() {
        return !Objects.equals(PlainTree.map(values.get("tls")).get("enabled"), false);
    }

    public Termination termination() {
        return switch (values.getOrDefault("terminationPolicy", "").toString()) {
            case "DoNotTerminate" -> Termination.DO_NOT_TERMINATE;
            case "Delete" -> Termination.DELETE;
            default -> Termination.RETAIN;
        };
    }

    public boolean isOffline(String member) {
        return PlainTree.list(values.get("offlineMembers")).contains(member);
    }

    /** The release whose upgrade may be made final. */
    public Optional<Version> finalizeVersion() {
        return Optional.ofNullable(values.get("finalizeVersion"))
                .flatMap(it -> Version.parse(it.toString()))
                .map(Version::series);
    }

    public boolean stopped() {
        return Objects.equals(values.get("stopped"), true);
    }

    public boolean paused() {
        return Objects.equals(values.get("paused"), true);
    }

    /** How long nothing may move before the cluster counts as stuck. */
    public Duration progressDeadline() {
        return Duration.ofSeconds(number("progressDeadlineSeconds", 120));
    }

    public BackupSettings backup() {
        return new BackupSettings(this);
    }

    public Optional<RestoreSource> restore() {
        return Optional.ofNullable(values.get("restore")).map(RestoreSource::of);
    }

    public Optional<AdoptionSource> adopt() {
        return Optional.ofNullable(values.get("adopt")).map(AdoptionSource::of);
    }

    public Optional<Version> version() {
        return Version.parse(pods().version());
    }

    /** Of a spec whose engine has a driver. */
    public EngineProfile profile() {
        return EngineProfiles.builtIn().get(engine());
    }

    public PodValues pods() {
        PodValues known = pods == null ? new PodValues(values) : pods;
        pods = known;
        return known;
    }

    /** That of its pods. */
    public String revision() {
        String known = revision == null ? pods().revision() : revision;
        revision = known;
        return known;
    }

    /** What makes it impossible, whatever a policy or a waiver says. The operator and {@code plan} both ask this. */
    public Optional<String> objection(Optional<ClusterSpec> accepted, EngineTraits traits) {
        int fewest = traits.voting().fewestVoters();
        if (replicas() < fewest
                || replicas() > MOST_REPLICAS
                || storage().isZero()
                || pods().version().isEmpty()) {
            return Optional.of("A cluster needs a version, a storage size and %d to %d replicas."
                    .formatted(fewest, MOST_REPLICAS));
        }
        return accepted.flatMap(this::mismatch)
                .or(() -> refusedSetting(accepted))
                .or(() -> backup().objection())
                .or(this::unsupportedBackup)
                .or(this::twoSources);
    }

    private Optional<String> twoSources() {
        return adopt().flatMap(it -> restore())
                .map(
                        it ->
                                "A cluster starts either from a backup or from a running ensemble. Remove one of restore and adopt.");
    }

    private Optional<String> unsupportedBackup() {
        return backup().isSet() || restore().isPresent()
                ? new BackupFeasibility(profile()).toBackingUp().map(it -> it + ".")
                : Optional.empty();
    }

    /** What an earlier release accepted must not block every later edit. */
    private Optional<String> refusedSetting(Optional<ClusterSpec> accepted) {
        Map<String, String> running = accepted.map(old -> old.pods().config()).orElse(Map.of());
        return EngineProfiles.builtIn()
                .find(engine())
                .flatMap(EngineProfile::managed)
                .flatMap(profile -> pods().config().entrySet().stream()
                        .filter(setting -> !setting.getValue().equals(running.get(setting.getKey())))
                        .flatMap(setting -> profile.refusal(setting.getKey(), setting.getValue()).stream())
                        .findFirst());
    }

    /** Why this cannot resume on the claims of a cluster that was made with that spec. */
    public Optional<String> mismatch(ClusterSpec old) {
        return old.engine().equals(engine()) && old.tls() == tls()
                ? Optional.empty()
                : Optional.of(
                        "The claims hold a cluster of %s with tls.enabled %s, and neither can change. Delete this resource under terminationPolicy Retain, and create it again with those values."
                                .formatted(old.engine(), old.tls()));
    }

    private int number(String key, int standard) {
        return values.get(key) instanceof Number given ? given.intValue() : standard;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClusterSpec it && values.equals(it.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
