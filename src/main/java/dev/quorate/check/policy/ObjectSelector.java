package dev.quorate.check.policy;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import java.util.List;
import java.util.Map;

/** Chooses objects. Every condition that is given must hold, and any one entry of a list is enough. */
record ObjectSelector(
        List<String> kinds, List<Glob> namespaces, List<Glob> names, Map<String, String> labels, List<Glob> paths) {

    boolean matches(Manifest manifest, String path) {
        return (kinds.isEmpty() || kinds.contains(manifest.id().kind()))
                && any(namespaces, manifest.id().namespace())
                && any(names, manifest.id().name())
                && (paths.isEmpty() || (!path.equals(SourceText.NO_PATH) && any(paths, path)))
                && (labels.isEmpty() || manifest.labels().entrySet().containsAll(labels.entrySet()));
    }

    ObjectSelector inAnyNamespace() {
        return new ObjectSelector(kinds, List.of(), names, labels, paths);
    }

    private static boolean any(List<Glob> globs, String text) {
        return globs.isEmpty() || globs.stream().anyMatch(glob -> glob.matches(text));
    }
}
