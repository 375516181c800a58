package dev.quorate.scan;

import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.reading.SelectorIndex;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a cluster that some readings ask for. It first answers every new question with nothing, and then finds
 * the answers to all of them in a few paged lists. So it makes no request for each object, and keeps no object that
 * nobody asked for.
 */
final class Snapshot implements ClusterView {
    /** So few are quicker to ask one by one than to find in a list. */
    private static final int MOST_ASKED_SINGLY = 32;

    private static final int MOST_NAMESPACES_LISTED_SINGLY = 16;

    /** For the object of a name or, with no name, for all that have the labels. */
    private record Question(Listing listing, String name, Map<String, String> labels) {}

    private final ClusterReads reads;
    private final Set<GroupKind> readable;
    private final boolean listsEverywhere;
    private final Map<Question, List<Manifest>> answers = new ConcurrentHashMap<>();
    private final Set<Question> open = ConcurrentHashMap.newKeySet();
    private final Set<Question> failed = ConcurrentHashMap.newKeySet();
    private final Map<Listing, SelectorIndex> selectors = new ConcurrentHashMap<>();
    private final Set<ObjectId> neededServices = ConcurrentHashMap.newKeySet();
    private final Map<Listing, Optional<Set<ObjectId>>> names = new ConcurrentHashMap<>();
    private final AtomicInteger namesAsked = new AtomicInteger();
    private volatile boolean settled;

    /**
     * An empty one.
     *
     * @param readable of any other kind it has no object
     * @param listsEverywhere whether one list of the whole cluster may stand in for those of many namespaces
     */
    Snapshot(ClusterReads reads, Set<GroupKind> readable, boolean listsEverywhere) {
        this.reads = reads;
        this.readable = readable;
        this.listsEverywhere = listsEverywhere;
    }

    /** Repeats the work until it has every answer that it asks for, and gives its last result. */
    <T> T settle(Supplier<T> work) {
        T result = work.get();
        while (!open.isEmpty()) {
            Map<GroupKind, List<Question>> byKind =
                    open.stream().collect(Collectors.groupingBy(it -> it.listing.kind()));
            // Budgets lead to more questions about pods, which are the longest list.
            if (byKind.size() > 1) {
                byKind.remove(LiveLookup.POD);
            }
            open.clear();
            byKind.forEach(this::answer);
            result = work.get();
        }
        settled = true;
        return result;
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return ask(about(id)).stream().findFirst();
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return ask(new Question(new Listing(kind, namespace), "", labels));
    }

    @Override
    public List<Manifest> maySelect(RelatedKind kind, String namespace, Map<String, String> podLabels) {
        List<Manifest> all = read(kind.kind(), namespace, Map.of());
        return all.isEmpty()
                ? all
                : selectors
                        .computeIfAbsent(new Listing(kind.kind(), namespace), key -> {
                            SelectorIndex index = new SelectorIndex(kind);
                            all.forEach(it -> index.replace(null, it));
                            return index;
                        })
                        .matching(namespace, podLabels);
    }

    /** A cluster holds all that there is. But many a StatefulSet names a Service that its members do without. */
    @Override
    public boolean isGone(ObjectId id) {
        return (GroupKind.of(id).equals(GroupKind.CONFIG_MAP) || neededServices.contains(id))
                && answers.containsKey(about(id))
                && !failed.contains(about(id));
    }

    /** Only rules ask this, once all else is settled. After the first few, a list of names answers. */
    @Override
    public boolean lacks(ObjectId id) {
        if (namesAsked.incrementAndGet() <= MOST_ASKED_SINGLY) {
            return reads.lacks(id);
        }
        return names.computeIfAbsent(
                        new Listing(GroupKind.of(id), listsEverywhere ? EVERYWHERE : id.namespace()), listing -> {
                            Set<ObjectId> listed = new HashSet<>();
                            return reads.tryList(listing, it -> listed.add(it.id()))
                                            .isEmpty()
                                    ? Optional.of(listed)
                                    : Optional.empty();
                        })
                .filter(listed -> !listed.contains(id) && reads.lacks(id))
                .isPresent();
    }

