package dev.quorate.check.rule.data;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.WorkloadWeakness;
import dev.quorate.model.profile.EngineSetting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A switch for a single start after a disaster would be thrown at every start. */
public final class RecoveryFlag implements Rule {
    private static final Set<String> OFF = Set.of("false", "0", "f", "no", "off");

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
                ? StandingProblem.since(List.of(), faults(change.after()))
                : StandingProblem.across(change, RecoveryFlag::faults);
    }

    private static List<StandingProblem> faults(Ensemble ensemble) {
        Optional<Field> asked = ensemble.workload().weakness(WorkloadWeakness.RECOVERY_SWITCH);
        if (asked.isPresent()) {
            return List.of(Problem.error(
                            asked.get(),
                            "%s stays in force for every later recovery, whichever member is newest by then, and so can make %s drop committed writes."
                                    .formatted(asked.get().key(), ensemble.title()),
                            "Remove it. To recover, set it by hand with a waiver, and remove it once the members are back.")
                    .comparedBy("recovery"));
        }
        List<EngineSetting> switches = ensemble.engine().hazards().recovery();
        if (switches.isEmpty()) {
            return List.of();
        }
        return ensemble.templates().stream()
                .flatMap(template -> template.release().flags().stream())
                .filter(flag -> switches.stream().anyMatch(it -> it.names(flag))
                        && !OFF.contains(flag.value().toLowerCase(Locale.ROOT)))
                .limit(1)
                .map(flag -> Problem.error(
                                flag.field(),
                                "%s would apply at every start: a member that restarts overrides the membership, and can split %s or drop committed writes."
                                        .formatted(flag.name(), ensemble.title()),
                                "Remove it. To recover, start one member with it by hand, once.")
                        .comparedBy("recovery"))
                .toList();
    }
}
