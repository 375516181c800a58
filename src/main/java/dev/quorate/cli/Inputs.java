package dev.quorate.cli;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.policy.Checker;
import dev.quorate.policy.Policy;
import dev.quorate.policy.Transition;
import dev.quorate.policy.Verdict;
import dev.quorate.source.FileTree;
import dev.quorate.source.FileTree.Root;
import dev.quorate.source.GitBaseline;
import dev.quorate.source.Loader;
import dev.quorate.source.Progress;
import dev.quorate.source.SourceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The manifests, baseline and policy that the options name, read and ready to check. */
final class Inputs {
    static final String STANDARD_INPUT = "-";

    private final Terminal terminal;
    private final Root here;
    private final List<Root> roots;
    private final Exclusions exclusions;
    private final Policy policy;
    private final Checker checker;
    private final Loader loader;
    private final List<ManifestFile> files = new ArrayList<>();
    private final Optional<Baseline> baseline;

    Inputs(InputOptions options, Terminal terminal, Progress progress) {
        List<String> paths = options.paths.isEmpty() ? List.of(".") : options.paths;
        refuseContradictions(options, paths);
        this.terminal = terminal;
        this.here = Root.of(".", terminal.workingDirectory());
        this.roots = paths.stream()
                .filter(path -> !path.equals(STANDARD_INPUT))
                .map(path -> Root.of(path, here.real()))
                .toList();
        this.exclusions = new Exclusions(options.exclude, here, roots);
        Optional<Root> policyFile = Policies.find(options.policy, commonFolder(), here.real());
        this.policy = Policies.load(policyFile, commonFolder(), here.real());
        this.checker = new Checker(policy, terminal.clock());
        this.loader = new Loader(options.namespace, checker::wants, progress);
        this.baseline = readBaseline(options);
        files.addAll(loader.load(FileTree.list(roots, this::isExcluded, UnaryOperator.identity())));
        if (options.policy == null) {
            Policies.ignored(files, policyFile)
                    .forEach(name -> terminal.complain(
                            name + " is not in force: a run has one policy, the nearest above all its paths"));
        }
        if (paths.contains(STANDARD_INPUT)) {
            files.add(loader.load(terminal.in()));
        }
    }

    private static void refuseContradictions(InputOptions options, List<String> paths) {
        if (options.base != null && options.before != null) {
            throw new SourceException("give --base or --before, not both");
        }
        if (paths.contains(STANDARD_INPUT) && STANDARD_INPUT.equals(options.before)) {
            throw new SourceException("standard input cannot be both the change and its baseline");
        }
        // An unset variable in a pipeline would otherwise compare the folder with itself, and pass.
        if ("".equals(options.before)
                || "".equals(options.base)
                || "".equals(options.namespace)
                || paths.contains("")) {
            throw new SourceException("an argument is empty; is a variable unset?");
        }
    }

    List<ManifestFile> files() {
        return files;
    }

    Loader loader() {
        return loader;
    }

    /** Checks these files, which are the ones read or an edited form of them. */
    Verdict check(List<ManifestFile> current) {
        return baseline.map(old -> checker.check(current, old)).orElseGet(() -> checker.check(current));
    }

    List<Transition> transitions() {
        return checker.transitions(files, baseline.orElseGet(() -> Baseline.of(List.of())));
    }

    private Optional<Baseline> readBaseline(InputOptions options) {
        if (options.base != null) {
            return Optional.of(GitBaseline.read(options.base, roots, here, loader, this::isExcluded));
        }
        if (options.before == null) {
            return Optional.empty();
        }
        List<ManifestFile> before;
        boolean wider = false;
        if (options.before.equals(STANDARD_INPUT)) {
            before = List.of(loader.load(terminal.in()));
        } else {
            Root root = Root.of(options.before, here.real());
            before = loader.load(FileTree.list(List.of(root), this::isExcluded, path -> counterpart(path, root)));
            wider = root.folder() && !roots.isEmpty();
        }
        boolean stream = options.before.equals(STANDARD_INPUT) || options.before.matches("/(dev|proc/self)/fd/\\d+");
        if (stream && before.stream().allMatch(file -> file.content() == ManifestFile.Content.EMPTY)) {
            throw new SourceException(
                    "the baseline is empty; did the command that writes it fail? For none at all, pass --before /dev/null");
        }
        // What kubectl prints shows more of a cluster than a change declares, and a folder may hold more than some
        // files.
        Predicate<Manifest> live = old -> old.read().get("metadata", "uid").present();
        return Optional.of(new Baseline(before, wider ? live.or(this::isOutsideRoots) : live));
    }

    private boolean isOutsideRoots(Manifest old) {
        return roots.stream()
                .noneMatch(root -> SlashPaths.isWithin(old.source().path(), FileTree.slashed(root.real())));
    }

    /** The path that a file of the baseline would have among the files being checked. */
    private String counterpart(String path, Root before) {
        if (!before.folder() && roots.size() == 1 && !roots.get(0).folder()) {
            return FileTree.slashed(roots.get(0).real());
        }
        String folder = FileTree.slashed(before.nearestFolder());
        return SlashPaths.isWithin(path, folder)
                ? SlashPaths.normalise(FileTree.slashed(commonFolder()) + "/" + path.substring(folder.length()))
                : path;
    }

    private boolean isExcluded(String path) {
        return policy.excludes(path) || exclusions.test(path);
    }

    private Path commonFolder() {
        Path common = roots.isEmpty() ? here.real() : roots.get(0).nearestFolder();
        for (Root root : roots) {
            while (!root.real().startsWith(common) && common.getParent() != null) {
                common = common.getParent();
            }
        }
        return common;
    }
}
