package dev.quorate.check.rule.input;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.data.ShardChanges;
import dev.quorate.check.rule.version.VersionStep;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what was left undone: {@code info} for one check, and a warning when nothing of a change could be judged. */
public final class NotChecked implements Rule {
    public static final String ID = Rule.idOf(NotChecked.class);

    @Override
    public String summary() {
        return "Something that a check needs was not found.";
    }

    /** The fields of an operation on an ensemble that Quorate does not know. */
    public static List<Problem> ofOperation(Reading operation) {
        return UnknownFields.changed(null, operation, true);
    }

    @Override
    public List<Problem> checkObject(@Nullable Reading before, Reading after) {
        List<Problem> problems = new ArrayList<>();
        if (!after.unknown().isEmpty() && (before == null || !before.manifest().sameContent(after.manifest()))) {
            after.unknown().forEach(remark -> problems.add(Problem.of(Severity.INFO, remark)));
        }
        problems.addAll(UnknownFields.changed(before, after, false));
        for (Declared<String> part : after.otherParts()) {
            if (before != null && before.ensemble(part.value()).isPresent()) {
                String engine =
                        before.ensemble(part.value()).orElseThrow().engine().id();
                problems.add(Problem.error(
                        part.field(),
                        "This was an ensemble of %s and is no longer recognised as one, so the change was not judged."
                                .formatted(engine),
                        "If it still is one, add the annotation %s: %s. If not, waive this rule."
                                .formatted(EngineProfiles.ANNOTATION, engine)));
            }
        }
        return problems;
    }

    @Override
    public List<Problem> checkChange(Change change) {
        List<Problem> problems = new ArrayList<>();
        Ensemble after = change.after();
        if (change.before().isEmpty() || !change.replacedVoters().isEmpty()) {
            after.templates().stream()
                    .flatMap(template -> template.storage().directories().stream())
                    .filter(directory -> directory.backing() instanceof DataDirectory.Unknown)
                    .findFirst()
                    .ifPresent(directory -> problems.add(Problem.info(
                            directory.field(),
                            "Quorate cannot tell whether the %s outlives a pod: %s."
                                    .formatted(
                                            directory.role(), ((DataDirectory.Unknown) directory.backing()).reason()),
                            "Check that it is on a volume claim.")));
        }
        List<Problem> undone = new ArrayList<>();
        VersionStep.of(change).forEach(step -> step.undone().ifPresent(undone::add));
        problems.addAll(Problem.distinct(undone));
        ShardChanges.handedOn(change).ifPresent(problems::add);
        UnjudgedSettings.of(change).ifPresent(problems::add);
        UnjudgedSize.of(change).ifPresent(problems::add);
        after.lifecycle().filter(it -> !change.actions().isEmpty()).ifPresent(lifecycle -> {
            String unknown = change.actions().stream()
                    .filter(action -> after.engine().isGeneric()
                            || after.engine().neededActions().contains(action)
                            || !change.resizes())
                    .map(lifecycle::handler)
                    .filter(handler -> handler.support() == LifecycleActions.Support.UNKNOWN)
                    .map(LifecycleActions.Handler::name)
                    .collect(Collectors.joining(", "));
            if (!unknown.isEmpty()) {
                problems.add(Problem.info(
                        change.resizedBy(),
                        "The definition %s was not found, so Quorate cannot tell whether it has the actions that this needs: %s."
                                .formatted(lifecycle.definition(), unknown),
                        "Lint the definition together with this change."));
            }
        });
        return problems;
    }
}
