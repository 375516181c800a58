package dev.quorate.check.rule.data;

import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.StandingProblem;
import dev.quorate.check.rule.Rule;
import dev.quorate.manifest.Field;
import dev.quorate.model.change.Change;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A volume that fills does so on every member at about the same time. */
public final class UnboundedGrowth implements Rule {
    @Override
    public String summary() {
        return "The engine never deletes old data, or its quota is larger than its volume.";
    }

    @Override
    public List<Problem> checkChange(Change change) {
        EngineProfile.Growth growth = change.after().engine().growth();
        return StandingProblem.across(
                change,
                ensemble -> Stream.of(
                                turnedOff(growth.purge(), ensemble, change)
                                        .map(field -> Problem.warning(
                                                        field,
                                                        "%s never deletes old snapshots and transaction logs, so every member's volume fills."
                                                                .formatted(ensemble.title()),
                                                        "Set the purge interval to 1 hour or more.")
                                                .comparedBy("purge")),
                                turnedOff(growth.compaction(), ensemble, change)
                                        .map(field -> Problem.info(
                                                        field,
                                                        "%s keeps every old revision. Unless its clients compact, it reaches its quota and refuses writes."
                                                                .formatted(ensemble.title()),
                                                        "Set a retention, such as 1h.")
                                                .comparedBy("compaction")),
                                quotaOverVolume(ensemble))
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** It is set to zero, or taken away, or left at a default that is off. */
    private static Optional<Field> turnedOff(List<EngineSetting> settings, Ensemble ensemble, Change change) {
        Optional<EngineFlag> now = ensemble.setting(settings);
        if (now.isPresent()) {
            return now.filter(UnboundedGrowth::isZero).map(EngineFlag::field);
        }
        ServerSetup server = ensemble.workload().server();
        boolean wasOn = change.before()
                .flatMap(old -> old.setting(settings))
                .filter(old -> !isZero(old))
                .isPresent();
        return Optional.of(ensemble.declaration())
                .filter(it -> !settings.isEmpty() && (server.defaultsKnown() || (wasOn && server.inFullView())));
    }

    private static boolean isZero(EngineFlag flag) {
        return Regexes.matches(flag.value(), "0+[hms]?");
    }

    private static Optional<StandingProblem> quotaOverVolume(Ensemble ensemble) {
        return ensemble.quota()
                .flatMap(quota -> ensemble.templates().stream()
                        .map(PodTemplate::storage)
                        .flatMap(storage -> storage.claims().stream()
                                .filter(claim -> storage.directory("data")
                                        .filter(it -> it.isOn(claim))
                                        .isPresent()))
                        .flatMap(claim -> claim.size().stream())
                        .map(Declared::value)
                        .filter(size -> !size.isZero() && size.isBelow(quota.value()))
                        .findFirst()
                        .map(size -> Problem.warning(
                                        quota.field(),
                                        "The quota of %s is larger than the volume of %s: the members crash on a full disk before they refuse writes."
                                                .formatted(quota.value().bytes(), size.bytes()),
                                        "Keep the quota below half of the volume, which leaves room for the log and for defragmenting.")
                                .comparedBy("quota", quota.value().over(size))));
    }
}
