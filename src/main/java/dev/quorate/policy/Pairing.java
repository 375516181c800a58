package dev.quorate.policy;

import dev.quorate.manifest.Manifest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Finds each object's earlier self: by path and identity first, and then by identity among those left over. */
final class Pairing {
    /** Above this many candidate pairs, namesakes are paired in the order of their paths. */
    private static final int MOST_COMPARISONS = 250_000;

    private record Candidate(Manifest old, Manifest now, int likeness) {}

    private final Set<Manifest> unpairedOld;
    private final Set<Manifest> unpairedNew;
    private final Map<Manifest, Manifest> pairs = new HashMap<>();

    private Pairing(List<Manifest> before, List<Manifest> after) {
        this.unpairedOld = new LinkedHashSet<>(before);
        this.unpairedNew = new LinkedHashSet<>(after);
    }

    /** From each object that has one to its baseline. */
    static Map<Manifest, Manifest> pair(List<Manifest> before, List<Manifest> after) {
        Pairing pairing = new Pairing(before, after);
        pairing.pass(manifest -> List.of(manifest.source().path(), manifest.id()), (old, now) -> true);
        pairing.pass(Manifest::id, (old, now) -> true);
        // A manifest that leaves its namespace to kubectl is still the object that `kubectl get` shows with one.
        pairing.pass(
                manifest -> manifest.id().withoutNamespace(),
                (old, now) -> !old.namespaceKnown() || !now.namespaceKnown());
        return pairing.pairs;
    }

    private void pass(Function<Manifest, Object> key, BiPredicate<Manifest, Manifest> allowed) {
        if (unpairedOld.isEmpty()) {
            return;
        }
        Map<Object, List<Manifest>> old = group(unpairedOld, key);
        group(unpairedNew, key).forEach((name, namesakes) -> {
            for (Candidate candidate : candidates(old.getOrDefault(name, List.of()), namesakes)) {
                if (unpairedOld.contains(candidate.old)
                        && unpairedNew.contains(candidate.now)
                        && allowed.test(candidate.old, candidate.now)) {
                    unpairedOld.remove(candidate.old);
                    unpairedNew.remove(candidate.now);
                    pairs.put(candidate.now, candidate.old);
                }
            }
        });
    }

    /** Likeliest first: the paths that share the most names, and among those the same content. */
    private static List<Candidate> candidates(List<Manifest> before, List<Manifest> after) {
        List<Candidate> candidates = new ArrayList<>();
        long comparisons = (long) before.size() * after.size();
        if (comparisons == 1 || comparisons > MOST_COMPARISONS) {
            for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
                candidates.add(new Candidate(before.get(i), after.get(i), 0));
            }
            return candidates;
        }
        for (Manifest now : after) {
            for (Manifest old : before) {
                Set<String> shared = words(old);
                shared.retainAll(words(now));
                candidates.add(new Candidate(old, now, 2 * shared.size() + (old.sameContent(now) ? 1 : 0)));
            }
        }
        candidates.sort(Collections.reverseOrder(Comparator.comparingInt(Candidate::likeness)));
        return candidates;
    }

    private static Set<String> words(Manifest manifest) {
        return new HashSet<>(Arrays.asList(manifest.source().path().split("[/._-]")));
    }

    private static Map<Object, List<Manifest>> group(Set<Manifest> manifests, Function<Manifest, Object> key) {
        Map<Object, List<Manifest>> groups = new LinkedHashMap<>();
        manifests.forEach(manifest -> groups.computeIfAbsent(key.apply(manifest), it -> new ArrayList<>())
                .add(manifest));
        return groups;
    }
}
