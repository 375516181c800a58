package dev.quorate.check.reader.etcd;

import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.Resizer;
import java.util.List;

/** Reads Gardener's Etcd, whose size alone does not say who votes. */
public final class DruidReader implements EnsembleReader {
    private static final String NO_PODS = "druid.gardener.cloud/disable-etcd-runtime-component-creation";

    @Override
    public Ensemble read(DescribedResource resource) {
        return resource.ensemble(running(resource.membership(), resource.spec(), resource.metadata()));
    }

    /** An annotation takes every pod away, and the members of a cluster that it joined vote beside its own. */
    private static Membership running(Membership declared, Field spec, Field metadata) {
        Field noPods = metadata.get("annotations", NO_PODS);
        if (noPods.present()) {
            return Membership.running(List.of(), noPods, List.of(), Resizer.NONE);
        }
        List<String> others = spec.get("etcd", "bootstrapWithExistingCluster", "members").items().stream()
                .flatMap(member -> member.get("name").text().stream())
                .toList();
        return declared.beside(others);
    }
}
