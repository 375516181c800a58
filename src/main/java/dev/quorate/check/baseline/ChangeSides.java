package dev.quorate.check.baseline;

import dev.quorate.check.lookup.Environments;
import dev.quorate.check.lookup.ManifestIndex;
import dev.quorate.check.lookup.SideLookup;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SecretOutline;
import dev.quorate.manifest.edit.KubectlApply;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.Dependencies;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RecordingLookup;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Both sides of a change as they would really be applied, and each object read on them. */
public final class ChangeSides {
    private static final List<Object> RESTARTED_AT =
            List.of("spec", "template", "metadata", "annotations", SpecDiff.RESTARTED_AT);

    /** A reading, and what it looked up. */
    public record State(Reading reading, Dependencies dependencies) {}

    /**
     * One object before and after.
     *
     * @param presumed the parts that are ensembles only because they were so before
     */
    public record Comparison(@Nullable State before, State after, List<Declared<String>> presumed) {
        /** Whether the object, or one that went into its reading, is new or edited. */
        public boolean differs() {
            if (before == null || !before.reading.manifest().sameContent(after.reading.manifest())) {
                return true;
            }
            return differ(before.dependencies.related(), after.dependencies.related())
                    || differ(before.dependencies.secrets(), after.dependencies.secrets());
        }

        private static boolean differ(Set<Manifest> old, Set<Manifest> now) {
            return old.size() != now.size()
                    || now.stream().anyMatch(it -> old.stream().noneMatch(it::sameContent));
        }

        /** The names of the Secrets whose values may be settings of its ensembles. */
        public List<String> confidentialSources() {
            if (after.dependencies.secrets().isEmpty()
                    && (before == null || before.dependencies.secrets().isEmpty())) {
                return List.of();
            }
            return Stream.concat(Stream.ofNullable(before), Stream.of(after))
                    .filter(state -> !state.reading.ensembles().isEmpty())
                    .flatMap(state -> state.dependencies.secrets().stream())
                    .filter(secret -> new SecretOutline(secret).hasConfidentialValues())
                    .map(secret -> secret.id().name())
                    .distinct()
                    .toList();
        }
    }

    private final Readers readers;
    private final SideLookup before;
    private final SideLookup after;
    private final ObjectPairing pairing;
    private final Dependencies.Edits edits;
    private final boolean live;

    /**
     * Indexes and pairs the objects.
     *
     * @param cluster asked for whatever neither side holds
     * @param deletedIfMissing whether the change would hold this object of the baseline if it were still there
     */
    public ChangeSides(
            Readers readers,
            List<Manifest> old,
            List<Manifest> now,
            @Nullable ObjectLookup cluster,
            Predicate<Manifest> deletedIfMissing) {
        Environments environments = new Environments(List.of(old, now));
        this.readers = readers;
        this.live = cluster != null;
        this.before = new SideLookup(new ManifestIndex(old, environments), cluster);
        this.after = new SideLookup(new ManifestIndex(now, environments), before, deletedIfMissing);
        this.edits = edits(old, now);
        this.pairing = ObjectPairing.of(
                old.stream().filter(readers::reads).toList(),
                now.stream().filter(readers::reads).toList(),
                environments,
                deletedIfMissing);
        pairing.addRepeats(before.index(), after.index());
    }

    public ObjectPairing pairing() {
        return pairing;
    }

    public ObjectLookup after() {
        return after;
    }

    public Reading readAfter(Manifest declared) {
        return readers.read(applied(declared), after);
    }

    public Reading readBefore(Manifest old) {
        return readers.read(completed(old, before), before);
    }

    public Optional<Reading> baselineOf(Manifest declared) {
        return pairing.predecessor(declared).map(this::readBefore);
    }

    /** The usual one first. Then one for each other declaration of an object that it leans on, if the change edits that. */
    public List<Comparison> compare(Manifest declared) {
        Manifest manifest = applied(declared);
        Optional<Manifest> previous = pairing.predecessor(declared).map(old -> completed(old, before));
        State now = read(manifest, after);
        boolean untouched = previous.orElse(null) == manifest && !now.dependencies.areAmong(edits);
        State old = untouched ? now : previous.map(it -> read(it, before)).orElse(null);
        List<Comparison> comparisons = new ArrayList<>(List.of(requiringWhole(manifest, recognising(old, now))));
        for (Manifest other : after.alternativesTo(now.dependencies.related(), manifest)) {
            if (isEdited(other)) {
                Manifest was = before.index().all(other.id()).stream()
                        .filter(it -> it.source().path().equals(other.source().path()))
                        .reduce((first, last) -> last)
                        .orElse(null);
                comparisons.add(recognising(
                        previous.map(it -> read(it, before.choosing(was))).orElse(null),
                        read(manifest, after.choosing(other))));
            }
        }
        return comparisons;
    }

    /** The usual comparison, with the values of Secrets read too. */
    public Comparison compareRevealing(Manifest declared) {
        Manifest manifest = applied(declared);
        State old = pairing.predecessor(declared)
                .map(it -> read(completed(it, before), before.revealing()))
                .orElse(null);
        return requiringWhole(manifest, recognising(old, read(manifest, after.revealing())));
    }

    /** An object that the change itself declares, in the asker's environment. */
    public Optional<Manifest> declaredBeside(ObjectId id, Manifest asker) {
        return after.index().nearest(id, asker).stream().findFirst();
    }

