package dev.quorate.cli;

import dev.quorate.manifest.SlashPaths;
import dev.quorate.manifest.Source;
import dev.quorate.policy.Policy;
import dev.quorate.policy.PolicyException;
import dev.quorate.policy.PolicyFile;
import dev.quorate.rule.Finding;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Severity;
import dev.quorate.source.FileTree;
import dev.quorate.source.FileTree.Root;
import dev.quorate.source.SourceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The policy that was in force at the baseline, where the change edits, adds or deletes it.
 *
 * @param unread why the default pack stands in for it
 */
record FormerPolicy(Policy policy, Optional<Finding> unread) {
    /** Nothing if the change leaves the policy as it is. */
    static Optional<FormerPolicy> find(
            Baselines.Earlier earlier, @Nullable String named, Optional<Root> current, Path checked, Path here) {
        Optional<Source> now = current.map(Policies::read);
        Source place = now.orElseGet(() -> Source.of(PolicyFile.NAME, ""));
        try {
            Predicate<Path> existed =
                    file -> earlier.covers(file) ? earlier.file(file).isPresent() : Files.exists(file);
            Optional<Path> path = current.filter(it -> named != null)
                    .map(Root::real)
                    .filter(existed)
                    .or(() -> Policies.nearest(checked, here, existed));
            Optional<Source> old = path.map(file -> earlier.file(file)
                    .map(bytes -> Source.decode(
                            Policies.shown(file, here),
                            FileTree.slashed(
                                    Files.exists(file)
                                            ? Root.of(file.toString(), here).real()
                                            : file),
                            bytes))
                    .orElseGet(() -> Policies.read(Root.of(file.toString(), here))));
            if (old.map(FormerPolicy::content).equals(now.map(FormerPolicy::content))) {
                return Optional.empty();
            }
            return Optional.of(new FormerPolicy(
                    old.map(source -> Policies.parse(source, checked, here)).orElseGet(Policy::standard),
                    Optional.empty()));
        } catch (PolicyException | SourceException e) {
            return Optional.of(
                    new FormerPolicy(Policy.standard(), Optional.of(unread(place, String.valueOf(e.getMessage())))));
        }
    }

    /** The paths in a policy start from its folder. */
    private static List<String> content(Source source) {
        return List.of(SlashPaths.parent(source.path()), source.text());
    }

    private static Finding unread(Source place, String cause) {
        return new Finding(
                NotChecked.ID,
                Severity.INFO,
                Finding.Status.OPEN,
                "The baseline's policy cannot be read, so this change's edits to ensembles were also held to the default pack: "
                        + cause.lines().findFirst().orElse(""),
                "Nothing, once this change is merged.",
                new Finding.Place(place, 0, "", "", false),
                List.of(),
                "",
                Optional.empty(),
                List.of(),
                false,
                Optional.empty());
    }
}
