package dev.quorate.survey;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one survey has found so far. */
final class SurveyLog {
    private final Set<Survey.Obstacle> obstacles = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final boolean forCommand;

    SurveyLog(boolean forCommand) {
        this.forCommand = forCommand;
    }

    void block(String problem, String edit) {
        obstacles.add(new Survey.Obstacle(problem, edit));
    }

    /** For what an option of the command supplies. The operator finds it in the QuorumCluster. */
    void ask(String problem, String edit) {
        if (forCommand) {
            block(problem, edit);
        }
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    /** Nothing is noted if there are none. */
    void note(String opening, Collection<String> names) {
        if (!names.isEmpty()) {
            note(opening + ": " + String.join(", ", names) + ".");
        }
    }

    List<Survey.Obstacle> obstacles() {
        return List.copyOf(obstacles);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }
}
