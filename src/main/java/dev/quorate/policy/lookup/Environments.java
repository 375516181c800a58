package dev.quorate.policy.lookup;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.reader.Readers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

    /** For the name of a folder, a number for each set of sibling folders with which it declares one object. */
    private final Map<String, Set<Integer>> rivalries = new HashMap<>();

    /** Learns from the objects of each side of a change. */
    public Environments(List<List<Manifest>> sides) {
        Set<Set<String>> siblings = new HashSet<>();
        for (List<Manifest> side : sides) {
            Map<ObjectId, List<String>> paths = new HashMap<>();
            for (Manifest manifest : side) {
                // Namespaces and definitions are often repeated within one cluster.
                if (!manifest.id().namespace().isEmpty()
                        && !manifest.id().name().isEmpty()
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
        for (Set<String> names : siblings) {
            for (String name : names) {
                rivalries.computeIfAbsent(name, it -> new HashSet<>()).add(number);
            }
            number++;
        }
    }

    /** Wherever these paths part, the names of the folders that they go into. */
    private static List<Set<String>> branchesOf(List<String> paths) {
        Map<String, Set<String>> children = new HashMap<>();
        for (String path : paths) {
            for (int start = 0, end = path.indexOf('/'); end >= 0; start = end + 1, end = path.indexOf('/', start)) {
                children.computeIfAbsent(path.substring(0, start), it -> new HashSet<>())
                        .add(path.substring(start, end));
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
        List<String> own = List.of(left.split("/", -1));
        List<String> theirs = List.of(right.split("/", -1));
        List<String> onlyOwn =
                own.stream().filter(name -> !theirs.contains(name)).toList();
        List<String> onlyTheirs =
                theirs.stream().filter(name -> !own.contains(name)).toList();
        Set<String> stages = stagesIn(onlyOwn);
        Set<String> otherStages = stagesIn(onlyTheirs);
        return (stages.isEmpty() || otherStages.isEmpty() || !Collections.disjoint(stages, otherStages))
                && Collections.disjoint(rivalriesOf(onlyOwn), rivalriesOf(onlyTheirs));
    }

    /** Whether both declare one object for one cluster: in one file, folder or rendering. */
    public boolean areRepeats(Manifest one, Manifest other) {
        return one.id().equals(other.id()) && folderOf(one).equals(folderOf(other)) && mayShare(one, other);
    }

    static String folderOf(Manifest manifest) {
        String path = manifest.source().path();
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static Set<String> stagesIn(List<String> names) {
        return names.stream()
                .flatMap(name -> SEPARATOR.splitAsStream(name.toLowerCase(Locale.ROOT)))
                .map(STAGES::get)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private Set<Integer> rivalriesOf(List<String> names) {
        return names.stream()
                .flatMap(name -> rivalries.getOrDefault(name, Set.of()).stream())
                .collect(Collectors.toSet());
    }
}
