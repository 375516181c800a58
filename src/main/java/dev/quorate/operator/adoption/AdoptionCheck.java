package dev.quorate.operator.adoption;

import dev.quorate.cluster.driver.ClusterConnection;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.PodExec;
import dev.quorate.cluster.spec.AdoptionSource;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.cluster.spec.Transport;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.Predecessor.Offer;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Quorum;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.observe.MemberStates;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.operator.resources.Credentials;
import dev.quorate.survey.NamespaceView;
import dev.quorate.survey.Survey;
import dev.quorate.survey.Surveyor;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Finds out whether one cluster's adoption can begin: from Kubernetes, and then from the engine. It changes nothing. */
public final class AdoptionCheck {
    /** A survey lists much of the namespace. */
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(10);

    private static final Duration CERTIFICATE_LIFETIME = Duration.ofHours(1);

    private record Refusal(List<Object> question, Instant until, Offer offer) {}

    private final Surveyor surveyor;
    private volatile @Nullable Refusal last;

    public AdoptionCheck(Surveyor surveyor) {
        this.surveyor = surveyor;
    }

    public Offer offer(KubernetesApi api, Engine engine, ClusterNames names, ClusterSpec spec, Instant now) {
        String name = spec.adopt().orElseThrow().statefulSet();
        StatefulSet set = api.get(StatefulSet.class, names.namespace(), name)
                .filter(it -> !it.isMarkedForDeletion())
                .orElse(null);
        if (set == null) {
            return new Offer.Refused("There is no StatefulSet %s in this namespace".formatted(name));
        }
        if (!OldEnsemble.consents(set, names.name())) {
            String other = Labels.annotation(set, QuorateAnnotations.ADOPTED_BY);
            return new Offer.Refused(
                    other.isEmpty()
                            ? "The owner of the StatefulSet %s has not consented. To do so, give it the annotation %s: %s"
                                    .formatted(name, QuorateAnnotations.ADOPTED_BY, names.name())
                            : "The StatefulSet %s is to be adopted by %s, as its annotation %s says"
                                    .formatted(name, other, QuorateAnnotations.ADOPTED_BY));
        }
        List<Object> question = List.of(spec, set.getMetadata().getResourceVersion());
        Refusal known = last;
        if (known != null && known.question().equals(question) && now.isBefore(known.until())) {
            return known.offer();
        }
        List<Offer> open = new ArrayList<>();
        Optional<String> refusal = PermanentFailure.in(
                "Survey the StatefulSet " + name, () -> open.add(examine(api, engine, names, spec, set, now)));
        Offer offer = refusal.<Offer>map(Offer.Refused::new).orElseGet(() -> open.get(0));
        last = refusal.isPresent() ? new Refusal(question, now.plus(PAUSE_AFTER_REFUSAL), offer) : null;
        return offer;
    }

    private Offer examine(
            KubernetesApi api, Engine engine, ClusterNames cluster, ClusterSpec spec, StatefulSet set, Instant now) {
        Survey survey = surveyor.survey(set, cluster.name(), view(api, cluster.namespace()));
        if (survey instanceof Survey.Blocked blocked) {
            throw new PermanentFailure(blocked.obstacles().stream()
                    .map(it -> it.problem() + " " + it.edit())
                    .collect(Collectors.joining(" ")));
        }
        Survey.Adoptable found = (Survey.Adoptable) survey;
        List<String> members = StatefulSetPods.names(set);
        AdoptionSource source = spec.adopt().orElseThrow();
        Inheritance inheritance = found.inheritance()
                .withLogin(source.password().isPresent() && engine.pods().takesGivenPassword());
        mismatch(spec, found.spec().engine(), members.size(), inheritance.transport())
                .ifPresent(it -> {
                    throw new PermanentFailure(it);
                });

        InheritedSecrets secrets = InheritedSecrets.read(api, cluster.namespace(), source);
        ClusterNames names = new ClusterNames(cluster.namespace(), cluster.name(), cluster.tls())
                .with(new Adoption(
                        Adoption.Stage.JOINING,
                        inheritance,
                        members.stream().map(Adoption.OldMember::named).toList()));
        Map<String, String> addresses = new TreeMap<>();
        members.forEach(member -> api.get(Pod.class, names.namespace(), member)
                .map(pod -> MemberStates.statusOf(pod).getPodIP())
                .ifPresent(it -> addresses.put(member, it)));
        Optional<SSLContext> tls = secrets.authority()
                .map(it -> new Credentials.Bundle(
                                ClusterSecrets.issueToClient(it, engine.pods(), names, now, CERTIFICATE_LIFETIME),
                                it.certificate())
                        .context());
        Driver driver = engine.connect(
                new ClusterConnection(names, addresses, tls, secrets.password(), Map.of(), PodExec.NONE));
        unhealthiness(driver.observe(), members).ifPresent(it -> {
            throw new PermanentFailure(it);
        });

        Driver.Vetting vetting = driver.vet(spec.version().orElseThrow());
        if (vetting instanceof Driver.Vetting.Unfit unfit) {
            throw new PermanentFailure(
                    "The ensemble of %s cannot be joined: %s".formatted(source.statefulSet(), unfit.reason()));
        }
        Driver.Vetting.Fit fit = (Driver.Vetting.Fit) vetting;
        List<Adoption.OldMember> inOrder = fit.members().stream()
                .sorted(Comparator.comparing(it -> members.indexOf(it.name())))
                .toList();
        return new Offer.Open(new Adoption(Adoption.Stage.JOINING, inheritance, inOrder), fit.firstNumber());
    }

