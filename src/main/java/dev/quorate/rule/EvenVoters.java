package dev.quorate.rule;

import static dev.quorate.rule.Phrases.count;

import dev.quorate.model.Change;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Quorum;
import java.util.List;

/** The last of an even number of voters raises the quorum and adds no tolerance. */
final class EvenVoters implements Rule {
    @Override
    public String id() {
        return "even-voters";
    }

    @Override
    public String summary() {
        return "An even number of voters survives no more failures than one fewer.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        return Fault.across(change, EvenVoters::faults);
    }

    private static List<Fault> faults(Ensemble ensemble) {
        int voters = ensemble.voters();
        EngineProfile.Voting voting = ensemble.engine().voting();
        if (ensemble.members().isEmpty()
                || voters == 0
                || voters % 2 == 1
                || (voting.perRange() && voters >= voting.fewestVoters())) {
            return List.of();
        }
        Problem problem = Problem.of(
                Severity.WARNING,
                ensemble.membership().size(),
                "%d voters need %d for quorum, so they survive %s: no more than %d would."
                        .formatted(voters, Quorum.majority(voters), count(Quorum.spare(voters), "failure"), voters - 1),
                voters == 2 ? "Run 3 voters." : "Run %d or %d voters.".formatted(voters - 1, voters + 1));
        return List.of(new Fault("voters " + voters, 1, problem));
    }
}
