package dev.quorate.check.lookup;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.Member;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What readers find on one side of a change: its own objects, and behind those the ones that it leaves as they are.
 * A baseline or a cluster may show more than a change declares.
 */
public final class SideLookup implements ObjectLookup {
    private final ManifestIndex own;
    private final @Nullable ObjectLookup behind;
    private final Predicate<Manifest> deletedIfMissing;
    private final @Nullable Manifest chosen;
    private final boolean revealing;
    private final Map<Object, Object> remembered = new ConcurrentHashMap<>();

    /** One that deletes nothing. */
    public SideLookup(ManifestIndex own, @Nullable ObjectLookup behind) {
        this(own, behind, old -> false);
    }

    /**
     * The side after a change.
     *
     * @param deletedIfMissing whether the change would hold this object of the baseline if it were still there
     */
    public SideLookup(ManifestIndex own, @Nullable ObjectLookup behind, Predicate<Manifest> deletedIfMissing) {
        this(own, behind, deletedIfMissing, null, false);
    }

    private SideLookup(
            ManifestIndex own,
            @Nullable ObjectLookup behind,
            Predicate<Manifest> deletedIfMissing,
            @Nullable Manifest chosen,
            boolean revealing) {
        this.revealing = revealing;
        this.own = own;
        this.behind = behind;
        this.deletedIfMissing = deletedIfMissing;
        this.chosen = chosen;
    }

    /** One in which this declaration stands for all others of its object. */
    public SideLookup choosing(@Nullable Manifest declaration) {
        return new SideLookup(own, behind, deletedIfMissing, declaration, revealing);
    }

    public SideLookup revealing() {
        return new SideLookup(own, behind, deletedIfMissing, chosen, true);
    }

    @Override
    public boolean revealsSecrets() {
        return revealing;
    }

    /** The declarations that the asker could have been given in place of these. */
    public List<Manifest> alternativesTo(Set<Manifest> used, Manifest asker) {
        if (used.isEmpty()) {
            return List.of();
        }
        return used.stream()
                .filter(it -> own.all(it.id()).size() > 1)
                .flatMap(it -> own.declarations(it.id(), asker).stream())
                .filter(it -> !used.contains(it))
                .toList();
    }

    public ManifestIndex index() {
        return own;
    }

    @Override
    public LookupResult find(ObjectId id, Manifest asker) {
        LookupResult found = search(id, asker);
        return chosen != null
                        && chosen.id().equals(found.first().map(Manifest::id).orElse(id))
                ? LookupResult.of(List.of(chosen))
                : found;
    }

    private LookupResult search(ObjectId id, Manifest asker) {
        List<Manifest> declared = declared(id, asker);
        if (!declared.isEmpty() || behind == null) {
            return LookupResult.of(declared);
        }
        List<Manifest> lost = lost(id, asker);
        if (lost.isEmpty()) {
            return behind.find(id, asker);
        }
        // One that a sibling file still declares may be a repeat, or belong to another environment.
        return lost.stream().anyMatch(old -> own.repeatsOf(old).isEmpty())
                ? LookupResult.Missing.DELETED
                : LookupResult.Missing.UNKNOWN;
    }

    @Override
    public Optional<Manifest> earlier(ObjectId id, Manifest asker) {
        return behind == null ? Optional.empty() : behind.find(id, asker).first();
    }

    private List<Manifest> declared(ObjectId id, Manifest asker) {
        List<Manifest> exact = own.nearest(id, asker);
        if (!exact.isEmpty()) {
            return exact;
        }
        List<Manifest> presumed = own.presumed(id, asker);
        // A namesake that was there beside the real one does not take its place.
        return !presumed.isEmpty()
                        && behind instanceof SideLookup baseline
                        && !baseline.own.nearest(id, asker).isEmpty()
                        && !baseline.own.nearest(presumed.get(0).id(), asker).isEmpty()
                ? List.of()
                : presumed;
    }

    /** What the asker had in the baseline, and the change takes out of its file with nothing in its place. */
    private List<Manifest> lost(ObjectId id, Manifest asker) {
        return RelatedKind.of(id).isPresent()
                        && behind instanceof SideLookup baseline
                        && declared(id, asker).isEmpty()
                ? baseline.declared(id, asker).stream()
                        .filter(deletedIfMissing)
                        // One that stays where it was has only been claimed by a new namesake of the asker.
                        .filter(old -> own.repeatsOf(old).stream()
                                .noneMatch(it ->
                                        it.source().path().equals(old.source().path())))
                        .toList()
                : List.of();
    }

