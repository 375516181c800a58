package dev.quorate.render.argocd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that Argo CD expands in some of a source's options. */
record BuildEnvironment(Map<String, String> variables) {
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{([^}]*)}|([$\\d]|\\w+))");

    /** The same on both sides, or else every commit would touch every Application that uses it. */
    private static final String REVISION = "a".repeat(40);

    static BuildEnvironment of(Manifest application, Field source) {
        Field spec = application.read().get("spec");
        return new BuildEnvironment(Map.of(
                "$", "$",
                "ARGOCD_APP_NAME", application.id().name(),
                "ARGOCD_APP_NAMESPACE", spec.get("destination", "namespace").orEmpty(),
                "ARGOCD_APP_PROJECT_NAME", spec.get("project").orEmpty(),
                "ARGOCD_APP_REVISION", REVISION,
                "ARGOCD_APP_REVISION_SHORT", REVISION.substring(0, 7),
                "ARGOCD_APP_REVISION_SHORT_8", REVISION.substring(0, 8),
                "ARGOCD_APP_SOURCE_REPO_URL", source.get("repoURL").orEmpty(),
                "ARGOCD_APP_SOURCE_PATH", source.get("path").orEmpty(),
                "ARGOCD_APP_SOURCE_TARGET_REVISION",
                        source.get("targetRevision").orEmpty()));
    }

    /** Any other variable is empty. */
    String expand(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(it -> Matcher.quoteReplacement(
                        variables.getOrDefault(Objects.requireNonNullElse(it.group(1), it.group(2)), "")));
    }
}
