package dev.quorate.survey;

import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Sequence;
import dev.quorate.model.api.QuorumClusterSchema;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.OperatorProfile;
import dev.quorate.model.profile.QuorateLabels;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.LabelSelector;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Regexes;
import dev.quorate.model.value.Version;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The spec of the QuorumCluster that is most like the StatefulSet. */
record MatchingSpec(SurveyedEnsemble old, Choices choices, SurveyLog log) {
    /** Helm's, which would go out of date, and those that a controller sets. */
    private static final Pattern NOT_OWN_LABEL = Pattern.compile(
            "(helm\\.sh|quorate\\.dev|[a-z]+\\.toolkit\\.fluxcd\\.io)/.*|app\\.kubernetes\\.io/(managed-by|version)|chart|heritage");

    private static final String ENTRY_POINT = "/docker-entrypoint.sh";

    ClusterSpec of(Optional<Version> release, Connections connections, Inheritance inheritance) {
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("engine", old.ensemble().engine().id());
        release.ifPresent(it -> spec.put("version", it.toString()));
        release.flatMap(this::image).ifPresent(image -> {
            spec.put("image", image);
            copy(old.pod(), spec, "imagePullSecrets");
        });
        spec.put("replicas", old.ensemble().members().size());
        Map<String, Object> resources = new TreeMap<>();
        copy(old.container().field().get("resources"), resources, "requests", "limits");
        spec.put("resources", resources);
        spec.put("storage", storage());
        spec.put("tls", Map.of("enabled", connections.transport().needsCertificates()));
        spec.put("config", config(connections.settings()));
        spec.put("placement", placement());
        // The operator adds the label that brings clients. In the manifest, it would bring them to a copy of it too.
        Map<String, String> labels = inheritance.label(old.labels(), false);
        labels.keySet().removeIf(NOT_OWN_LABEL.asMatchPredicate().or(ResolvedContainer.PER_POD_LABELS::contains));
        spec.put("podLabels", labels);
        spec.put("adopt", source(connections));
        spec.values().removeIf(Map.of()::equals);
        noteRest();
        return new ClusterSpec(spec);
    }

    private Optional<String> image(Version release) {
        EngineProfile engine = old.ensemble().engine();
        ImageReference image = old.container().image();
        String stock = managed().image(release.toString());
        if (choices.image().isPresent()
                || image.reference()
                        .replaceFirst("^(docker\\.io/)?(library/)?", "")
                        .equals(stock)) {
            return choices.image();
        }
        // A mirror of Bitnami's ZooKeeper may have the stock image's name, and has other scripts.
        boolean stockLayout = engine.startup().plain().matches(image.reference())
                || (engine.stockImage(image)
                                .filter(it -> it.scripts().contains(ENTRY_POINT))
                                .isPresent()
                        && (!old.isBitnami()
                                || old.container().launch().commands().stream()
                                        .anyMatch(it -> it.line().contains(ENTRY_POINT))));
        if (stockLayout && engine.versions().of(image).equals(Optional.of(release))) {
            return Optional.of(image.reference());
        }
        log.note("The new members run %s in place of %s. For a mirror of it, give --image."
                .formatted(stock, image.reference()));
        return Optional.empty();
    }

    /** A claim may have grown since its template was written. A new member has one, for its data and its log. */
    private Map<String, Object> storage() {
        Map<String, Object> storage = new TreeMap<>();
        Quantity largest = Quantity.ZERO;
        for (Member member : old.ensemble().members()) {
            List<Field> claims = old.ensemble().claimsOf(member).stream()
                    .flatMap(name -> old.namespace().get(PersistentVolumeClaim.class, name).stream())
                    .map(Manifest::read)
                    .toList();
            List<String> sizes = claims.stream()
                    .map(it -> it.get("status", "capacity", "storage")
                            .or(it.get("spec", "resources", "requests", "storage"))
                            .orEmpty())
                    .toList();
            Quantity total =
                    sizes.stream().flatMap(it -> Quantity.parse(it).stream()).reduce(Quantity.ZERO, Quantity::plus);
            if (largest.isBelow(total)) {
                largest = total;
                storage.put("size", sizes.size() == 1 ? sizes.get(0) : total.bytes());
                claims.get(0)
                        .get("spec", "storageClassName")
                        .text()
                        .ifPresent(it -> storage.put("storageClassName", it));
            }
        }
        if (storage.isEmpty()) {
            log.note(
                    "The members' data is on no claim of their own. Each new member gets one of %s, unless you set storage.size."
                            .formatted(QuorumClusterSchema.DEFAULT_STORAGE));
        }
        return storage;
    }

