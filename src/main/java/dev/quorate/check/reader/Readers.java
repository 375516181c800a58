package dev.quorate.check.reader;

import com.google.common.base.CharMatcher;
import dev.quorate.check.reader.argocd.SyncOptions;
import dev.quorate.check.reader.cockroach.CrdbClusterReader;
import dev.quorate.check.reader.custom.CustomResourceReader;
import dev.quorate.check.reader.custom.EnsembleReader;
import dev.quorate.check.reader.custom.PartReader;
import dev.quorate.check.reader.etcd.AenixReader;
import dev.quorate.check.reader.etcd.DruidReader;
import dev.quorate.check.reader.etcd.EtcdIoReader;
import dev.quorate.check.reader.keeper.AltinityReader;
import dev.quorate.check.reader.keeper.KeeperClusterReader;
import dev.quorate.check.reader.kubeblocks.ClusterReader;
import dev.quorate.check.reader.kubeblocks.DefinitionReader;
import dev.quorate.check.reader.kubeblocks.DerivedKindReader;
import dev.quorate.check.reader.kubeblocks.operation.OpsRequestReader;
import dev.quorate.check.reader.kubeblocks.operation.RolloutReader;
import dev.quorate.check.reader.quorate.QuorumBackupReader;
import dev.quorate.check.reader.quorate.QuorumClusterReader;
import dev.quorate.check.reader.quorate.QuorumOperationReader;
import dev.quorate.check.reader.statefulset.DeploymentReader;
import dev.quorate.check.reader.statefulset.StatefulSetReader;
import dev.quorate.check.reader.zookeeper.PravegaReader;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.change.Recreation;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Memoizer;
import java.text.Normalizer;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Hands each object to the reader of its API group and kind. */
public final class Readers {
    private static final Memoizer<String> LETTERS = new Memoizer<>(Readers::lettersIn);

    private final Map<GroupKind, Reader> byKind = new HashMap<>();
    private final Map<String, GroupKind> byLetters = new HashMap<>();
    private final Map<Reader.Role, Set<GroupKind>> byRole = new EnumMap<>(Reader.Role.class);
    private final Set<GroupKind> consulted = new HashSet<>();
    private final Set<String> ownerGroups = new HashSet<>();

    private final Set<GroupKind> bearing;
    private final boolean trustsMetadata;
    private final ApiCatalogue apis;

    /** For the built-in APIs alone. */
    public Readers(EngineProfiles engines, boolean trustsMetadata) {
        this(engines, List.of(), trustsMetadata);
    }

    /**
     * Sets up every reader.
     *
     * @param trustsMetadata whether an object may say for itself that it is no ensemble, or is an operator's
     */
    public Readers(EngineProfiles engines, List<ApiFile> ownApis, boolean trustsMetadata) {
        this.trustsMetadata = trustsMetadata;
        this.apis = new ApiCatalogue(ownApis);
        for (ApiKind api : apis.kinds().values()) {
            ownerGroups.addAll(api.ownerGroups());
            if (api.role().isPresent()) {
                GroupKind kind = new GroupKind(api.group(), api.kind());
                Reader reader = create(api, kind, engines);
                Reader.Role role = Reader.Role.valueOf(
                        api.role().get().toUpperCase(Locale.ROOT).replace('-', '_'));
                byKind.put(kind, reader);
                byLetters.put(letters(kind), kind);
                byRole.computeIfAbsent(role, it -> new HashSet<>()).add(kind);
                consulted.addAll(reader.consults());
            }
        }
        this.bearing = byKind.keySet().stream()
                .filter(kind -> !kinds(Reader.Role.LINT_ONLY).contains(kind))
                .collect(Collectors.toUnmodifiableSet());
        // Nearly every one is some other program's, whose misspelt kind is none of Quorate's business.
        byLetters.remove(letters(GroupKind.DEPLOYMENT));
    }

    /** The reader that a file in {@code policies/apis} names. */
    private Reader create(ApiKind api, GroupKind kind, EngineProfiles engines) {
        String name = api.reader().orElseThrow();
        return switch (name) {
            case ApiFile.PART_READER ->
                new PartReader(new CustomResourceReader(
                        new GroupKind(api.group(), api.partOf().orElseThrow().kind()),
                        engines,
                        apis,
                        EnsembleReader.AS_DESCRIBED));
            case ApiFile.PLAIN_READER -> new CustomResourceReader(kind, engines, apis, EnsembleReader.AS_DESCRIBED);
            case "StatefulSetReader" ->
                new AdoptionReader(
                        new StatefulSetReader(
                                engines,
                                ownerGroups,
                                trustsMetadata
                                        ? (owner, set, lookup) -> true
                                        : StatefulSetReader.verifying(() -> kinds(Reader.Role.DECLARES), this::read)),
                        this);
            case "DeploymentReader" -> new DeploymentReader(engines);
            case "AutoscalerReader" -> new AutoscalerReader(this);
            case "CrdbClusterReader" -> new CustomResourceReader(kind, engines, apis, new CrdbClusterReader());
            case "AltinityReader" -> new CustomResourceReader(kind, engines, apis, new AltinityReader());
            case "KeeperClusterReader" -> new CustomResourceReader(kind, engines, apis, new KeeperClusterReader());
            case "EtcdIoReader" -> new CustomResourceReader(kind, engines, apis, new EtcdIoReader());
            case "AenixReader" -> new CustomResourceReader(kind, engines, apis, new AenixReader());
            case "DruidReader" -> new CustomResourceReader(kind, engines, apis, new DruidReader());
            case "PravegaReader" -> new CustomResourceReader(kind, engines, apis, new PravegaReader());
            case "ClusterReader" -> new ClusterReader(engines);
            case "DefinitionReader" -> new DefinitionReader(engines);
            case "DerivedKindReader" -> new DerivedKindReader(engines);
            case "OpsRequestReader" -> new OpsRequestReader(engines);
            case "RolloutReader" -> new RolloutReader();
            case "QuorumClusterReader" -> new AdoptionReader(new QuorumClusterReader(), this);
            case "QuorumBackupReader" -> new QuorumBackupReader(EngineProfiles.builtIn());
            case "QuorumOperationReader" -> new QuorumOperationReader(EngineProfiles.builtIn());
            default ->
                throw new IllegalStateException(
                        "policies/apis names the reader " + name + ", which Readers.create lacks");
        };
    }