    @Override
    public boolean lacksNode(String selector) {
        return reads.lacksNode(selector);
    }

    @Override
    public boolean mayServe(GroupKind kind) {
        return reads.mayServe(kind);
    }

    void needs(ObjectId service) {
        neededServices.add(service);
    }

    boolean hasFailed(GroupKind kind, String namespace, Map<String, String> labels) {
        return failed.contains(new Question(new Listing(kind, namespace), "", labels));
    }

    /** The objects of these kinds that it holds. */
    List<Manifest> held(Predicate<GroupKind> kinds) {
        return answers.entrySet().stream()
                .filter(it -> kinds.test(it.getKey().listing.kind()))
                .flatMap(it -> it.getValue().stream())
                .distinct()
                .toList();
    }

    private static Question about(ObjectId id) {
        return new Question(new Listing(GroupKind.of(id), id.namespace()), id.name(), Map.of());
    }

    private List<Manifest> ask(Question question) {
        if (!answers.containsKey(question) && readable.contains(question.listing.kind())) {
            if (settled) {
                answerSingly(question);
            } else {
                open.add(question);
            }
        }
        return answers.getOrDefault(question, List.of());
    }

    /** A list that is refused leaves narrower requests, which may be allowed. */
    private void answer(GroupKind kind, List<Question> questions) {
        Map<Listing, List<Question>> byNamespace = questions.stream().collect(Collectors.groupingBy(Question::listing));
        boolean many = questions.size() > MOST_ASKED_SINGLY;
        if (many
                && listsEverywhere
                && byNamespace.size() > MOST_NAMESPACES_LISTED_SINGLY
                && answerFrom(new Listing(kind, EVERYWHERE), questions)) {
            return;
        }
        byNamespace.forEach((listing, own) -> {
            if (!many || own.size() == 1 || !answerFrom(listing, own)) {
                own.forEach(this::answerSingly);
            }
        });
    }

    private boolean answerFrom(Listing listing, List<Question> questions) {
        Map<Question, List<Manifest>> found = new HashMap<>();
        Map<Listing, Set<Set<String>>> labelNames = new HashMap<>();
        for (Question question : questions) {
            found.put(question, new ArrayList<>(1));
            labelNames.computeIfAbsent(question.listing, key -> new HashSet<>()).add(question.labels.keySet());
        }
        Optional<String> failure = reads.tryList(listing, object -> {
            List<List<Manifest>> askers = questionsAbout(object, labelNames)
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (!askers.isEmpty()) {
                Manifest kept = ClusterReads.kept(object);
                askers.forEach(it -> it.add(kept));
            }
        });
        if (failure.isEmpty()) {
            answers.putAll(found);
        }
        return failure.isEmpty();
    }

    /** Those that the object would answer, at a cost that does not grow with the number of questions. */
    private static Stream<Question> questionsAbout(Manifest object, Map<Listing, Set<Set<String>>> labelNames) {
        Question byName = about(object.id());
        Map<String, String> labels = object.labels();
        return Stream.concat(
                Stream.of(byName),
                labelNames.getOrDefault(byName.listing, Set.of()).stream()
                        .filter(labels.keySet()::containsAll)
                        .map(names -> new Question(
                                byName.listing,
                                "",
                                names.stream()
                                        .collect(Collectors.toMap(
                                                name -> name, name -> labels.getOrDefault(name, ""))))));
    }

    private void answerSingly(Question question) {
        Listing listing = question.listing;
        List<Manifest> found = new ArrayList<>(1);
        Consumer<Manifest> keep = it -> found.add(ClusterReads.kept(it));
        // One refusal stands for all others of its kind there.
        boolean answered = !reads.failures().containsKey(listing)
                && (question.name.isEmpty()
                        ? reads.list(listing, question.labels, keep)
                        : reads.get(listing.kind().named(listing.namespace(), question.name), keep));
        if (!answered) {
            failed.add(question);
        }
        answers.put(question, answered ? found : List.of());
    }
}
