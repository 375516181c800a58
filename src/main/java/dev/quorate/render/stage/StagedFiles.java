package dev.quorate.render.stage;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.RemoteChart;
import dev.quorate.render.program.RenderException;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Gathers all that one rendering reads. The program runs on a copy of just that, so it cannot write to the repository, and two stages that are
 * the same give the same manifests.
 */
public final class StagedFiles {
    private final StagingContext context;
    private final SourceTree tree;

    /** As they are in the tree, with those that win over others last. */
    private final Map<String, byte[]> inputs = new LinkedHashMap<>();

    private final Map<String, byte[]> copy = new TreeMap<>();
    private final Map<String, RemoteChart> pulls = new TreeMap<>();
    private final Set<String> parts = new HashSet<>();
    private final Set<String> environments = new HashSet<>();
    private final Set<String> unseen = new HashSet<>();
    private final Set<Omission> omissions = new LinkedHashSet<>();
    private final List<String> command = new ArrayList<>();
    private final StagedValues values = new StagedValues();
    private final List<String> hints = new ArrayList<>();
    private final List<String> suspects = new ArrayList<>();

    private boolean usesHelm;

    public StagedFiles(StagingContext context) {
        this.context = context;
        this.tree = context.tree();
    }

    public StagingContext context() {
        return context;
    }

    public SourceTree tree() {
        return tree;
    }

    /** What reports call the path. */
    public String nameOf(String path) {
        return context.programs().options().names().apply(path);
    }

    public boolean mayFetch() {
        return context.programs().options().fetch();
    }

    /** Has the chart pulled to that place when the program runs, or else leaves it out. Says whether it will be there. */
    public boolean pull(RemoteChart chart, String place, Omission.Kind kind, String name) {
        if (!chart.hasAddress()) {
            omit(new Omission(
                    kind,
                    name,
                    "the address of the repository of " + chart + " was not found",
                    "Lint the object that declares that repository too, name it by its address, or commit the chart."));
        } else if (!mayFetch()) {
            omit(new Omission(kind, name, "it needs " + chart, Omission.FETCH));
        } else {
            pulls.put(place, chart);
            if (kind == Omission.Kind.SOURCE) {
                hints.add(name);
            }
        }
        return pulls.containsKey(place);
    }

    /** Takes over what was staged from another tree, none of which is an input of this one. */
    public void addCopyOf(StagedFiles other) {
        copy.putAll(other.copy);
        pulls.putAll(other.pulls);
        omissions.addAll(other.omissions);
    }

    public boolean pullsAnotherTo(String place, RemoteChart chart) {
        return !pulls.getOrDefault(place, chart).equals(chart);
    }

    /** Reads a file or a folder, and puts its copy in another place. */
    public void take(String path, String place) {
        tree.read(path).forEach((file, bytes) -> {
            inputs.put(file, bytes);
            copy.put(place + file.substring(path.length()), bytes);
        });
        require(path);
    }

    /** Fails if Git cannot give the path or a file below it. Without a submodule below it, the rest may still render. */
    public void require(String path) {
        tree.hiddenContent(path).forEach((lost, hidden) -> {
            String clause = "%s cannot be read, since %s".formatted(nameOf(lost), hidden.cause());
            omit(new Omission(Omission.Kind.UNREADABLE, PosixPaths.name(lost), clause, hidden.remedy()));
            if (PosixPaths.isWithin(tree.real(path), lost) || tree.kind(lost) == SourceTree.Kind.FILE) {
                throw new RenderException(clause);
            }
        });
    }

    /** Takes a file that means nothing by itself. */
    public void takePart(String path) {
        take(path, path);
        tree.read(path).keySet().forEach(this::addPart);
    }

    /** Takes a file or a folder that should be rendered, and cannot be. */
    public void takeUnseen(String path) {
        take(path, path);
        unseen.addAll(tree.read(path).keySet());
    }

    /** Likewise, for a file from elsewhere that only shows what it may hold. No program must read that place. */
    public void addUnseen(String place, byte[] bytes) {
        copy.put(place, bytes);
        unseen.add(place);
    }

    public Set<String> unseen() {
        return unseen;
    }

    public void addPart(String path) {
        parts.add(path);
        parts.add(tree.real(path));
    }

    /** Notes that this part is rendered by itself too, since this rendering alters what it makes. */
    public void addEnvironment(String part) {
        environments.addAll(List.of(part, tree.real(part)));
    }

    public boolean isEnvironment(String part) {
        return environments.contains(part);
    }

    public void omit(Omission omission) {
        omissions.add(omission);
    }

    public boolean canRun() {
        return !command.isEmpty() && omissions.stream().noneMatch(it -> it.kind() == Omission.Kind.SETTINGS);
    }

    public void needHelm() {
        usesHelm = true;
    }

    public boolean usesHelm() {
        return usesHelm;
    }

    public Map<String, byte[]> inputs() {
        return inputs;
    }

    /** What the program is given, apart from the charts that are pulled. */
    public Map<String, byte[]> copy() {
        return copy;
    }

    Map<String, RemoteChart> pulls() {
        return pulls;
    }

    /** The files that are judged through this rendering, and not alone. */
    public Set<String> parts() {
        return parts;
    }

    public Set<Omission> omissions() {
        return omissions;
    }

    /** It runs at the root of the copy. */
    public List<String> command() {
        return command;
    }

    public StagedValues values() {
        return values;
    }

    /** The names of its charts, which say what it holds if it does not render. */
    public List<String> hints() {
        return hints;
    }

    /** The folders that it may be made from, which say the same. */
    public List<String> suspects() {
        return suspects;
    }

    /** Whether the text of any of its files passes the test. */
    public boolean anyText(Predicate<String> test) {
        return FileText.ofAll(copy).anyMatch(test);
    }

    public boolean isSameAs(StagedFiles other) {
        return command.equals(other.command)
                && omissions.equals(other.omissions)
                && pulls.equals(other.pulls)
                && differing(copy, other.copy).isEmpty()
                && inputsDifferingFrom(other).isEmpty();
    }

    /** The inputs that the other lacks or has otherwise, and those that only the other has. */
    public Set<String> inputsDifferingFrom(StagedFiles other) {
        return differing(inputs, other.inputs);
    }

    private static Set<String> differing(Map<String, byte[]> one, Map<String, byte[]> other) {
        Set<String> paths = new HashSet<>(one.keySet());
        paths.addAll(other.keySet());
        paths.removeIf(path -> Arrays.equals(one.get(path), other.get(path)));
        return paths;
    }
}
