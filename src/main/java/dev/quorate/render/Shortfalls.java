package dev.quorate.render;

import dev.quorate.manifest.Documents;
import dev.quorate.manifest.Manifest;
import dev.quorate.policy.Checker;
import dev.quorate.rule.Finding;
import dev.quorate.rule.InvalidManifest;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Phrases;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Severity;
import java.util.List;
import java.util.Optional;

/** Says what did not render, or did only in part. */
record Shortfalls(Checker checker, Tracer tracer, boolean hasBaseline) {
    private static final String BY_HAND = "Check the size, version and volumes of any ensemble in it by hand.";

    Optional<Finding> of(Output output, Optional<Output> old, boolean changed) {
        String title = Phrases.capitalised(output.target().title());
        if (output.failure().isPresent()) {
            // Defaults that never rendered were not meant to.
            boolean excused = output.target().standing() == Target.Standing.DEFAULTS
                    && old.flatMap(Output::file).isEmpty();
            return excused
                    ? Optional.empty()
                    : Optional.of(
                            finding(
                                    output,
                                    InvalidManifest.ID,
                                    changed ? Severity.ERROR : Severity.INFO,
                                    "%s does not render: %s."
                                            .formatted(
                                                    title,
                                                    output.failure().get().replaceFirst("\\.$", "")),
                                    "Put that right, pass the --values that it needs, or exclude it. Nothing in it was checked."));
        }
        if (changed && !output.stage().gaps().isEmpty()) {
            return gaps(
                    output,
                    "%s was not %s".formatted(title, output.file().isPresent() ? "checked in full" : "checked"));
        }
        return old.filter(it -> changed && it.file().isEmpty())
                .map(it -> finding(
                        output,
                        NotChecked.ID,
                        Severity.WARNING,
                        "%s could not be compared with its baseline, which does not render: %s."
                                .formatted(
                                        title,
                                        it.failure()
                                                .orElse(String.join(
                                                        "; ", it.stage().gaps()))),
                        BY_HAND));
    }

    Optional<Finding> ofRemoved(Output old) {
        return old.stage().gaps().isEmpty()
                ? Optional.empty()
                : gaps(
                        old,
                        "This removes %s, and what goes with it is not known"
                                .formatted(old.target().title()));
    }

    private Optional<Finding> gaps(Output output, String consequence) {
        String reasons = String.join("; ", output.stage().gaps());
        Finding.Place place = tracer.placeOf(output);
        Manifest subject = output.target()
                .declaration()
                .orElseGet(() -> Manifest.ofPlain(Documents.only(place.source().withText("{}"))));
        Problem problem = Problem.of(
                hasBaseline ? Severity.WARNING : Severity.INFO,
                subject.read(),
                consequence + ": " + reasons + ".",
                reasons.contains("--fetch") ? "Pass --fetch." : BY_HAND);
        return checker.weigh(NotChecked.ID, problem)
                .map(it -> it.at(place, output.target().declaration().stream().toList()));
    }

    /** No policy turns these down or up: nothing is known of what does not render, and a repair must be able to land. */
    private Finding finding(Output output, String rule, Severity severity, String message, String remedy) {
        Finding.Status status = severity == Severity.INFO ? Finding.Status.STANDING : Finding.Status.OPEN;
        return new Finding(
                rule,
                severity,
                status,
                message,
                remedy,
                tracer.placeOf(output),
                List.of(),
                "",
                Optional.empty(),
                List.of(),
                false,
                Optional.empty());
    }
}
