package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.check.reader.pod.BudgetFinder;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a custom resource that is one ensemble, as its file in {@code policies/apis} describes it. */
public record CustomResourceReader(EngineProfiles engines, EnsembleReader ensembles) implements Reader {
    @Override
    public Set<GroupKind> consults() {
        return Set.of(
                GroupKind.SECRET,
                GroupKind.ISSUER,
                GroupKind.BUDGET,
                GroupKind.NETWORK_POLICY,
                GroupKind.CILIUM_POLICY,
                GroupKind.CALICO_POLICY);
    }

    /** An operator may put hyphens for the dots in a name. */
    @Override
    public boolean mayOwn(Manifest object, String name) {
        return (name.replace('.', '-') + "-").contains(object.id().name().replace('.', '-') + "-");
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        DescribedResource resource = new DescribedResource(reading.root(), engines);
        Ensemble own = ensembles.read(resource);
        Map<String, String> labels = own.workload().podLabels();
        Optional<EvictionBudget> written = labels.isEmpty()
                ? Optional.empty()
                : BudgetFinder.covering(labels, own.members().size(), 0, reading.manifest(), lookup);
        // A cluster also shows the budget that the operator has made.
        Optional<EvictionBudget> budget = own.budget()
                .map(made -> written.filter(it -> BudgetFinder.isWrittenFor(it, reading.manifest()))
                        .map(made::beside)
                        .orElse(made))
                .or(() -> written);
        Ensemble ensemble = NetworkPolicies.around(own.withBudget(budget), lookup);
        Manifest manifest = reading.manifest();
        reading.add(ensemble.on(ensemble.workload()
                .network()
                .trusting(resource.peerTrust(new TrustReader(
                        new ConfigMaps(lookup, manifest, manifest.id().namespace()))))));
    }
}