    /** Only names are told of what is left out, since a value may be a password. */
    private Map<String, Object> config(Map<String, String> settings) {
        Map<String, Object> config = new TreeMap<>();
        List<String> owned = new ArrayList<>();
        List<String> left = new ArrayList<>();
        settings.forEach((key, value) -> {
            if (managed().owned().matches(key)) {
                owned.add(key);
            } else if (managed().refusal(key, value).isPresent()
                    || !ShellVariables.isKnown(value)
                    || Regexes.matches(value, "(.*[,=])?/.*")
                    || Regexes.matches(key, "(?i).*(password|secret).*")) {
                left.add(key);
            } else {
                config.put(key, value);
            }
        });
        log.note("Not carried over, since the operator sets them itself", owned);
        log.note("Not carried over, since their values are secret, name a file or are worked out in the pod", left);
        return config;
    }

    private Map<String, Object> placement() {
        Map<String, Object> placement = new TreeMap<>();
        copy(
                old.pod(),
                placement,
                "nodeSelector",
                "tolerations",
                "affinity",
                "topologySpreadConstraints",
                "priorityClassName");
        if (old
                .pod()
                .get("affinity", "podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
                .items()
                .stream()
                .anyMatch(this::aimsAtMembers)) {
            log.note(
                    "The required anti-affinity needs room for up to %d members at once, since new ones join before old ones leave."
                            .formatted(old.ensemble().members().size() + 2));
        }
        return placement;
    }

    private void copy(Field from, Map<String, Object> to, String... keys) {
        for (String key : keys) {
            Optional.of(from.get(key))
                    .filter(Field::present)
                    .map(this::reaimed)
                    .filter(it -> !Map.of().equals(it))
                    .ifPresent(it -> to.put(key, it));
        }
    }

    /** The value, with each selector of the old members turned into one of the new. */
    private Object reaimed(Field field) {
        if (field.node() instanceof Sequence) {
            return field.mapItems(this::reaimed);
        }
        if (!(field.node() instanceof Mapping)) {
            return field.plain().orElseThrow();
        }
        Map<String, Object> entries = new TreeMap<>();
        field.entries().stream().filter(Field::present).forEach(entry -> entries.put(entry.key(), reaimed(entry)));
        if (aimsAtMembers(field)) {
            entries.put("labelSelector", Map.of("matchLabels", Map.of(QuorateLabels.CLUSTER, old.cluster())));
            entries.remove("matchLabelKeys");
        }
        return entries;
    }

    private boolean aimsAtMembers(Field term) {
        LabelSelector selector = new LabelSelector(term.get("labelSelector"));
        return !selector.selectsAll() && selector.selects(old.labels());
    }

    private Map<String, Object> source(Connections connections) {
        Map<String, Object> source = new TreeMap<>(Map.of("statefulSet", old.name()));
        choices.authoritySecret()
                .filter(it -> connections.transport().needsCertificates())
                .ifPresent(it -> source.put("authoritySecret", it));
        Map.of("passwordSecret", connections.password(), "tokenKeySecret", connections.tokenKey())
                .forEach((field, given) -> given.ifPresent(key -> {
                    source.put(field, Map.of("name", key.secret(), "key", key.key()));
                    if (old.namespace().valueOf(key).isEmpty()) {
                        log.ask(
                                "There is no Secret %s with a value under %s.".formatted(key.secret(), key.key()),
                                "Create it, or correct the name.");
                    }
                }));
        return source;
    }

    private void noteRest() {
        log.note(
                "Not carried over, since a member has one container",
                old.pod().get("containers").items().stream()
                        .map(Field::name)
                        .filter(name -> !name.equals(old.container().field().name()))
                        .toList());
        log.note(
                "Not carried over, since the operator tunes the process by its resources",
                old.container().variables().names().stream()
                        .filter(name -> Regexes.matches(
                                name, ".*(JVMFLAGS|HEAP(_SIZE|_OPTS)?|JAVA_(TOOL_)?OPTIONS)|GO(MAXPROCS|GC|MEMLIMIT)"))
                        .sorted()
                        .toList());
        log.note(
                "Not carried over, though podAnnotations could hold them",
                old.spec().get("template", "metadata", "annotations").scalars().keySet().stream()
                        .filter(key -> !Regexes.matches(key, "checksum/.*|kubectl\\.kubernetes\\.io/.*"))
                        .toList());
    }

    private OperatorProfile managed() {
        return old.ensemble().engine().managed().orElseThrow();
    }
}
