package dev.quorate.check.rule.input;

import dev.quorate.check.finding.Problem;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.value.Quorum;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The part of {@link NotChecked} for a size that a placeholder gives, and that a change may have moved. */
final class UnjudgedSize {
    private UnjudgedSize() {}

    static Optional<Problem> of(Change change) {
        Ensemble before = change.before().orElse(null);
        Ensemble after = change.after();
        if (before == null || (before.isThrowaway() && after.isThrowaway())) {
            return Optional.empty();
        }
        Optional<String> old = placeholder(before);
        Optional<String> now = placeholder(after);
        String message;
        if (isKnown(before) && !isKnown(after) && now.isPresent()) {
            message = "The size goes from %d to a placeholder with no default"
                    .formatted(before.members().size());
        } else if (old.isPresent() && now.isPresent() && !old.equals(now)) {
            message = "The size now comes from %.60s in place of %.60s".formatted(now.get(), old.get());
        } else if (old.isPresent()
                && !isKnown(before)
                && now.isEmpty()
                && isKnown(after)
                && after.voters() < Quorum.FEWEST_THAT_SPARE_ONE) {
            message = "The size goes from a placeholder, which may have been more, to %d"
                    .formatted(after.members().size());
        } else if (old.isEmpty()
                && now.isPresent()
                && isKnown(before)
                && before.members().size() == after.members().size()) {
            // To the readers, which see the default, nothing has changed.
            return Optional.of(Problem.info(
                    after.membership().size(),
                    "The size now comes from %.60s, and was judged by its default.".formatted(now.get()),
                    "If the variable is set, lint the manifest after its placeholders are filled in."));
        } else {
            return Optional.empty();
        }
        return Optional.of(Problem.error(
                        after.membership().size(),
                        message + ", so the change to the size was not judged.",
                        "Lint the manifest after its placeholders are filled in, or check the value by hand and waive this rule.")
                .perhapsUndoing(NotChecked.ID));
    }

    private static boolean isKnown(Ensemble ensemble) {
        return ensemble.membership().state() != Membership.State.UNKNOWN;
    }

    /** The variables that give the size, without their defaults. Readers see a default in a placeholder's place. */
    private static Optional<String> placeholder(Ensemble ensemble) {
        Field size = ensemble.membership().size();
        String written = (isKnown(ensemble) ? size.manifest().asWritten().follow(size.steps()) : size).orEmpty();
        if (written.contains("{{")) {
            return Optional.of(written.replace(" ", ""));
        }
        return !written.contains("${")
                ? Optional.empty()
                : Optional.of(Pattern.compile("\\$\\{([\\w.]*)")
                        .matcher(written)
                        .results()
                        .map(name -> "${" + name.group(1) + "}")
                        .collect(Collectors.joining(" or ")));
    }
}
