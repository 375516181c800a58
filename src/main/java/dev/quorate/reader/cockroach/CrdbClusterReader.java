package dev.quorate.reader.cockroach;

import dev.quorate.manifest.Edit;
import dev.quorate.manifest.Field;
import dev.quorate.model.Budget;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Declared;
import dev.quorate.model.Engines;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Flag;
import dev.quorate.model.Image;
import dev.quorate.model.Mark;
import dev.quorate.model.Membership;
import dev.quorate.model.PodTemplate;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Release;
import dev.quorate.model.Reservation;
import dev.quorate.model.Resources;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.DataVolume;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Volumes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the CrdbCluster of cockroach-operator. A newer operator uses the same kind for another schema. */
public final class CrdbClusterReader extends ResourceReader {
    private static final String RESTART = "crdb.io/restarttype";

    public CrdbClusterReader(Engines engines) {
        super(engines.get("cockroachdb"), new Kind("crdb.cockroachlabs.com", "CrdbCluster"), "v1alpha1", "v1beta1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        if (spec.get("regions").or(spec.get("template")).present()) {
            return Regional.read(spec, engine);
        }
        Field restart = metadata.get("annotations", RESTART);
        Membership membership = Fields.members(
                spec.get("nodes"), OptionalInt.empty(), engine.voting().fewestVoters());
        int nodes = membership.members().size();
        Workload.Builder workload = new Workload.Builder(
                        Map.of("app.kubernetes.io/instance", name, "app.kubernetes.io/component", "database"),
                        Turnover.MANAGED)
                .lostAtZero(Optional.of("the operator decommissions each node that it removes"))
                .knownBy("selector", Mark.ofSelector(spec.get("additionalLabels")));
        // The operator joins them into one line for a shell.
        Field arguments = spec.get("additionalArgs");
        List<String> words = arguments.texts().stream()
                .flatMap(it -> Stream.of(it.strip().split("\\s+")))
                .toList();
        StartFlags flags = new StartFlags(Flag.among(words, arguments), arguments);
        flags.handshaking(workload, spec.get("tlsEnabled"));
        List.of("affinity", "tolerations", "topologySpreadConstraints")
                .forEach(key ->
                        workload.ignoring(spec.get(key), "the operator ignores it unless a feature gate is on", false));
        return new Ensemble(
                spec,
                "",
                engine,
                membership,
                List.of(template(spec, metadata, flags)),
                rollout(spec, restart, nodes),
                Optional.empty(),
                Optional.of(budget(spec, nodes)),
                workload.build());
    }

    private PodTemplate template(Field spec, Field metadata, StartFlags flags) {
        List<Reservation> reservations = Stream.of(
                        reservation("cache", spec.get("cache"), Fields.last(flags.flags(), "cache")),
                        reservation(
                                "SQL memory", spec.get("maxSQLMemory"), Fields.last(flags.flags(), "max-sql-memory")))
                .flatMap(Optional::stream)
                .toList();
        return new PodTemplate(
                release(spec, flags.flags()),
                new PodTemplate.Compute(Resources.read(spec.get("resources")), List.of(), reservations),
                flags.on(new DataVolume(StartFlags.VOLUME, StartFlags.STORE, storage(spec), spec, spec.get("volumes"))),
                Fields.restartsIn(metadata, spec));
    }

    /** The operator's default is a quarter of the limit, and a flag comes after the field. */
    private static Optional<Reservation> reservation(String name, Field field, Optional<Flag> flag) {
        return Reservation.parse(name, flag.map(Flag::value).or(field::text).orElse("25%"));
    }

    private Release release(Field spec, List<Flag> flags) {
        Field image = spec.get("image", "name");
        Field version = spec.get("cockroachDBVersion");
        if (image.text().isPresent() && version.text().isPresent()) {
            version.malformed("The operator refuses image.name and cockroachDBVersion together.", "Keep one of them.");
        }
        return image.text()
                .map(name -> Release.of(Image.parse(name), image, engine, flags))
                .orElseGet(() -> Fields.release(version, engine, flags));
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

    private static Rollout rollout(Field spec, Field restart, int nodes) {
        if (restart.scalar().filter("FullCluster"::equalsIgnoreCase).isEmpty()) {
            return Rollout.serial(spec);
        }
        return new Rollout(
                new Declared<>(nodes, restart),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(new Edit.Set(restart, "Rolling")));
    }

    private static Budget budget(Field spec, int nodes) {
        Field minAvailable = spec.get("minAvailable");
        Field maxUnavailable = spec.get("maxUnavailable");
        OptionalInt kept = minAvailable.count(Integer.MAX_VALUE);
        return kept.isPresent()
                ? Budget.minAvailable(kept.getAsInt(), nodes, minAvailable)
                : Budget.maxUnavailable(maxUnavailable.count(Integer.MAX_VALUE).orElse(1), maxUnavailable);
    }
}
