package dev.quorate.check.reader.quorate;

import dev.quorate.manifest.Field;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import java.util.Set;

/** A QuorumBackup touches no member, so it need only be well formed, and possible. */
public record QuorumBackupReader(EngineProfiles engines) implements Reader {
    @Override
    public void read(Reading.Builder reading, ObjectLookup lookup) {
        Field spec = reading.root().get("spec");
        QuorumClusterValidator.onlyKeys(spec, Set.of("cluster"));
        QuorumClusterValidator.required(spec.get("cluster")).text();
        QuorumClusterValidator.name(spec.get("cluster"));
        if (!reading.manifest().read().get("status", "finishedAt").present()) {
            NamedClusters.against(
                            NamedClusters.specsNamedBy(reading.manifest(), lookup),
                            cluster -> NamedClusters.engineOf(cluster, engines)
                                    .flatMap(engine -> new BackupFeasibility(engine).toBackingUp()))
                    .ifPresent(it -> reading.impossible(spec.get("cluster"), it.message() + ".", it.remedy() + "."));
        }
    }
}
