package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.network.NetworkPolicies;
import dev.quorate.check.reader.pod.BudgetFinder;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.trust.TrustReader;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the ensembles of a custom resource, as its API's description has them. */
public record CustomResourceReader(GroupKind kind, EngineProfiles engines, DescribedApis apis, EnsembleReader ensembles)
        implements Reader {
    private static final Set<GroupKind> SURROUNDINGS = Set.of(
            GroupKind.SECRET,
            GroupKind.ISSUER,
            GroupKind.BUDGET,
            GroupKind.NETWORK_POLICY,
            GroupKind.CILIUM_POLICY,
            GroupKind.CALICO_POLICY);

    @Override
    public Set<GroupKind> consults() {
        return SURROUNDINGS;
    }

    /** An operator may put hyphens for the dots in a name. */
    @Override
    public boolean mayOwn(Manifest object, String name) {
        return (name.replace('.', '-') + "-").contains(object.id().name().replace('.', '-') + "-");
    }

    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Manifest manifest = reading.manifest();
        Scope scope = Scope.of(reading.root(), manifest.id().name());
        ApiFile api = apis.fileOf(kind).orElseThrow();
        DescribedResource.remark(scope, api.root());
        for (Field layout : api.ensembles()) {
            for (Scope part : scope.each(layout, "part", reading.root().get("spec"))) {
                DescribedResource resource = new DescribedResource(
                        part,
                        layout,
                        engines,
                        lookup,
                        other -> partsOf(manifest.id().name(), other, reading, lookup));
                reading.add(resource.data());
                if (resource.isDeclared()) {
                    resource.remark();
                    reading.add(surrounded(ensembles.read(resource), resource, manifest, lookup));
                }
            }
        }
    }

    /** The roots of the objects of a kind that belong to the one of this name, without the one that is being read. */
    List<Field> partsOf(String whole, String partKind, Reading.Builder reading, ObjectLookup lookup) {
        return apis.partsOf(kind).stream()
                .filter(it -> it.kind().equals(partKind))
                .flatMap(it -> lookup
                        .labelled(
                                new GroupKind(it.group(), it.kind()),
                                Map.of(it.partOf().orElseThrow().label(), whole),
                                reading.manifest())
                        .stream())
                .map(it -> apis.prepared(it).read(reading))
                .toList();
    }

    private static Ensemble surrounded(
            Ensemble own, DescribedResource resource, Manifest manifest, ObjectLookup lookup) {
        Map<String, String> labels = own.workload().podLabels();
        Optional<EvictionBudget> written = labels.isEmpty()
                ? Optional.empty()
                : BudgetFinder.covering(labels, own.members().size(), 0, manifest, lookup);
        // A cluster also shows the budget that the operator has made.
        Optional<EvictionBudget> budget = own.budget()
                .map(made -> written.filter(it -> BudgetFinder.isWrittenFor(it, manifest))
                        .map(made::beside)
                        .orElse(made))
                .or(() -> written);
        Ensemble ensemble = NetworkPolicies.around(own.withBudget(budget), lookup);
        return ensemble.on(ensemble.workload()
                .network()
                .trusting(resource.peerTrust(new TrustReader(
                        new ConfigMaps(lookup, manifest, manifest.id().namespace())))));
    }
}
