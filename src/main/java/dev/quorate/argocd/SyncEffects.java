package dev.quorate.argocd;

import dev.quorate.check.Checker;
import dev.quorate.check.reader.argocd.SyncOptions;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.edit.KubectlApply;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.value.GroupKind;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one sync does to each live object.
 *
 * @param manifests all of its revision
 */
record SyncEffects(SyncState sync, List<Manifest> manifests, ApplicationView live, Checker checker) {
    boolean applies(Manifest manifest) {
        return checker.wants(manifest) && sync.selects(manifest.id()) && new HookAnnotations(manifest).isApplied();
    }

    /** What the object becomes. Nothing for an operation that is a hook, since it acts again in each sync. */
    Optional<Manifest> apply(Manifest old, Manifest manifest) {
        if (new HookAnnotations(manifest).isHook() && isOperation(manifest)) {
            return Optional.empty();
        }
        Manifest result = withIgnoredFields(old, replaces(old, manifest) ? manifest : KubectlApply.to(old, manifest));
        return Optional.of(forceOptions(old, manifest)
                .map(options -> withOptions(result, options))
                .orElseGet(() -> withoutOptions(result)));
    }

    /**
     * The rules read Force and Replace from annotations. So what an object becomes is given the options that really act
     * in this sync, wherever they come from, and what it was is given none.
     */
    static Manifest withoutOptions(Manifest object) {
        Field field = SyncOptions.of(object).field();
        return field.present() ? object.with(field.steps(), null) : object;
    }

    /** Where an object's Force comes from, if removing it from the manifest would not do. */
    Optional<String> sourceOfForce(ObjectId id) {
        Optional<Manifest> old = live.read(id);
        boolean forced = manifests.stream()
                .filter(it -> it.id().equals(id))
                .anyMatch(manifest ->
                        old.flatMap(it -> forceOptions(it, manifest)).isPresent());
        if (forced && SyncOptions.of(old.orElseThrow()).force()) {
            return Optional.of("Argo CD also takes Force=true from the live object, so remove its annotation first.");
        }
        return Optional.of("This sync was started with --force.").filter(it -> forced && sync.forces());
    }

    /** A manifest that has become a hook no longer keeps its object. */
    List<ObjectId> pruned() {
        if (!sync.prunes()) {
            return List.of();
        }
        Set<ObjectId> kept = manifests.stream()
                .filter(it -> !new HookAnnotations(it).isHook())
                .map(Manifest::id)
                .collect(Collectors.toSet());
        return live.managed().stream()
                .filter(id -> !kept.contains(id) && sync.selects(id) && bearsOnEnsembles(id))
                .filter(id -> live.read(id).filter(this::isPrunable).isPresent())
                .toList();
    }

    /** The objects that are deleted in a way that the rules cannot see, each with the cause. */
    Map<ObjectId, String> deleted(List<ObjectId> pruned) {
        Map<ObjectId, String> causes = new LinkedHashMap<>();
        manifests.stream()
                .filter(it ->
                        applies(it) && declaresEnsembles(it.id()) && new HookAnnotations(it).isDeletedInEachSync())
                .forEach(it -> causes.put(it.id(), "It is a hook, which Argo CD deletes in each sync."));

        checker.readers().kinds(Role.DECLARES).stream()
                .filter(kind -> pruned.contains(kind.definition()))
                .flatMap(kind -> live.read(kind, ClusterView.EVERYWHERE, Map.of()).stream())
                .forEach(it -> causes.put(it.id(), "The sync prunes its CRD, and with that every object of the kind."));
        causes.keySet().removeAll(pruned);
        return causes;
    }

    /** As an annotation has them. A server-side apply with Force fails, and deletes nothing. */
    private Optional<String> forceOptions(Manifest old, Manifest manifest) {
        if (!forces(old, manifest)
                || isLeftAlone(old, manifest)
                || new HookAnnotations(manifest).isDeletedInEachSync()) {
            return Optional.empty();
        }
        if (replaces(old, manifest)) {
            return Optional.of("Force=true,Replace=true");
        }
        boolean serverSide = SyncOptions.of(manifest).serverSideApply().orElse(sync.hasOption("ServerSideApply=true"));
        return serverSide ? Optional.empty() : Optional.of("Force=true");
    }

    private static Manifest withOptions(Manifest object, String options) {
        Field field = SyncOptions.of(object).field();
        return field.is(options) ? object : object.with(field.steps(), Nodes.nodeOf(options));
    }

    private boolean forces(Manifest old, Manifest manifest) {
        return sync.forces()
                || SyncOptions.of(manifest).force()
                || SyncOptions.of(old).force();
    }

    private boolean replaces(Manifest old, Manifest manifest) {
        return sync.hasOption("Replace=true")
                || SyncOptions.of(manifest).replace()
                || SyncOptions.of(old).replace();
    }

    private boolean isLeftAlone(Manifest old, Manifest manifest) {
        return sync.hasOption("ApplyOutOfSyncOnly=true")
                && !new HookAnnotations(manifest).isHook()
                && withIgnoredFields(old, KubectlApply.to(old, manifest)).sameContent(old.withoutManagedFields());
    }

    /** The pods of an orphaned StatefulSet run on, so the webhook lets that pass too. */
    private boolean isPrunable(Manifest old) {
        HookAnnotations hook = new HookAnnotations(old);
        return !hook.isHook()
                && !hook.isSkipped()
                && !SyncOptions.of(old).prune().or(() -> sync.option("Prune")).equals(Optional.of("false"))
                && !(GroupKind.STATEFUL_SET.isKindOf(old) && sync.orphans());
    }

    private Manifest withIgnoredFields(Manifest old, Manifest applied) {
        Manifest result = applied;
        for (String pointer : sync.ignoredFields(old)) {
            List<Object> steps = Arrays.stream(pointer.split("/", -1))
                    .skip(1)
                    .map(it -> it.matches("\\d{1,6}")
                            ? (Object) Integer.valueOf(it)
                            : it.replace("~1", "/").replace("~0", "~"))
                    .toList();
            Node kept = old.read().follow(steps).node();
            result = kept == null || steps.isEmpty() ? result : result.with(steps, Nodes.nodeOf(Nodes.plain(kept)));
        }
        return result;
    }

    private boolean bearsOnEnsembles(ObjectId id) {
        return id.kind().equals("Namespace")
                || checker.readers().consultedKinds().contains(GroupKind.of(id))
                || checker.readers().kinds(Role.LINT_ONLY).contains(GroupKind.of(id))
                || checker.readers().kinds().stream()
                        .anyMatch(kind -> kind.equals(GroupKind.of(id))
                                || kind.definition().equals(id));
    }

    private boolean declaresEnsembles(ObjectId id) {
        return checker.readers().kinds(Role.DECLARES).contains(GroupKind.of(id));
    }

    private boolean isOperation(Manifest manifest) {
        return checker.readers().kinds(Role.OPERATES).contains(GroupKind.of(manifest.id()));
    }
}
