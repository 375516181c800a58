package dev.quorate.argocd;

import dev.quorate.kube.ClusterView;
import dev.quorate.manifest.Apply;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.Trees;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reader.Role;
import dev.quorate.policy.Checker;
import dev.quorate.reader.argocd.SyncOptions;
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
record Effects(Sync sync, List<Manifest> manifests, ApplicationView live, Checker checker) {
    boolean applies(Manifest manifest) {
        return checker.wants(manifest) && sync.selects(manifest.id()) && new HookAnnotations(manifest).isApplied();
    }

    /** What the object becomes. Nothing for an operation that is a hook, since it acts again in each sync. */
    Optional<Manifest> apply(Manifest old, Manifest manifest) {
        if (new HookAnnotations(manifest).isHook() && isOperation(manifest)) {
            return Optional.empty();
        }
        return Optional.of(keepingIgnored(old, replaces(old, manifest) ? manifest : Apply.to(old, manifest)));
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

    /** The objects that are deleted other than by being pruned, each with the cause. */
    Map<ObjectId, String> deleted(List<ObjectId> pruned) {
        Map<ObjectId, String> causes = new LinkedHashMap<>();
        manifests.stream()
                .filter(it -> applies(it) && declaresEnsembles(it.id()))
                .forEach(manifest -> live.read(manifest.id())
                        .flatMap(old -> recreation(old, manifest))
                        .ifPresent(cause -> causes.put(manifest.id(), cause)));
        checker.readers().kinds(Role.DECLARES).stream()
                .filter(kind -> pruned.contains(kind.definition()))
                .flatMap(kind -> live.read(kind, ClusterView.EVERYWHERE, Map.of()).stream())
                .forEach(it -> causes.put(it.id(), "The sync prunes its CRD, and with that every object of the kind."));
        causes.keySet().removeAll(pruned);
        return causes;
    }

    private Optional<String> recreation(Manifest old, Manifest manifest) {
        if (new HookAnnotations(manifest).isDeletedInEachSync()) {
            return Optional.of("It is a hook, which Argo CD deletes in each sync.");
        }
        if (!forces(old, manifest) || !replaces(old, manifest) || isLeftAlone(old, manifest)) {
            return Optional.empty();
        }
        return Optional.of("Force with Replace deletes it before it is made again.");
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
                && keepingIgnored(old, Apply.to(old, manifest))
                        .sameContent(old.with(List.of("metadata", "managedFields"), null));
    }

    /** The pods of an orphaned StatefulSet run on, so the webhook lets that pass too. */
    private boolean isPrunable(Manifest old) {
        HookAnnotations hook = new HookAnnotations(old);
        return !hook.isHook()
                && !hook.isSkipped()
                && !SyncOptions.of(old).prune().or(() -> sync.option("Prune")).equals(Optional.of("false"))
                && !(Kind.of(old.id()).equals(Kind.STATEFUL_SET) && sync.orphans());
    }

    private Manifest keepingIgnored(Manifest old, Manifest applied) {
        Manifest result = applied;
        for (String pointer : sync.ignoredIn(old)) {
            List<Object> steps = Arrays.stream(pointer.split("/", -1))
                    .skip(1)
                    .map(it -> it.matches("\\d{1,6}")
                            ? (Object) Integer.valueOf(it)
                            : it.replace("~1", "/").replace("~0", "~"))
                    .toList();
            Node kept = old.read().follow(steps).node();
            result = kept == null || steps.isEmpty() ? result : result.with(steps, Trees.nodeOf(Trees.plain(kept)));
        }
        return result;
    }

    private boolean bearsOnEnsembles(ObjectId id) {
        return id.kind().equals("Namespace")
                || checker.readers().consultedKinds().contains(Kind.of(id))
                || checker.readers().kinds(Role.STANDS_APART).contains(Kind.of(id))
                || checker.readers().kinds().stream()
                        .anyMatch(kind ->
                                kind.equals(Kind.of(id)) || kind.definition().equals(id));
    }

    private boolean declaresEnsembles(ObjectId id) {
        return checker.readers().kinds(Role.DECLARES).contains(Kind.of(id));
    }

    private boolean isOperation(Manifest manifest) {
        return checker.readers().kinds(Role.OPERATES).contains(Kind.of(manifest.id()));
    }
}
