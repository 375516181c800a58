package dev.quorate.rule;

import dev.quorate.model.Change;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A switch for a single start after a disaster would be thrown at every start. */
final class RecoveryFlag implements Rule {
    private static final Set<String> OFF = Set.of("false", "0", "f", "no", "off");

    @Override
    public String id() {
        return "recovery-flag";
    }

    @Override
    public String summary() {
        return "A flag that overrides the membership is in a lasting command.";
    }

    /** An old one is set off by each start, unless the member has no peers to override. */
    @Override
    public List<Problem> checkChange(Change change) {
        boolean starts = !change.replacedVoters().isEmpty()
                || !change.joining().isEmpty()
                || change.disruption().isPresent();
        return starts && change.after().voters() > 1
                ? Fault.since(List.of(), faults(change.after()))
                : Fault.across(change, RecoveryFlag::faults);
    }

    private static List<Fault> faults(Ensemble ensemble) {
        List<Setting> switches = ensemble.engine().hazards().recovery();
        if (switches.isEmpty()) {
            return List.of();
        }
        return ensemble.templates().stream()
                .flatMap(template -> template.release().flags().stream())
                .filter(flag -> switches.stream().anyMatch(it -> it.names(flag))
                        && !OFF.contains(flag.value().toLowerCase(Locale.ROOT)))
                .limit(1)
                .map(flag -> new Fault(
                        "recovery",
                        1,
                        Problem.of(
                                Severity.ERROR,
                                flag.field(),
                                "%s would apply at every start: a member that restarts overrides the membership, and can split %s or drop committed writes."
                                        .formatted(
                                                flag.name(), ensemble.engine().title()),
                                "Remove it. To recover, start one member with it by hand, once.")))
                .toList();
    }
}
