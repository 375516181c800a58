package dev.quorate.render.helm;

import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.RenderRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** What a chart's templates ask about the cluster and the release, and the flags that answer them as a real install would. */
record ChartQuestions(Map<String, byte[]> files) {
    private static final Pattern API = Pattern.compile(
            "APIVersions\\.Has\\s+\\(?\"([\\w./-]+)\"|\"([\\w./-]+)\"\\s*\\|\\s*[$\\w.]*APIVersions\\.Has");

    /** Kubernetes has removed its own early versions, and most clusters are no OpenShift. */
    private static final Pattern UNLIKELY = Pattern.compile(
            "(\\w+|(?!gateway\\.)[\\w.]+\\.k8s\\.io)/v\\d+(alpha|beta).*|.*openshift\\.io.*|.*PodSecurityPolicy");

    /**
     * The flags to add.
     *
     * @param command if it names the cluster's APIs, there are no others
     */
    List<String> answers(List<String> command, boolean upgrade) {
        List<String> texts = FileText.ofAll(files).toList();
        List<String> flags = new ArrayList<>();
        if (command.stream().noneMatch(it -> it.startsWith("--api-versions="))) {
            texts.stream()
                    .filter(text -> text.contains("APIVersions.Has"))
                    .flatMap(text -> API.matcher(text).results())
                    .map(it -> Objects.requireNonNullElse(it.group(1), it.group(2)))
                    .filter(UNLIKELY.asMatchPredicate().negate())
                    .distinct()
                    .sorted()
                    .forEach(api -> flags.add("--api-versions=" + api));
        }
        if (upgrade && texts.stream().anyMatch(text -> text.contains("IsUpgrade") || text.contains("IsInstall"))) {
            flags.add("--is-upgrade");
        }
        // A schema inside an archive cannot be left out by itself.
        if (files.entrySet().stream()
                .anyMatch(it -> it.getKey().endsWith(".tgz") && RenderRun.refersOutside(it.getKey(), it.getValue()))) {
            flags.add("--skip-schema-validation");
        }
        return flags;
    }
}
