package dev.quorate.scan;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.availability.LiveQuorum;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.Digests;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a scan says of the ensembles of one object, as the Kubernetes policy working group's API has it.
 *
 * @param unread why some of what they may lean on was not read
 */
record PolicyReport(Manifest object, List<Finding> findings, List<String> unread, boolean healthKnown) {
    static final String GROUP = "wgpolicyk8s.io";
    static final String VERSION = "v1alpha2";
    static final Map<String, String> LABELS = Map.of("app.kubernetes.io/managed-by", "quorate");

    private static final int LONGEST_NAME = 200;
    private static final int DIGEST_LENGTH = 8;

    /** Several operators have kinds of one name, which the digest tells apart. */
    String name() {
        ObjectId id = object.id();
        String name = "quorate-%s-%s".formatted(id.kind().toLowerCase(Locale.ROOT), id.name());
        return id.group().equals("apps") && name.length() <= LONGEST_NAME
                ? name
                : name.substring(0, Math.min(name.length(), LONGEST_NAME)).replaceFirst("\\.$", "") + "-"
                        + Digests.sha256((id.group() + name).getBytes(StandardCharsets.UTF_8))
                                .substring(0, DIGEST_LENGTH);
    }

    /** It does not block the owner's deletion, which would take a right to the owner. */
    Map<String, String> owner() {
        return Map.of(
                "apiVersion",
                object.apiVersion(),
                "kind",
                object.id().kind(),
                "name",
                object.id().name(),
                "uid",
                object.metadata("uid").orEmpty());
    }

    /** The fields beside the metadata. They hold no time and no count of scans, so they change only when the verdict does. */
    Map<String, Object> content(List<String> rules) {
        List<Map<String, Object>> results = new ArrayList<>();
        findings.stream().sorted(Comparator.comparing(Finding::severity)).forEach(it -> results.add(resultOf(it)));
        unread.forEach(reason -> results.add(result(NotChecked.ID, "error", reason)));
        Set<Object> told = results.stream().map(it -> it.get("policy")).collect(Collectors.toSet());
        for (String rule : rules) {
            if (!told.contains(rule)) {
                results.add(
                        unread.isEmpty() && (healthKnown || !rule.equals(Rule.idOf(LiveQuorum.class)))
                                ? result(
                                        rule,
                                        "pass",
                                        "Nothing was found in the ensemble as it stands. No Secret was read.")
                                : result(rule, "skip", "Nothing was found in what could be read."));
            }
        }
        Map<String, Integer> summary = new HashMap<>(Map.of("pass", 0, "fail", 0, "warn", 0, "error", 0, "skip", 0));
        results.forEach(it -> summary.merge(String.valueOf(it.get("result")), 1, Integer::sum));
        Map<String, String> scope = new HashMap<>(owner());
        scope.put("namespace", object.id().namespace());
        return Map.of("scope", scope, "summary", summary, "results", results);
    }

    /** An {@code info} blocks nothing, and so is a pass with something to say. */
    private static Map<String, Object> resultOf(Finding finding) {
        String outcome = switch (finding.severity()) {
            case ERROR -> "fail";
            case WARNING -> "warn";
            case INFO ->
                finding.status() == Finding.Status.WAIVED || finding.rule().equals(NotChecked.ID) ? "skip" : "pass";
        };
        Map<String, Object> result = result(
                finding.rule(),
                outcome,
                String.join(
                        " ",
                        Stream.concat(Stream.of(finding.message()), finding.notes().stream())
                                .toList()));
        result.put(
                "severity",
                switch (finding.severity()) {
                    case ERROR -> "high";
                    case WARNING -> "medium";
                    case INFO -> "info";
                });
        Map<String, String> properties = new HashMap<>(Map.of(
                "remedy",
                finding.remedy(),
                "object",
                finding.object().orElseThrow().toString(),
                "field",
                finding.place().field(),
                "part",
                finding.part()));
        properties.values().removeIf(String::isEmpty);
        result.put("properties", properties);
        return result;
    }

    private static Map<String, Object> result(String rule, String outcome, String message) {
        return new HashMap<>(Map.of(
                "source",
                "quorate",
                "category",
                "Quorum safety",
                "policy",
                rule,
                "rule",
                rule,
                "result",
                outcome,
                "message",
                message,
                "scored",
                true));
    }
}
