package dev.quorate.argocd;

import dev.quorate.manifest.Manifest;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether Argo CD takes an object for a hook, by its own annotations or Helm's, and what it then does with it. */
record HookAnnotations(Manifest object) {
    private static final String ARGO = "argocd.argoproj.io/hook";
    private static final String HELM = "helm.sh/hook";
    private static final Set<String> SYNC_PHASES = Set.of("PreSync", "Sync", "PostSync");
    private static final Map<String, String> HELM_TYPES = Map.of(
            "pre-install", "PreSync", "pre-upgrade", "PreSync", "post-install", "PostSync", "post-upgrade", "PostSync");

    boolean isHook() {
        Optional<String> helm = object.annotation(HELM).filter(it -> !it.equals("crd-install"));
        return object.annotation(ARGO).isPresent() ? !isSkipped() : helm.isPresent();
    }

    /** Neither applied nor pruned. */
    boolean isSkipped() {
        return types().equals(Set.of("Skip"));
    }

    boolean isApplied() {
        return isHook() ? !Collections.disjoint(types(), SYNC_PHASES) : !isSkipped();
    }

    /** Before it is made again, which is the default, or once it has succeeded. */
    boolean isDeletedInEachSync() {
        Set<String> policies = Stream.concat(list(ARGO + "-delete-policy"), list(HELM + "-delete-policy"))
                .collect(Collectors.toSet());
        List<String> always = List.of("BeforeHookCreation", "before-hook-creation", "HookSucceeded", "hook-succeeded");
        return isHook()
                && (!Collections.disjoint(policies, always)
                        || Collections.disjoint(policies, List.of("HookFailed", "hook-failed")));
    }

    private Set<String> types() {
        Set<String> own = list(ARGO)
                .filter(it -> SYNC_PHASES.contains(it) || it.equals("SyncFail") || it.equals("Skip"))
                .collect(Collectors.toSet());
        Stream<String> helm = list(HELM).filter(HELM_TYPES::containsKey).map(HELM_TYPES::get);
        return own.isEmpty() ? helm.collect(Collectors.toSet()) : own;
    }

    private Stream<String> list(String annotation) {
        return object.annotation(annotation).stream()
                .flatMap(it -> Arrays.stream(it.split(",")))
                .map(String::strip);
    }
}
