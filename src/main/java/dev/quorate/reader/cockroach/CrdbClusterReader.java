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
import dev.quorate.model.Revision;
import dev.quorate.model.Rollout;
import dev.quorate.model.Turnover;
import dev.quorate.model.Workload;
import dev.quorate.reader.custom.Fields;
import dev.quorate.reader.custom.ResourceReader;
import dev.quorate.reader.pod.Volumes;
import dev.quorate.reader.shell.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the CrdbCluster of cockroach-operator. A newer operator uses the same kind for another schema. */
public final class CrdbClusterReader extends ResourceReader {
    private static final String CLAIM = "datadir";
    private static final String RESTART = "crdb.io/restarttype";
    private static final List<String> POD_SETTINGS = List.of(
            "additionalAnnotations",
            "additionalArgs",
            "affinity",
            "automountServiceAccountToken",
            "cache",
            "clientTLSSecret",
            "logConfigMap",
            "maxSQLMemory",
            "nodeSelector",
            "nodeTLSSecret",
            "podEnvVariables",
            "priorityClassName",
            "terminationGracePeriodSecs",
            "tlsEnabled",
            "tolerations",
            "topologySpreadConstraints");

    public CrdbClusterReader(Engines engines) {
        super(engines.get("cockroachdb"), new Kind("crdb.cockroachlabs.com", "CrdbCluster"), "v1alpha1", "v1beta1");
    }

    @Override
    protected Ensemble read(Field spec, Field metadata, String name) {
        if (spec.get("regions").present()) {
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
                .knownBy(
                        "TLS between peers",
                        new Mark(
                                spec.get("tlsEnabled").isTrue() ? "on" : "off",
                                spec.get("tlsEnabled"),
                                Mark.Effect.ESTRANGES))
                .knownBy("selector", Mark.ofSelector(spec.get("additionalLabels")));
        List.of("affinity", "tolerations", "topologySpreadConstraints")
                .forEach(key ->
                        workload.ignoring(spec.get(key), "the operator ignores it unless a feature gate is on", false));
        return new Ensemble(
                spec,
                "",
                engine,
                membership,
                List.of(template(spec, restart)),
                rollout(spec, restart, nodes),
                Optional.empty(),
                Optional.of(budget(spec, nodes)),
                workload.build());
    }

    private PodTemplate template(Field spec, Field restart) {
        List<String> words = new ArrayList<>(List.of("cockroach"));
        words.addAll(spec.get("additionalArgs").texts());
        Command start = new Command(words, List.of(), List.of());
        Map<String, Field> settings = new LinkedHashMap<>();
        settings.put(RESTART, restart);
        settings.put("pullSecret", spec.get("image", "pullSecret"));
        POD_SETTINGS.forEach(key -> settings.put(key, spec.get(key)));
        List<Reservation> reservations = Stream.of(
                        reservation("cache", spec.get("cache"), start.flag("--cache")),
                        reservation("SQL memory", spec.get("maxSQLMemory"), start.flag("--max-sql-memory")))
                .flatMap(Optional::stream)
                .toList();
        return new PodTemplate(
                release(spec),
                new PodTemplate.Compute(Resources.read(spec.get("resources")), List.of(), reservations),
                Fields.offMount(
                                Flag.among(spec.get("additionalArgs").texts(), spec.get("additionalArgs")),
                                Set.of("store", "s"),
                                "/cockroach/cockroach-data",
                                spec)
                        .orElseGet(() -> storage(spec)),
                new Revision(settings));
    }

    /** The operator's default is a quarter of the limit, and a flag comes after the field. */
    private static Optional<Reservation> reservation(String name, Field field, List<String> flags) {
        return Reservation.parse(name, flags.isEmpty() ? field.text().orElse("25%") : flags.get(flags.size() - 1));
    }

    private Release release(Field spec) {
        List<Flag> flags = Flag.among(spec.get("additionalArgs").texts(), spec.get("additionalArgs"));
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
            directory = new DataDirectory("data", Volumes.onHost("the store"), store.get("hostPath"));
        } else if (claim.present()) {
            directory = new DataDirectory("data", new DataDirectory.Persistent(CLAIM, Set.of()), claim);
        } else {
            directory = new DataDirectory("data", new DataDirectory.Ephemeral("dataStore has no pvc"), store);
            if (!store.get("emptyDir").present()) {
                persist = List.of(new Edit.Set(claim, Map.of("spec", Volumes.suggestedClaim())));
            }
        }
        return new PodTemplate.Storage(
                List.of(directory), claim.present() ? List.of(Volumes.claim(CLAIM, claim)) : List.of(), persist);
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
