package dev.quorate.check.reader.cockroach;

import dev.quorate.check.reader.custom.DataVolume;
import dev.quorate.check.reader.custom.DescribedResource;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.check.reader.custom.PodFields;
import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EvictionBudget;
import dev.quorate.model.ensemble.IdentityValue;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.ensemble.RolloutStrategy;
import dev.quorate.model.ensemble.Workload;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.EngineMemorySetting;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the CrdbCluster of cockroach-operator. A newer operator uses the same kind for another schema. */
public final class CrdbClusterReader implements EnsembleReader {
    private static final String RESTART = "crdb.io/restarttype";

    @Override
    public Ensemble read(DescribedResource resource) {
        Field spec = resource.spec();
        if (spec.get("regions").or(spec.get("template")).present()) {
            return RegionalCrdbCluster.read(spec, resource.engine());
        }
        Field restart = resource.metadata().get("annotations", RESTART);
        Membership membership = resource.membership();
        int nodes = membership.members().size();
        Workload.Builder workload =
                resource.workload().identifiedBy("selector", IdentityValue.ofSelector(spec.get("additionalLabels")));
        // The operator joins them into one line for a shell.
        Field arguments = spec.get("additionalArgs");
        List<String> words = arguments.texts().stream()
                .flatMap(it -> Stream.of(it.strip().split("\\s+")))
                .toList();
        StartFlags flags = new StartFlags(EngineFlag.among(words, arguments), arguments);
        flags.handshaking(workload, spec.get("tlsEnabled"));
        return new Ensemble(
                spec,
                resource.engine(),
                membership,
                template(resource, flags),
                rollout(spec, restart, nodes),
                Optional.of(budget(spec, nodes)),
                workload.build());
    }

    private static PodTemplate template(DescribedResource resource, StartFlags flags) {
        Field spec = resource.spec();
        List<EngineMemorySetting> reservations = Stream.of(
                        reservation("cache", spec.get("cache"), flags, "cache"),
                        reservation("SQL memory", spec.get("maxSQLMemory"), flags, "max-sql-memory"))
                .flatMap(Optional::stream)
                .toList();
        return new PodTemplate(
                release(resource, flags.flags()),
                new PodTemplate.Compute(ContainerResources.read(spec.get("resources")), List.of(), reservations),
                flags.on(new DataVolume(StartFlags.VOLUME, StartFlags.STORE, storage(spec), spec, spec.get("volumes"))),
                PodFields.restartsIn(resource.metadata(), spec));
    }

    /** The operator's default is a quarter of the limit, and a flag comes after the field. */
    private static Optional<EngineMemorySetting> reservation(String name, Field field, StartFlags start, String flag) {
        Optional<String> given = PodFields.lastFlag(start.flags(), flag).map(EngineFlag::value);
        return EngineMemorySetting.parse(name, given.or(field::text).orElse("25%"));
    }

    private static EngineRelease release(DescribedResource resource, List<EngineFlag> flags) {
        Field image = resource.spec().get("image", "name");
        Field version = resource.spec().get("cockroachDBVersion");
        if (image.text().isPresent() && version.text().isPresent()) {
            version.malformed("The operator refuses image.name and cockroachDBVersion together.", "Keep one of them.");
        }
        return resource.release(flags);
    }

    private static PodTemplate.Storage storage(Field spec) {
        Field store = spec.get("dataStore");
        Field claim = store.get("pvc");
        List<Edit> persist = List.of();
        DataDirectory directory;
        if (store.get("hostPath").present()) {
            directory = StartFlags.onHost(store.get("hostPath"));
        } else if (claim.present()) {
            directory = new DataDirectory("data", new DataDirectory.Persistent(StartFlags.VOLUME, Set.of()), claim);
        } else {
            directory = new DataDirectory("data", new DataDirectory.Ephemeral("dataStore has no pvc"), store);
            if (!store.get("emptyDir").present()) {
                persist = List.of(new Edit.Set(claim, Map.of("spec", Volumes.suggestedClaim())));
            }
        }
        return new PodTemplate.Storage(
                List.of(directory),
                claim.present() ? List.of(Volumes.claim(StartFlags.VOLUME, claim)) : List.of(),
                persist);
    }

    private static RolloutStrategy rollout(Field spec, Field restart, int nodes) {
        if (restart.scalar().filter("FullCluster"::equalsIgnoreCase).isEmpty()) {
            return RolloutStrategy.serial(spec);
        }
        return new RolloutStrategy(
                new Declared<>(nodes, restart),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(new Edit.Set(restart, "Rolling")));
    }

    private static EvictionBudget budget(Field spec, int nodes) {
        Field minAvailable = spec.get("minAvailable");
        Field maxUnavailable = spec.get("maxUnavailable");
        OptionalInt kept = minAvailable.count(Integer.MAX_VALUE);
        return kept.isPresent()
                ? EvictionBudget.minAvailable(kept.getAsInt(), nodes, minAvailable)
                : EvictionBudget.maxUnavailable(maxUnavailable.countOr(1), maxUnavailable);
    }
}