    private static Optional<String> mismatch(ClusterSpec spec, String engine, int size, Transport transport) {
        AdoptionSource source = spec.adopt().orElseThrow();
        String name = source.statefulSet();
        if (!engine.equals(spec.engine())) {
            return Optional.of("The StatefulSet %s runs %s, and not %s".formatted(name, engine, spec.engine()));
        }
        if (Quorum.spare(spec.replicas()) < Quorum.spare(size)) {
            return Optional.of(
                    "%d replicas survive fewer failures than the %d of %s. Adopt it at its size, and scale afterwards"
                            .formatted(spec.replicas(), size, name));
        }
        if (transport.needsCertificates() != spec.tls()) {
            return Optional.of("The members of %s use %s. Create this cluster again with tls.enabled: %s"
                    .formatted(name, spec.tls() ? "no certificates" : "certificates", !spec.tls()));
        }
        if (spec.tls() && source.authoritySecret().isEmpty()) {
            return Optional.of(
                    "Set spec.adopt.authoritySecret to the authority that issued the certificates of " + name);
        }
        if (transport.login() && source.password().isEmpty()) {
            return Optional.of("Authentication is on in %s. Set spec.adopt.passwordSecret to the password of root"
                    .formatted(name));
        }
        return transport.signedTokens().isEmpty() || source.tokenKey().isPresent()
                ? Optional.empty()
                : Optional.of("The members of %s sign their tokens. Set spec.adopt.tokenKeySecret to their key"
                        .formatted(name));
    }

    private static Optional<String> unhealthiness(EngineView view, List<String> members) {
        String troubles = members.stream()
                .flatMap(member -> {
                    EngineView.Report report =
                            view.reports().getOrDefault(member, EngineView.Report.unwell("it does not run"));
                    return report.caughtUp() ? Stream.empty() : Stream.of(member + ": " + report.trouble());
                })
                .collect(Collectors.joining("; "));
        if (!troubles.isEmpty()) {
            return Optional.of(
                    "Not every member is healthy, or the credentials in spec.adopt do not work. " + troubles);
        }
        List<String> listed = view.membership().orElse(List.of()).stream()
                .map(it -> it.voter() ? it.member() : it.member() + " (with no vote)")
                .sorted()
                .toList();
        return !listed.isEmpty() && listed.equals(members.stream().sorted().toList())
                ? Optional.empty()
                : Optional.of("The engine's members must be the pods %s, under their DNS names, but it lists %s"
                        .formatted(
                                String.join(", ", members),
                                listed.isEmpty() ? "none that a quorum confirms" : String.join(", ", listed)));
    }

    private static NamespaceView view(KubernetesApi api, String namespace) {
        return new NamespaceView() {
            @Override
            public <T extends HasMetadata> Optional<T> get(Class<T> type, String name) {
                return api.get(type, namespace, name);
            }

            @Override
            public <T extends HasMetadata> List<T> list(Class<T> type) {
                return api.listAll(type, namespace);
            }
        };
    }
}
