package dev.quorate.check.rule.version;

import dev.quorate.check.finding.Problem;
import dev.quorate.model.change.Change;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Version;
import java.util.Optional;

/** Only the release that the members are to run can be made final. A part of {@code InvalidManifest}. */
public final class FinalizeVersion {
    private FinalizeVersion() {}

    public static Optional<Problem> problem(Change change) {
        Declared<Version> asked = change.after().operator().finalizing().orElse(null);
        if (asked == null) {
            return Optional.empty();
        }
        Version series = change.after().templates().stream()
                .flatMap(it -> it.release().version().stream())
                .map(it -> it.value().series())
                .findFirst()
                .orElse(null);
        if (series == null || asked.value().sameSeries(series)) {
            return Optional.empty();
        }
        Optional<Version> before =
                change.before().flatMap(it -> it.operator().finalizing()).map(Declared::value);
        if (series.isBefore(asked.value())) {
            Problem problem = refusal(
                    asked, series, "A later upgrade to %s would become final untried.".formatted(asked.value()));
            // Refusing a rollback for it would leave the operator to finalise what is being taken back.
            return Optional.of(before.filter(asked.value()::sameSeries).isPresent() ? problem.asStanding() : problem);
        }
        // An earlier release is left over from the last upgrade, or takes a request back, unless it is newly asked for.
        boolean newlyAsked = change.before().isPresent()
                && before.map(it -> it.isBefore(asked.value())).orElse(true);
        return newlyAsked ? Optional.of(refusal(asked, series, "Nothing would be made final.")) : Optional.empty();
    }

    private static Problem refusal(Declared<Version> asked, Version series, String consequence) {
        return Problem.error(
                        asked.field(),
                        "This asks to finalise %s, and the members are to run %s. %s"
                                .formatted(asked.value(), series, consequence),
                        "Remove it, or set it to \"%s\" to make that upgrade final.".formatted(series))
                .beyondWaiver();
    }
}