    @Override
    public boolean clusterLacks(ObjectId id, Manifest asker) {
        return behind != null && behind.clusterLacks(id, asker);
    }

    @Override
    public boolean clusterLacksNode(String selector) {
        return behind != null && behind.clusterLacksNode(selector);
    }

    @Override
    public boolean clusterMayServe(GroupKind kind) {
        return behind != null && behind.clusterMayServe(kind);
    }

    @Override
    public List<String> names(GroupKind kind, Predicate<String> wanted) {
        Set<String> names = new TreeSet<>(behind == null ? List.of() : behind.names(kind, wanted));
        for (String name : own.names(kind)) {
            if (wanted.test(name)) {
                names.add(name);
            }
        }
        return List.copyOf(names);
    }

    @Override
    public List<Manifest> selecting(RelatedKind kind, Map<String, String> podLabels, Manifest asker) {
        List<Manifest> found = overlaid(
                own.maySelect(kind, podLabels, asker.id().namespace()),
                behind == null ? List.of() : behind.selecting(kind, podLabels, asker),
                asker);
        return found.isEmpty()
                ? found
                : found.stream()
                        .filter(it -> kind.selectorOf(it).selects(podLabels))
                        .toList();
    }

    @Override
    public List<Manifest> beside(RelatedKind kind, Manifest asker) {
        return overlaid(
                own.selectorsIn(kind, asker.id().namespace()),
                behind == null ? List.of() : behind.beside(kind, asker),
                asker);
    }

    @Override
    public List<Manifest> adopters(String statefulSet, Manifest asker) {
        return Stream.concat(own.adopters(statefulSet, asker), kept(it -> it.adopters(statefulSet, asker), asker))
                .toList();
    }

    @Override
    public List<Manifest> labelled(GroupKind kind, Map<String, String> labels, Manifest asker) {
        return Stream.concat(own.labelled(kind, labels, asker), kept(it -> it.labelled(kind, labels, asker), asker))
                .sorted(Comparator.comparing(it -> it.id().name()))
                .toList();
    }

    /** Those of the objects behind that this side neither replaces nor deletes. */
    private Stream<Manifest> kept(Function<ObjectLookup, List<Manifest>> search, Manifest asker) {
        return Stream.ofNullable(behind)
                .flatMap(it -> search.apply(it).stream())
                .filter(old -> own.nearest(old.id(), asker).isEmpty())
                .filter(old -> !(behind instanceof SideLookup baseline
                        && baseline.own.all(old.id()).contains(old)
                        && deletedIfMissing.test(old)));
    }

    /** This side's objects, and those from behind that it neither replaces nor deletes. */
    private List<Manifest> overlaid(List<ObjectId> ids, List<Manifest> fromBehind, Manifest asker) {
        if (ids.isEmpty() && fromBehind.isEmpty()) {
            return List.of();
        }
        return Stream.concat(
                        ids.stream()
                                .flatMap(id -> own.nearest(id, asker).stream().limit(1)),
                        fromBehind.stream()
                                .filter(old -> own.nearest(old.id(), asker).isEmpty()
                                        && lost(old.id(), asker).isEmpty()))
                .map(it -> chosen != null && chosen.id().equals(it.id()) ? chosen : it)
                .toList();
    }

    @Override
    public int otherPods(LabelSelector selector, Map<String, String> podLabels, Manifest asker) {
        int declared = own.otherPods(selector, asker);
        ObjectLookup cluster = behind instanceof SideLookup baseline ? baseline.behind : behind;
        return declared > 0 || cluster == null ? declared : cluster.otherPods(selector, podLabels, asker);
    }

    @Override
    public Optional<EnsembleHealth> health(Ensemble ensemble) {
        return behind == null ? Optional.empty() : behind.health(ensemble);
    }

    @Override
    public Optional<Boolean> hasClaim(Ensemble ensemble, Member member) {
        return behind == null ? Optional.empty() : behind.hasClaim(ensemble, member);
    }

    @Override
    public <T> T once(Object key, Class<T> type, Supplier<T> work) {
        return type.cast(remembered.computeIfAbsent(key, it -> work.get()));
    }
}
