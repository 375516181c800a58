package dev.quorate.survey;

import dev.quorate.check.reader.Readers;
import dev.quorate.check.reader.pod.ConfigMaps;
import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.EngineContainerFinder;
import dev.quorate.check.reader.server.etcd.EtcdStart;
import dev.quorate.check.reader.server.settings.GivenSettings;
import dev.quorate.check.reader.server.zookeeper.ZooKeeperStart;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Surveys a StatefulSet with the checker's readers. */
public final class StatefulSetSurveyor implements Surveyor {
    private static final String ETCD = "etcd";
    private static final String ZOOKEEPER = "zookeeper";

    /** The settings of either engine that say how it is connected to. A guess could lock clients out, or let strangers in. */
    private static final Pattern DECISIVE = Pattern.compile(
            "(peer-)?(client-cert-auth|auto-tls)|auth-token|(secureC|c)lientPort|sslQuorum|ssl\\.(quorum\\.)?clientAuth");

    private final Readers readers = new Readers(EngineProfiles.builtIn(), true);

    @Override
    public Survey survey(StatefulSet set, String cluster, NamespaceView namespace) {
        return survey(set, cluster, new SurveyedNamespace(namespace), Choices.NONE, new SurveyLog(false));
    }

    /** For the command, whose spec must be whole: what neither the StatefulSet nor the choices tell is an obstacle too. */
    public Survey survey(StatefulSet set, String cluster, NamespaceView namespace, Choices choices) {
        return survey(set, cluster, new SurveyedNamespace(namespace), choices, new SurveyLog(true));
    }

    private Survey survey(
            StatefulSet resource, String cluster, SurveyedNamespace namespace, Choices choices, SurveyLog log) {
        Manifest set = SurveyedNamespace.manifestOf(namespace.withSecretVariablesListed(resource));
        ObjectLookup lookup = new LiveLookup(namespace, readers);
        Optional<SurveyedEnsemble> found = recognise(set, cluster, namespace, lookup, log);
        if (found.isEmpty()) {
            return new Survey.Blocked(log.obstacles());
        }
        SurveyedEnsemble old = found.get();
        WorkloadObstacles workload = new WorkloadObstacles(old, log);
        workload.check();
        Optional<Version> release = release(old, choices, log);
        boolean etcd = old.ensemble().engine().id().equals(ETCD);
        GivenSettings given = etcd ? EtcdStart.given(old.server(), release) : ZooKeeperStart.given(old.server());
        if (!given.complete()) {
            log.note(
                    "A script or a Secret may give settings that the pod does not show. Compare config with what the members run.");
        }
        given.values().forEach((name, value) -> {
            if (DECISIVE.matcher(name).matches() && !ShellVariables.isKnown(value)) {
                log.block(
                        "The value of %s comes from a Secret or a script, and the new members must have it alike."
                                .formatted(name),
                        "Write it out in the StatefulSet or a ConfigMap.");
            }
        });
        Connections connections = etcd
                ? new EtcdSurvey(old, release, given, log).connections(choices.password())
                : new ZooKeeperSurvey(old, given, log).connections(choices.password());
        MemberCertificates certificates = new MemberCertificates(old, connections, log);
        if (connections.transport().needsCertificates()) {
            certificates.check(choices.authoritySecret());
        }
        ClientServices services = new ClientServices(old, connections.clientPorts());
        Inheritance inheritance = services.inheritance(connections.transport(), certificates.names());
        ClusterSpec spec = new MatchingSpec(old, choices, log).of(release, connections, inheritance);
        workload.checkPolicies(inheritance, spec.pods().labels(), connections.peerPorts(), lookup);
        services.note(log);
        return log.obstacles().isEmpty()
                ? new Survey.Adoptable(spec, inheritance, log.notes())
                : new Survey.Blocked(log.obstacles());
    }

    private Optional<SurveyedEnsemble> recognise(
            Manifest set, String cluster, SurveyedNamespace namespace, ObjectLookup lookup, SurveyLog log) {
        Field pod = set.read().get("spec", "template", "spec");
        EngineContainerFinder containers = new EngineContainerFinder(
                pod, new ConfigMaps(lookup, set, set.id().namespace()));
        Optional<Ensemble> ensemble =
                readers.read(set, lookup).ensembles().stream().findFirst();
        Optional<EngineContainer> server = ensemble.map(Ensemble::engine)
                .flatMap(engine -> containers.recognise(List.of(engine)).or(() -> containers.named(engine)))
                .or(() -> containers.recognise(containers.candidates(EngineProfiles.builtIn())));
        Optional<Field> controller = set.metadata("ownerReferences").items().stream()
                .filter(it -> it.get("controller").is("true"))
                .findFirst();
        if (server.isPresent()
                && !Set.of(ETCD, ZOOKEEPER).contains(server.get().engine().id())) {
            log.block(
                    "It runs %s, and only etcd and ZooKeeper can be adopted."
                            .formatted(server.get().engine().title()),
                    "Found a new QuorumCluster, and move the data with the engine's own means.");
        } else if (controller.isPresent()) {
            log.block(
                    "It belongs to the %s %s, whose operator would undo the changes of membership."
                            .formatted(
                                    controller.get().get("kind").orEmpty(),
                                    controller.get().name()),
                    "Take it from that operator first, by deleting the owner with --cascade=orphan.");
        } else if (server.isEmpty() || ensemble.isEmpty()) {
            log.block(
                    "No ensemble of etcd or ZooKeeper is recognised in its pods.",
                    "If they run one, name the engine in the StatefulSet's annotation %s."
                            .formatted(EngineProfiles.ANNOTATION));
        } else {
            return Optional.of(new SurveyedEnsemble(set, cluster, ensemble.get(), server.get(), namespace));
        }
        return Optional.empty();
    }

    private static Optional<Version> release(SurveyedEnsemble old, Choices choices, SurveyLog log) {
        EngineProfile engine = old.ensemble().engine();
        String image = old.container().image().reference();
        Optional<Version> tagged = engine.versions().of(old.container().image());
        Optional<Version> release = choices.version().or(() -> tagged);
        Version oldest = engine.managed().orElseThrow().oldest();
        if (release.filter(it -> it.isBefore(oldest)).isPresent()) {
            log.block(
                    "It runs %s %s, and the operator runs %s and later."
                            .formatted(engine.title(), release.get(), oldest),
                    old.edit(
                            "Upgrade it first, one release series at a time.",
                            "raise image.tag, one release series at a time."));
        } else if (release.filter(Version::hasPatch).isEmpty()) {
            log.ask(
                    "The image %s does not tell the whole version.".formatted(image),
                    "Give the one that the members run, with --version X.Y.Z.");
        } else if (tagged.filter(it -> it.hasPatch() ? !it.equals(release.get()) : !it.sameSeries(release.get()))
                .isPresent()) {
            log.ask(
                    "The image %s is not of the version %s.".formatted(image, release.get()),
                    "Adopt the version that runs, and upgrade afterwards.");
        }
        return release;
    }
}
