package dev.quorate.check.rule;

import dev.quorate.check.finding.Problem;
import dev.quorate.model.change.Change;
import dev.quorate.model.change.Operation;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.model.reading.Reading;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of harm. A rule overrides the questions that it has an answer to. */
public interface Rule {
    /** What users call it, and the name of its page in {@code docs/rules}. */
    default String id() {
        return idOf(getClass());
    }

    /** A built-in rule's id is the name of its class: {@code even-voters} for {@code EvenVoters}. */
    static String idOf(Class<? extends Rule> rule) {
        return RuleIds.OF_CLASS.get(rule);
    }

    /** One line for {@code quorate rules}. */
    String summary();

    /** What {@code quorate explain} prints, in Markdown. */
    default String page() {
        return PackagedFiles.text("docs/rules/" + id() + ".md");
    }

    /** What a change does to one ensemble. */
    default List<Problem> checkChange(Change change) {
        return List.of();
    }

    /** What is wrong with an object as a whole. With no "before", it is being created. */
    default List<Problem> checkObject(@Nullable Reading before, Reading after) {
        return List.of();
    }

    /** What it means that an ensemble is gone. */
    default List<Problem> checkRemoval(Ensemble ensemble, Instant now) {
        return List.of();
    }

    /** What it means that an ensemble is gone, and one like it appears under another name. */
    default List<Problem> checkRename(Ensemble old, String name) {
        return List.of();
    }

    /** False if no change that ends in this ensemble has a safe fix from this rule. */
    default boolean mayFixSafely(Ensemble ensemble) {
        return false;
    }

    /** Whether a finding belongs in a related object, such as a budget, if the change edits that. */
    default boolean pointsAtNeighbours() {
        return false;
    }

    /** What can be said of an operation that could not be applied to any ensemble. */
    default List<Problem> checkAlone(Operation operation) {
        return List.of();
    }
}
