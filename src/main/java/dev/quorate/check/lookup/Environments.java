package dev.quorate.check.lookup;

import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells apart the folders and renderings of a repository that go to different clusters. Two folders do if they are
 * named for different stages, or if each declares the same object.
 */
public final class Environments {
    public static final Environments ONE = new Environments(List.of());

    private static final Pattern SEPARATOR = Pattern.compile("[-_.]");
    private static final Map<String, String> STAGES = Map.ofEntries(
            Map.entry("dev", "dev"),
            Map.entry("development", "dev"),
            Map.entry("test", "test"),
            Map.entry("testing", "test"),
            Map.entry("qa", "qa"),
            Map.entry("uat", "uat"),
            Map.entry("sandbox", "sandbox"),
            Map.entry("stage", "staging"),
            Map.entry("staging", "staging"),
            Map.entry("stg", "staging"),
            Map.entry("preprod", "preprod"),
            Map.entry("prd", "prod"),
            Map.entry("prod", "prod"),
            Map.entry("production", "prod"));

    /** One folder or file of a path, with the stages that it is named for and the rivalries of its name. */
    private record Step(String name, Set<String> stages, Set<Integer> rivalries, Set<Integer> amongSiblings) {}

    /** For the name of a folder, a number for each set of sibling folders with which it declares one object. */
    private final Map<String, Set<Integer>> rivalriesByName = new HashMap<>();

    private final Map<String, Set<Integer>> rivalriesByFolder = new HashMap<>();
    private final Map<String, List<Step>> steps = new ConcurrentHashMap<>();

    /** Learns from the objects of each side of a change. */
    public Environments(List<List<Manifest>> sides) {
        Set<Set<String>> siblings = new HashSet<>();
        for (List<Manifest> side : sides) {
            Map<ObjectId, List<String>> paths = new HashMap<>();
            for (Manifest manifest : side) {
                // Namespaces, definitions and Secrets are often repeated within one cluster.
                if (!manifest.id().namespace().isEmpty()
                        && !manifest.id().name().isEmpty()
                        && !GroupKind.SECRET.isKindOf(manifest)
                        && !Readers.isPartial(manifest)) {
                    paths.computeIfAbsent(manifest.id(), id -> new ArrayList<>(1))
                            .add(manifest.source().path());
                }
            }
            for (List<String> copies : paths.values()) {
                if (copies.size() > 1) {
                    siblings.addAll(branchesOf(copies));
                }
            }
        }
        int number = 0;
        for (Set<String> folders : siblings) {
            for (String folder : folders) {
                rivalriesByFolder.computeIfAbsent(folder, it -> new HashSet<>()).add(number);
                rivalriesByName
                        .computeIfAbsent(folder.substring(folder.lastIndexOf('/') + 1), it -> new HashSet<>())
                        .add(number);
            }
            number++;
        }
    }

    /** Wherever these paths part, the folders that they go into. */
    private static List<Set<String>> branchesOf(List<String> paths) {
        Map<String, Set<String>> children = new HashMap<>();
        for (String path : paths) {
            for (int start = 0, end = path.indexOf('/'); end >= 0; start = end + 1, end = path.indexOf('/', start)) {
                children.computeIfAbsent(path.substring(0, start), it -> new HashSet<>())
                        .add(path.substring(0, end));
            }
        }
        return children.values().stream().filter(names -> names.size() > 1).toList();
    }

    /** Whether nothing shows that they go to different clusters. A shared folder goes with every environment. */
    public boolean mayShare(Manifest one, Manifest other) {
        String left = one.source().path();
        String right = other.source().path();
        if (this == ONE || left.equals(right)) {
            return true;
        }
        List<Step> own = stepsOf(left);
        List<Step> theirs = stepsOf(right);
        return !areRivals(own, theirs) && !areOfTwoStages(own, theirs);
    }

    /** Whether the name of a file or a folder has a word such as {@code dev} or {@code prod}. */
    public static boolean namesStage(String name) {
        return SEPARATOR.splitAsStream(name.toLowerCase(Locale.ROOT)).anyMatch(STAGES::containsKey);
    }

    /** Whether a path or a title is named for a stage, and not for production. */
    public static boolean namesTrialStage(String text) {
        Set<String> stages = Stream.of(text.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))
                .map(STAGES::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return !stages.isEmpty() && !stages.contains("prod");
    }

    /** Whether their paths are named for different stages, such as {@code dev} and {@code prod}. */
    public boolean areOfTwoStages(Manifest one, Manifest other) {
        return areOfTwoStages(
                stepsOf(one.source().path()), stepsOf(other.source().path()));
    }

    private static boolean areOfTwoStages(List<Step> own, List<Step> theirs) {
        Set<String> stages = stagesOnlyIn(own, theirs);
        if (stages.isEmpty()) {
            return false;
        }
        Set<String> others = stagesOnlyIn(theirs, own);
        return !others.isEmpty() && Collections.disjoint(stages, others);
    }

    /** Two folders of one parent are rivals only by what they declare themselves, whatever their namesakes do. */
    private static boolean areRivals(List<Step> own, List<Step> theirs) {
        int fork = 0;
        while (fork < Math.min(own.size(), theirs.size()) && own.get(fork).name.equals(theirs.get(fork).name)) {
            fork++;
        }
        for (int i = fork; i < own.size(); i++) {
            for (int j = fork; j < theirs.size(); j++) {
                Step one = own.get(i);
                Step other = theirs.get(j);
                boolean apart = (i == fork && j == fork)
                        ? Collections.disjoint(one.amongSiblings, other.amongSiblings)
                        : Collections.disjoint(one.rivalries, other.rivalries);
                if (!apart && lacks(theirs, one) && lacks(own, other)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether both declare one object for one cluster: in one file, folder or rendering. */
    public boolean areRepeats(Manifest one, Manifest other) {
        return one.id().equals(other.id()) && folderOf(one).equals(folderOf(other)) && mayShare(one, other);
    }

    static String folderOf(Manifest manifest) {
        String path = manifest.source().path();
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static Set<String> stagesOnlyIn(List<Step> path, List<Step> other) {
        Set<String> stages = new HashSet<>();
        for (Step step : path) {
            if (!step.stages.isEmpty() && lacks(other, step)) {
                stages.addAll(step.stages);
            }
        }
        return stages;
    }

    private static boolean lacks(List<Step> path, Step step) {
        for (Step other : path) {
            if (other.name.equals(step.name)) {
                return false;
            }
        }
        return true;
    }

    private List<Step> stepsOf(String path) {
        return steps.computeIfAbsent(path, this::split);
    }

    private List<Step> split(String path) {
        List<Step> found = new ArrayList<>();
        int end = -1;
        for (String name : path.split("/", -1)) {
            end += name.length() + 1;
            found.add(new Step(
                    name,
                    SEPARATOR
                            .splitAsStream(name.toLowerCase(Locale.ROOT))
                            .map(STAGES::get)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toSet()),
                    rivalriesByName.getOrDefault(name, Set.of()),
                    rivalriesByFolder.getOrDefault(path.substring(0, end), Set.of())));
        }
        return found;
    }
}