    /** What is known of a kind, also of one that the policy describes. */
    public Optional<ApiKind> api(GroupKind kind) {
        return Optional.ofNullable(apis.kinds().get(kind));
    }

    /** The object whose ensemble this one declares some members of. */
    public Optional<ObjectId> wholeOf(Manifest part) {
        return apis.wholeOf(part);
    }

    boolean trustsMetadata() {
        return trustsMetadata;
    }

    public boolean reads(Manifest manifest) {
        return byKind.containsKey(GroupKind.of(manifest.id()))
                || (!consults(manifest) && meant(manifest).isPresent());
    }

    /** The kind that this one differs from only in case or punctuation, such as {@code Statefulset}. */
    private Optional<GroupKind> meant(Manifest manifest) {
        return Optional.ofNullable(byLetters.get(letters(GroupKind.of(manifest.id()))));
    }

    private static String letters(GroupKind kind) {
        return LETTERS.of(kind.group() + kind.kind());
    }

    private static String lettersIn(String name) {
        // Loading Unicode's tables takes longer than linting a file.
        String plain = CharMatcher.ascii().matchesAllOf(name) ? name : Normalizer.normalize(name, Normalizer.Form.NFKC);
        StringBuilder letters = new StringBuilder();
        for (int at = 0; at < plain.length(); at = plain.offsetByCodePoints(at, 1)) {
            if (Character.isLetter(plain.codePointAt(at))) {
                letters.appendCodePoint(Character.toLowerCase(plain.codePointAt(at)));
            }
        }
        return letters.toString();
    }

    /** The kinds that are read for their own sake, and bear on an ensemble. */
    public Set<GroupKind> kinds() {
        return bearing;
    }

    /** The kinds that readers look up, and that a cluster may be asked for. */
    public Set<GroupKind> consultedKinds() {
        return consulted.stream()
                .filter(kind -> RelatedKind.accessTo(kind) != RelatedKind.Access.FILES_ONLY)
                .collect(Collectors.toUnmodifiableSet());
    }

    public Set<GroupKind> kinds(Reader.Role role) {
        return byRole.getOrDefault(role, Set.of());
    }

    /** The kinds whose reading looks objects of this one up, of those that a cluster may be asked for. */
    public List<GroupKind> kindsThatConsult(GroupKind kind) {
        return byKind.keySet().stream()
                .filter(other -> !other.equals(GroupKind.DEPLOYMENT))
                .filter(other ->
                        Objects.requireNonNull(byKind.get(other)).consults().contains(kind))
                .toList();
    }

    /** Whether a pod or a claim of this name may be the object's. */
    public boolean mayOwn(Manifest object, String name, boolean isClaim) {
        Reader reader = byKind.get(GroupKind.of(object.id()));
        return reader != null && (reader.mayOwn(object, name) || (isClaim && reader.mayRenameClaim(object, name)));
    }

    /** Whether it lacks what every whole object of its kind has, so that it can only be applied on top of one. */
    public static boolean isPartial(Manifest manifest) {
        return runsPods(manifest) && !manifest.read().get("spec", "selector").present();
    }

    /** Whether it runs pods, which a budget may select beside an ensemble's. */
    public static boolean runsPods(Manifest manifest) {
        return RelatedKind.WORKLOADS.contains(GroupKind.of(manifest.id()));
    }

    public boolean consults(Manifest manifest) {
        return consulted.contains(GroupKind.of(manifest.id()));
    }

    public Reading read(Manifest written, ObjectLookup lookup) {
        PlaceholderDefaults defaults = new PlaceholderDefaults(apis.described(written));
        Manifest manifest = defaults.applied();
        Reading.Builder reading = new Reading.Builder(manifest);
        Reader reader = byKind.get(GroupKind.of(manifest.id()));
        if (reader != null) {
            reader.read(reading, lookup);
            defaults.noteOn(reading);
            SyncOptions sync = SyncOptions.of(manifest);
            if (sync.force() && (sync.replace() || !sync.serverSideApply().orElse(false))) {
                reading.add(new Recreation(sync.field(), sync.replace()));
            }
            String version =
                    manifest.apiVersion().substring(manifest.apiVersion().indexOf('/') + 1);
            List<String> known = api(GroupKind.of(manifest.id())).orElseThrow().versions();
            if (!known.isEmpty() && !known.contains(version)) {
                reading.root()
                        .get("apiVersion")
                        .unknown(
                                "Quorate does not know this version of the API, and has read it like %s."
                                        .formatted(Collections.max(known)),
                                "Review by hand any field that the version adds or moves.");
            }
        } else {
            meant(manifest)
                    .ifPresent(kind -> reading.root()
                            .get("kind")
                            .malformed(
                                    "Kubernetes has no kind %s in %s."
                                            .formatted(manifest.id().kind(), manifest.apiVersion()),
                                    "Write %s, in the API group %s.".formatted(kind.kind(), kind.group())));
        }
        if (manifest.id().name().isEmpty() && reading.build().concernsQuorum()) {
            reading.root().get("metadata").malformed("The object has no name.", "Set metadata.name.");
        }
        return reading.build();
    }
}
