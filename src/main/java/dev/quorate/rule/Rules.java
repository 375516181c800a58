package dev.quorate.rule;

import java.util.List;
import java.util.Optional;

/** The catalogue. */
public final class Rules {
    public static final List<Rule> ALL = List.of(
            new ScaleInBelowQuorum(),
            new UnsafeRollout(),
            new MissingLifecycleAction(),
            new EphemeralData(),
            new ImplausibleResources(),
            new OverlappingChanges(),
            new UnsafeScaleOut(),
            new UnmanagedMembership(),
            new ScaleToZero(),
            new VersionPath(),
            new StorageChange(),
            new IdentityChange(),
            new ClusterDeletion(),
            new DisruptionBudget(),
            new RecoveryFlag(),
            new MissingDependency(),
            new UnsafeProbe(),
            new AutoscaledQuorum(),
            new LiveQuorum(),
            new EvenVoters(),
            new SingleFailureDomain(),
            new InvalidManifest(),
            new NotChecked());

    private Rules() {}

    public static List<String> ids() {
        return ALL.stream().map(Rule::id).toList();
    }

    public static Optional<Rule> find(String id) {
        return ALL.stream().filter(rule -> rule.id().equals(id)).findFirst();
    }
}