    public boolean isEdited(Manifest manifest) {
        return after.index().all(manifest.id()).stream()
                .filter(manifest::isVersionOf)
                .anyMatch(now -> before.index().all(manifest.id()).stream()
                        .noneMatch(old -> old.sameContent(now) && before.index().mayShare(old, now)));
    }

    /** Whether it declares some members of another object's ensemble. */
    public boolean isPart(Manifest manifest) {
        return readers.wholeOf(manifest).isPresent();
    }

    /** Whether the object is one that readers look up, and that a cluster may be asked for, and the change deletes it. */
    public boolean deletes(Manifest old) {
        return RelatedKind.accessTo(GroupKind.of(old.id())) != RelatedKind.Access.FILES_ONLY
                && after.find(old.id(), old).isDeleted();
    }

    /** Whether it is only a patch to a whole object that is declared too. */
    public boolean isPatch(Manifest old) {
        return completed(old, before) != old;
    }

    private State read(Manifest manifest, SideLookup side) {
        RecordingLookup lookup = new RecordingLookup(side);
        return new State(readers.read(manifest, lookup), lookup.dependencies());
    }

    /** An ensemble's whole object that has become partial can be neither applied nor created. */
    private static Comparison requiringWhole(Manifest manifest, Comparison comparison) {
        State old = comparison.before;
        if (old == null
                || old.reading.ensembles().isEmpty()
                || !Readers.isPartial(manifest)
                // That version takes the selector from the template.
                || manifest.apiVersion().equals("apps/v1beta1")
                || Readers.isPartial(old.reading.manifest())) {
            return comparison;
        }
        Reading.Builder errors = new Reading.Builder(manifest);
        errors.root()
                .get("spec", "selector")
                .malformed(
                        "The %s has lost its selector, so the API server refuses it."
                                .formatted(manifest.id().kind()),
                        "Put it back. If this is a patch, keep the whole object in a file of its own.");
        State now = comparison.after;
        return new Comparison(old, new State(now.reading.with(errors.build()), now.dependencies), comparison.presumed);
    }

    /** An ensemble that an edit makes unrecognisable is still judged, as the engine that it was and with what it had. */
    private Comparison recognising(@Nullable State old, State now) {
        List<Declared<String>> lost = old == null
                ? List.of()
                : now.reading.otherParts().stream()
                        .filter(part -> old.reading.ensemble(part.value()).isPresent())
                        .toList();
        if (old != null && !lost.isEmpty()) {
            Node engine = Nodes.nodeOf(old.reading
                    .ensemble(lost.get(0).value())
                    .orElseThrow()
                    .engine()
                    .id());
            Manifest manifest = now.reading.manifest();
            Manifest merged = KubectlApply.to(old.reading.manifest(), manifest);
            List<Object> annotation = List.of("metadata", "annotations", EngineProfiles.ANNOTATION);
            // Being marked as none is a waiver, which must stay in view.
            boolean marked = manifest.annotation(EngineProfiles.ANNOTATION).isPresent();
            for (Manifest attempt : marked ? List.of(merged) : List.of(manifest.with(annotation, engine), merged)) {
                State again = read(attempt, after);
                if (lost.stream()
                        .allMatch(part -> again.reading.ensemble(part.value()).isPresent())) {
                    return new Comparison(old, again, lost);
                }
            }
        }
        return new Comparison(old, now, List.of());
    }

    /** What the object becomes. A baseline that was dumped from a cluster has fields that no manifest takes away. */
    private Manifest applied(Manifest declared) {
        Manifest whole = completed(declared, after);
        Manifest old = pairing.predecessor(declared).orElse(null);
        if (old == null || old == declared) {
            return whole;
        }
        if (Readers.isPartial(whole) && !Readers.isPartial(old)) {
            // What takes the place of the whole object in its file has nothing left to patch.
            boolean replaces = !live
                    && !old.isStored()
                    && old.source().path().equals(declared.source().path())
                    && fileName(old).equals(fileName(declared));
            return replaces ? whole : KubectlApply.to(old, whole);
        }
        if (live || !old.isStored() || whole.isStored()) {
            return whole;
        }
        if (KubectlApply.showsWhatWasApplied(old)) {
            return KubectlApply.to(old, whole);
        }
        Node restarted = old.read().follow(RESTARTED_AT).node();
        return restarted == null || whole.read().follow(RESTARTED_AT).present()
                ? whole
                : whole.with(RESTARTED_AT, Nodes.nodeOf(Nodes.plain(restarted)));
    }

    /** A baseline that is given as one file takes the change's path, and keeps only its name. */
    private static String fileName(Manifest manifest) {
        return PosixPaths.name(manifest.source().name());
    }

    private static Manifest completed(Manifest manifest, SideLookup side) {
        return Readers.isPartial(manifest)
                ? side.index()
                        .wholeFor(manifest)
                        .map(whole -> KubectlApply.to(whole, manifest))
                        .orElse(manifest)
                : manifest;
    }

    private static Dependencies.Edits edits(List<Manifest> before, List<Manifest> after) {
        Set<Manifest> onlyOld = new HashSet<>(before);
        Dependencies.Edits edits = new Dependencies.Edits();
        if (!before.isEmpty()) {
            after.stream().filter(it -> !onlyOld.remove(it)).forEach(it -> edits.add(it.id()));
            onlyOld.forEach(it -> edits.add(it.id()));
        }
        return edits;
    }
}
