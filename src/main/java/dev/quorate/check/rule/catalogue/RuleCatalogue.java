package dev.quorate.check.rule.catalogue;

import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.adoption.UnsafeAdoption;
import dev.quorate.check.rule.availability.DisruptionBudget;
import dev.quorate.check.rule.availability.LiveQuorum;
import dev.quorate.check.rule.availability.MissingDependency;
import dev.quorate.check.rule.availability.OverlappingChanges;
import dev.quorate.check.rule.availability.PeerConnectivity;
import dev.quorate.check.rule.availability.SingleFailureDomain;
import dev.quorate.check.rule.availability.UnsafeProbe;
import dev.quorate.check.rule.availability.UnsafeRollout;
import dev.quorate.check.rule.data.ClusterDeletion;
import dev.quorate.check.rule.data.EphemeralData;
import dev.quorate.check.rule.data.RecoveryFlag;
import dev.quorate.check.rule.data.StorageChange;
import dev.quorate.check.rule.data.UnboundedGrowth;
import dev.quorate.check.rule.input.InvalidManifest;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.check.rule.membership.AutoscaledQuorum;
import dev.quorate.check.rule.membership.EvenVoters;
import dev.quorate.check.rule.membership.IdentityChange;
import dev.quorate.check.rule.membership.MissingLifecycleAction;
import dev.quorate.check.rule.membership.ScaleInBelowQuorum;
import dev.quorate.check.rule.membership.ScaleToZero;
import dev.quorate.check.rule.membership.UnmanagedMembership;
import dev.quorate.check.rule.membership.UnsafeScaleOut;
import dev.quorate.check.rule.resources.ImplausibleResources;
import dev.quorate.check.rule.version.VersionPath;
import java.util.List;
import java.util.Optional;

/** The built-in rules. {@code ci/generate} adds each new one to the end of the list, whose order may be edited. */
public final class RuleCatalogue {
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
            new PeerConnectivity(),
            new UnboundedGrowth(),
            new AutoscaledQuorum(),
            new LiveQuorum(),
            new UnsafeAdoption(),
            new EvenVoters(),
            new SingleFailureDomain(),
            new InvalidManifest(),
            new NotChecked());

    private RuleCatalogue() {}

    public static List<String> ids() {
        return ALL.stream().map(Rule::id).toList();
    }

    public static Optional<Rule> find(String id) {
        return ALL.stream().filter(rule -> rule.id().equals(id)).findFirst();
    }
}
