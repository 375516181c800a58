package dev.quorate.check.rule.version;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.UpgradePaths;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A release that the members cannot go to from theirs, cannot start on, or should not be trusted with data. */
public final class VersionPath implements Rule {
    static final String ID = Rule.idOf(VersionPath.class);

    @Override
    public String summary() {
        return "A version step skips a release or goes back, or its target drops a flag or corrupts data.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        if (change.after().isThrowaway()) {
            return List.of();
        }
        List<Problem> problems = new ArrayList<>(StandingProblem.across(change, VersionPath::faults));
        VersionStep.of(change).forEach(step -> problems.addAll(step.problems()));
        return Problem.distinct(problems);
    }

    private static List<StandingProblem> faults(Ensemble ensemble) {
        List<StandingProblem> faults = new ArrayList<>();
        for (PodTemplate template : ensemble.templates()) {
            EngineRelease release = template.release();
            release.floating()
                    .ifPresent(image -> faults.add(Problem.warning(
                                    image.field(),
                                    "The tag %s moves from release to release, so a restarted member can skip one or run beside others that it cannot work with."
                                            .formatted(image.value().version()),
                                    "Name the version that the members run now, or pin the image by its digest.")
                            .comparedBy("floating")));
            release.version().ifPresent(version -> {
                hazard(ensemble.engine(), version).ifPresent(faults::add);
                release.flags()
                        .forEach(flag ->
                                dropped(ensemble.engine(), version, flag).ifPresent(faults::add));
            });
        }
        return faults;
    }

    /** Only the gravest is told, so that a step to a lesser one counts as a repair. */
    private static Optional<StandingProblem> hazard(EngineProfile engine, Declared<Version> declared) {
        Version version = declared.value();
        List<UpgradePaths.Hazard> hazards = engine.versions().hazards().stream()
                .filter(it -> !it.rare() && it.fixFor(version).isPresent())
                .toList();
        if (hazards.isEmpty()) {
            return Optional.empty();
        }
        return hazards.stream()
                .flatMap(it -> it.fixFor(version).stream())
                .max(Comparator.naturalOrder())
                .map(fixed -> Problem.warning(
                                declared.field(),
                                "%s %s %s."
                                        .formatted(
                                                engine.title(),
                                                version,
                                                hazards.get(0).harm()),
                                "Run the latest patch of %s, and at least %s.".formatted(version.series(), fixed))
                        .comparedBy("hazard " + version.series(), hazards.size()));
    }

    private static Optional<StandingProblem> dropped(EngineProfile engine, Declared<Version> version, EngineFlag flag) {
        String withValue = flag.name() + "=" + flag.value();
        return engine.versions().dropped().stream()
                .filter(it -> !version.value().isBefore(it.since()))
                .filter(it -> it.flags().matches(flag.name()) || it.flags().matches(withValue))
                .findFirst()
                .map(it -> Problem.error(
                                flag.field(),
                                "%s dropped --%s in %s, so no member starts on %s."
                                        .formatted(
                                                engine.title(),
                                                it.flags().matches(flag.name()) ? flag.name() : withValue,
                                                it.since(),
                                                version.value()),
                                "Remove the flag, or use what the upgrade notes of %s give in its place."
                                        .formatted(it.since()))
                        .orAt(version.field())
                        .comparedBy("flag " + flag.name()));
    }
}
