package dev.quorate.check.rule.version;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.UpgradePaths;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The way from what the members run to what a change asks for.
 *
 * @param running oldest first: what each member is seen to run, or else what was declared
 * @param dataVersion the series whose format the data is declared to have
 * @param mayRevert whether some member may still run an older release, which nothing in view shows
 */
public record VersionStep(
        EngineProfile engine,
        EngineRelease before,
        EngineRelease after,
        List<Version> running,
        Optional<Version> dataVersion,
        boolean mayRevert) {
    private static final int STOPS_SHOWN = 8;

    public static List<VersionStep> of(Change change) {
        Ensemble old = change.before().orElse(null);
        if (old == null
                || old.isThrowaway()
                || !old.engine().id().equals(change.after().engine().id())) {
            return List.of();
        }
        return (change.joining().isEmpty()
                        ? change.templateChanges().stream()
                        : Stream.concat(change.templateChanges().stream(), ofNewcomers(change)))
                .map(it -> step(
                        change,
                        it.before().release().comparableTo(it.after().release()),
                        it.after().release().comparableTo(it.before().release())))
                .toList();
    }

    /** A member that joins from a template of its own must work beside those that are there. */
    private static Stream<Change.TemplateChange> ofNewcomers(Change change) {
        List<Change.TemplateChange> successions = change.templateChanges();
        return change.joining().stream()
                .map(Member::template)
                .distinct()
                .map(change.after().templates()::get)
                .filter(template ->
                        successions.stream().noneMatch(it -> it.after().equals(template)))
                .flatMap(template -> successions.stream().map(it -> new Change.TemplateChange(it.before(), template)));
    }

    private static VersionStep step(Change change, EngineRelease before, EngineRelease after) {
        Ensemble old = change.before().orElseThrow();
        List<Version> seen;
        if (!change.reports().isEmpty()) {
            // A member that was never healthy holds nothing of any release.
            List<Version> members = change.reports().stream()
                    .flatMap(report -> report.version().stream())
                    .toList();
            // Until an upgrade is final, the ensemble has not left the release before it.
            Stream<Version> unfinalised = Stream.of(old, change.after())
                    .flatMap(it -> it.operator().dataVersion().stream())
                    .filter(data -> members.stream().allMatch(it -> data.isBefore(it.series())));
            seen = Stream.concat(members.stream(), unfinalised).toList();
        } else if (!old.operator().checksEachStep()
                && after.version().isPresent()
                && !version(after).equals(version(before))) {
            seen = change.health().map(EnsembleHealth::versions).orElse(List.of());
        } else {
            seen = List.of();
        }
        boolean declaredOnly = seen.isEmpty() && change.reports().isEmpty();
        boolean staged =
                old.rollout().held().filter(held -> !held.value().isEmpty()).isPresent();
        // Where no operator reports on the members, a data version is one that the user holds back.
        Optional<Version> heldBack = old.operator()
                .dataVersion()
                .filter(data -> !old.operator().checksEachStep()
                        && plausible(before, old.engine())
                                .filter(it -> data.isBefore(it.series()))
                                .isPresent());
        Stream<Version> running = Stream.concat(
                declaredOnly ? plausible(before, old.engine()).stream() : seen.stream(), heldBack.stream());
        return new VersionStep(
                old.engine(),
                before,
                after,
                running.distinct().sorted().toList(),
                old.operator().dataVersion().filter(it -> !old.operator().checksEachStep()),
                declaredOnly && (staged || old.workload().rollingOut()));
    }

    private static Optional<Version> version(EngineRelease release) {
        return release.version().map(Declared::value);
    }

    private static Optional<Version> plausible(EngineRelease release, EngineProfile engine) {
        return version(release).filter(it -> !engine.versions().isImplausible(it));
    }

    /** What was as wrong with the earlier target is an old problem. */
    List<Problem> problems() {
        Optional<Declared<ImageReference>> retagged = after.retaggedFrom(before);
        if (retagged.isPresent()) {
            return List.of(Problem.warning(
                    retagged.get().field(),
                    "The tag goes to %s and the digest stays. The digest alone decides, so the members restart on what they run now, and a later step could skip a release unseen."
                            .formatted(retagged.get().value().tag()),
                    "Change the digest together with the tag."));
        }
        List<StandingProblem> faults = faults(after);
        List<Problem> problems = faults.isEmpty() ? List.of() : StandingProblem.since(faults(before), faults);
        if (!problems.isEmpty() || version(after).equals(version(before))) {
            return problems;
        }
        return after.version().flatMap(this::rareHazard).stream().toList();
    }

    private List<StandingProblem> faults(EngineRelease release) {
        if (running.isEmpty() || release.version().isEmpty()) {
            return List.of();
        }
        Declared<Version> target = release.version().get();
        Optional<StandingProblem> down = downgrade(target)
                .map(it -> it.perhapsUndoing(VersionPath.ID)
                        .comparedBy("down " + target.value().series()));
        return Stream.concat(upgrade(target).stream(), down.stream()).toList();
    }

    private Optional<StandingProblem> upgrade(Declared<Version> target) {
        Version from = running.get(0);
        Version to = target.value();
        List<Version> stops = engine.versions().stops(from, to);
        if (stops.isEmpty()) {
            return engine.versions()
                    .advisedBefore(from, to)
                    .map(advised -> Problem.warning(
                            target.field(),
                            "The makers of %s advise %s on every member before %s, and this starts from %s."
                                    .formatted(engine.title(), advised, to.series(), from),
                            "Go through %s first, or check in the upgrade notes that what it mends does not apply here."
                                    .formatted(advised)))
                    .map(it -> it.comparedBy("advised " + to.series()));
        }
        Version last = stops.get(stops.size() - 1);
        String message = last.sameSeries(from)
                ? "%s needs every member on %s or later before it goes to %s, and this starts from %s: upgraded members can fail to start or to rejoin."
                        .formatted(engine.title(), last, to.series(), from)
                : "%s cannot go straight from %s to %s: upgraded members can fail to read their data or to rejoin."
                        .formatted(engine.title(), from, to);
        Version newest = running.get(running.size() - 1);
        // Only the data's version has no patch while the members' have one.
        String remedy = !from.hasPatch() && newest.hasPatch() && newest.sameSeries(last)
                ? "Make the upgrade to %s final first.".formatted(newest.series())
                : "Go through %s first, and let each rollout finish.".formatted(route(stops));
        return Optional.of(Problem.error(target.field(), message, remedy).comparedBy("up " + to.series()));
    }

    private static String route(List<Version> stops) {
        return stops.stream()
                        .limit(STOPS_SHOWN)
                        .map(stop -> stop.hasPatch() ? stop + " or a later patch" : stop.toString())
                        .collect(Collectors.joining(", then "))
                + (stops.size() > STOPS_SHOWN ? ", and so on," : "");
    }

    /** While one member is still on a series the ensemble has not left it, so going back only reverts an upgrade. */
    private Optional<Problem> downgrade(Declared<Version> target) {
        Version from = running.get(running.size() - 1);
        Version to = target.value();
        UpgradePaths versions = engine.versions();
        boolean patchBack = versions.noPatchDowngrades()
                && to.hasPatch()
                && running.stream().allMatch(it -> it.hasPatch() && to.isBefore(it));
        if (!patchBack && !to.series().isBefore(running.get(0).series())) {
            return Optional.empty();
        }
        String step = "This takes %s back from %s to %s".formatted(engine.title(), from, to);
        boolean far = versions.stops(to.series(), from).stream().anyMatch(stop -> !stop.sameSeries(to));
        if (far) {
            return Optional.of(Problem.of(
                    mayRevert ? Severity.WARNING : Severity.ERROR,
                    target.field(),
                    step + ", and the two are too far apart to run side by side or to share data.",
                    "Stay on %s, or restore a backup into a new ensemble. If no member ever ran %s, waive this rule."
                            .formatted(from.series(), from.series())));
        }
        if (versions.downgradeSteps().isPresent()) {
            return Optional.of(Problem.of(
                    mayRevert ? Severity.WARNING : Severity.ERROR,
                    target.field(),
                    "%s, and once an upgrade is complete the older release refuses to start on its data."
                            .formatted(step),
                    "%s Waive this rule once that is done, or if some member never left %s."
                            .formatted(versions.downgradeSteps().get(), to.sameSeries(from) ? to : to.series())));
        }
        if (dataVersion.filter(it -> to.series().isBefore(it.series())).isPresent()) {
            return Optional.of(Problem.of(
                    mayRevert ? Severity.WARNING : Severity.ERROR,
                    target.field(),
                    "%s, and its data is already in the format of %s."
                            .formatted(step, dataVersion.get().series()),
                    "Stay on %s. Only an upgrade that held the format back can be undone.".formatted(from.series())));
        }
        String remedy = "Take a snapshot first, and try it on one follower.";
        return versions.formats().stream()
                .filter(format ->
                        to.isBefore(format.readSince().orElse(format.since())) && !from.isBefore(format.since()))
                .findFirst()
                .map(format -> Problem.warning(
                        target.field(),
                        "%s, which may not read the %s that %s writes.".formatted(step, format.what(), format.since()),
                        remedy))
                .or(() -> Optional.of(
                        Problem.info(target.field(), step + ", which its makers neither forbid nor promise.", remedy)));
    }

    /** Most releases in use have one of these, so it is told only to those who give up its fix. */
    private Optional<Problem> rareHazard(Declared<Version> target) {
        return engine.versions().hazards().stream()
                .filter(hazard -> hazard.fixFor(target.value()).isPresent())
                .findFirst()
                .filter(hazard -> hazard.rare() && !running.isEmpty())
                .filter(hazard -> running.stream()
                        .allMatch(it -> it.hasPatch()
                                && hazard.fixedIn().stream().anyMatch(fix -> !it.isBefore(fix))
                                && hazard.fixFor(it).isEmpty()))
                .flatMap(hazard -> hazard.fixFor(target.value())
                        .map(fixed -> Problem.info(
                                target.field(),
                                "%s %s %s, which is mended in what the members run now."
                                        .formatted(engine.title(), target.value(), hazard.harm()),
                                "Prefer %s or a later patch.".formatted(fixed))));
    }

    /** Why the step could not be judged in full. */
    public Optional<Problem> undone() {
        Optional<Field> changed = after.changedFrom(before);
        UpgradePaths versions = engine.versions();
        if (changed.isEmpty() || versions.oldest().isEmpty()) {
            return Optional.empty();
        }
        String remedy = "Check the step against the upgrade notes of %s.".formatted(engine.title());
        if (after.version().isEmpty()
                || (running.isEmpty() && plausible(before, engine).isEmpty())) {
            return Optional.of(Problem.info(
                    changed.get(),
                    "Quorate cannot tell which versions of %s this goes between.".formatted(engine.title()),
                    remedy));
        }
        Version to = after.version().get().value();
        if (running.isEmpty()
                || !running.get(0).isBefore(to.series())
                || !versions.stops(running.get(0), to).isEmpty()) {
            return Optional.empty();
        }
        return versions.floorInDoubt(running.get(0), to)
                .map(floor ->
                        "Every member must be on %s or later first, and the tag does not say which patch they run."
                                .formatted(floor))
                .or(() -> Optional.of("%s %s is newer than the releases whose upgrade paths Quorate knows."
                                .formatted(engine.title(), to.series()))
                        .filter(it -> versions.isNewerThanKnown(to)))
                .map(message -> Problem.info(changed.get(), message, remedy));
    }
}
