package dev.quorate.webhook.review;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.policy.Policy;
import dev.quorate.check.policy.Waivers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells someone who was refused how to go ahead on purpose. */
record WaiverAdvice(Policy policy, LocalDate today) {
    private static final int MOST_COMMANDS = 10;

    static WaiverAdvice under(Policy policy, Clock clock) {
        return new WaiverAdvice(policy, LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
    }

    /** The command that waives these errors of one running object, if an annotation can. */
    Optional<String> commandFor(List<Finding> errors, String user) {
        return Optional.of(command(errors.get(0).holder().id()) + " " + annotations(errors, user))
                .filter(command -> errors.stream()
                        .allMatch(it -> it.waivable()
                                && !policy.forbiddenInAnnotations().contains(it.rule())));
    }

    List<String> lines(AdmissionRequest request, List<Finding> findings) {
        List<Finding> errors = ResponseWording.errorsIn(findings);
        Map<ObjectId, List<Finding>> excused = new LinkedHashMap<>();
        for (Finding error : errors) {
            if (!error.waivable()) {
                return List.of();
            }
            if (policy.forbiddenInAnnotations().contains(error.rule())) {
                return List.of("Only the policy file can waive " + error.rule() + ".");
            }
            excused.computeIfAbsent(error.holder().id(), key -> new ArrayList<>())
                    .add(error);
        }
        // The command replaces the annotation, so it must keep what that waives for this very change.
        findings.stream()
                .filter(it -> it.status() == Finding.Status.WAIVED
                        && !policy.forbiddenInAnnotations().contains(it.rule()))
                .forEach(waived -> excused.getOrDefault(waived.holder().id(), new ArrayList<>())
                        .add(waived));
        List<String> lines = new ArrayList<>(List.of("To go ahead on purpose, waive this one change for a day:"));
        excused.entrySet().stream().limit(MOST_COMMANDS).forEach(entry -> {
            boolean created = request.oldObject().isEmpty()
                    && request.object().map(Manifest::id).equals(Optional.of(entry.getKey()));
            lines.add("  " + (created ? "Add these annotations to the manifest:" : command(entry.getKey())) + " "
                    + annotations(entry.getValue(), request.user()));
        });
        errors.stream()
                .map(Finding::holder)
                .flatMap(holder -> holder.annotation(Waivers.RULES).stream()
                        .map(old -> "That replaces the waiver of %s on %s.".formatted(old, holder)))
                .distinct()
                .limit(MOST_COMMANDS)
                .forEach(lines::add);
        return lines;
    }

    private static String command(ObjectId id) {
        String namespace = id.namespace().isEmpty() ? "" : " -n " + quoted(id.namespace());
        return "kubectl annotate --overwrite" + namespace + " "
                + quoted(GroupKind.of(id).resource() + "." + id.group() + "/" + id.name());
    }

    private String annotations(List<Finding> findings, String user) {
        return String.join(
                " ",
                Waivers.RULES + "=" + listed(findings, Finding::rule),
                Waivers.CHANGE + "=" + listed(findings, Finding::change),
                Waivers.REASON + "=" + quoted("Intended by " + user),
                Waivers.UNTIL + "=" + today.plusDays(1));
    }

    private static String listed(List<Finding> findings, Function<Finding, String> name) {
        return findings.stream()
                .map(name)
                .filter(it -> !it.isEmpty())
                .distinct()
                .sorted()
                .map(WaiverAdvice::quoted)
                .collect(Collectors.joining(","));
    }

    private static String quoted(String word) {
        return word.matches("[A-Za-z0-9][A-Za-z0-9./_-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
