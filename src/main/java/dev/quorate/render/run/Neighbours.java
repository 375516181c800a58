package dev.quorate.render.run;

import dev.quorate.check.Checker;
import dev.quorate.check.reader.AdoptionReader;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.reading.Reader;
import dev.quorate.model.value.GroupKind;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.StagedFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which of the environments that a change leaves alone still bear on its verdict. An ensemble and its ConfigMap, its budget, an operation on
 * it or its definition may stand in different ones. It goes by the words in their files, so that it need not render them to know.
 */
public final class Neighbours {
    private static final Pattern KIND = Pattern.compile("kind\"?:\\s*[\"']?(\\w+)");
    private static final Set<String> OTHER_WORKLOADS = Set.of("Deployment", "DaemonSet", "HelmRelease", "HelmChart");

    /** What an environment is made from. */
    private record Texts(List<String> texts, boolean usesHelm) {}

    private final Checker checker;
    private final Readers readers;
    private final Set<String> ensembleKinds;
    private final Set<String> definitionKinds;

    public Neighbours(Checker checker) {
        this.checker = checker;
        this.readers = checker.readers();
        this.ensembleKinds = readers.kinds(Reader.Role.DECLARES).stream()
                .map(GroupKind::kind)
                .collect(Collectors.toSet());
        this.definitionKinds =
                readers.kinds(Reader.Role.DEFINES).stream().map(GroupKind::kind).collect(Collectors.toSet());
    }

    /** A test for the environments that are not rendered yet. */
    Predicate<StagedTarget> of(
            EnvironmentTree before, List<RenderOutput> old, EnvironmentTree after, List<RenderOutput> now) {
        Map<String, List<Manifest>> earlier = byPlace(before, old);
        Map<String, List<Manifest>> later = byPlace(after, now);
        List<Predicate<Texts>> tests = new ArrayList<>();
        Stream.concat(earlier.keySet().stream(), later.keySet().stream())
                .distinct()
                .forEach(place -> {
                    List<Manifest> was = earlier.getOrDefault(place, List.of());
                    List<Manifest> is = later.getOrDefault(place, List.of());
                    if (!was.equals(is)) {
                        List<Manifest> beside =
                                Stream.concat(was.stream(), is.stream()).toList();
                        changed(was, is).forEach(object -> tests.add(testFor(object, beside, !is.contains(object))));
                    }
                });
        return target -> {
            if (tests.isEmpty() || target.isPlainFile() || target.isPlainFolder()) {
                return false;
            }
            StagedFiles stage = target.stage();
            Texts texts = new Texts(
                    Stream.concat(FileText.ofAll(stage.copy()), stage.command().stream())
                            .toList(),
                    stage.usesHelm());
            return tests.stream().anyMatch(it -> it.test(texts));
        };
    }

    /** The objects that are judged, by their folder or their rendering. */
    private static Map<String, List<Manifest>> byPlace(EnvironmentTree side, List<RenderOutput> outputs) {
        Set<String> parts = side.targets().stream()
                .filter(it -> !it.isPlainFolder())
                .flatMap(it -> it.stage().parts().stream())
                .collect(Collectors.toCollection(HashSet::new));
        parts.removeAll(OutputPairing.judgedInPlace(side.targets(), List.of()));
        return Stream.concat(
                        side.renderer().known().stream()
                                .filter(it -> !parts.contains(it.source().path())
                                        && side.paths().stream()
                                                .anyMatch(asked -> PosixPaths.isWithin(
                                                        it.source().path(), asked))),
                        outputs.stream()
                                .filter(it -> !it.staged().isPlainFile()
                                        && !it.staged().isPlainFolder())
                                .flatMap(it -> it.manifests().stream()))
                .collect(Collectors.groupingBy(
                        it -> PosixPaths.parent(it.source().path())));
    }

    /** Each as it is now, or as it last was. What a Secret holds was not kept, so one counts unless both sides share it. */
    private static Stream<Manifest> changed(List<Manifest> was, List<Manifest> is) {
        Map<ObjectId, List<Manifest>> old = was.stream().collect(Collectors.groupingBy(Manifest::id));
        Set<ObjectId> kept = is.stream().map(Manifest::id).collect(Collectors.toSet());
        return Stream.concat(
                is.stream()
                        .filter(now -> old.getOrDefault(now.id(), List.of()).stream()
                                .noneMatch(
                                        it -> it == now || (!GroupKind.SECRET.isKindOf(now) && it.sameContent(now)))),
                was.stream().filter(it -> !kept.contains(it.id())));
    }

    /**
     * Which environments one changed object may bear on, or lean on.
     *
     * @param beside the objects that stand with it, which it is most likely for
     */
    private Predicate<Texts> testFor(Manifest object, List<Manifest> beside, boolean deleted) {
        String name = object.id().name();
        if (Checker.isNamespace(object)) {
            return stage -> deleted && mentions(stage, Set.of(name));
        }
        if (readers.kinds(Reader.Role.DECLARES).contains(GroupKind.of(object.id()))) {
            Set<String> names = checker.namesMissingFor(object, beside);
            // The two halves of an adoption may be deployed apart.
            Optional<String> adopted = AdoptionReader.statefulSetOf(object);
            Predicate<Texts> otherHalf = stage -> GroupKind.STATEFUL_SET.isKindOf(object)
                    ? hasKind(stage, GroupKind.QUORUM_CLUSTER.kind()::equals) && mentions(stage, Set.of("adopt:"))
                    : adopted.isPresent() && mayHoldEnsemble(stage) && mentions(stage, Set.of(adopted.get()));
            return stage -> !names.isEmpty()
                    && (otherHalf.test(stage)
                            || (!hasKind(stage, this::isWorkload)
                                    && (hasKind(stage, definitionKinds::contains) || mentions(stage, names))));
        }
        if (SourceFinders.deploys(object) || Readers.runsPods(object)) {
            return stage -> false;
        }
        Set<String> names = wordsOfTargets(object);
        boolean forAny = definitionKinds.contains(object.id().kind());
        boolean forOwnDeployer = beside.stream()
                .anyMatch(it ->
                        SourceFinders.deploys(it) && LenientYaml.flat(it.read()).containsValue(name));
        boolean forOwnPods = beside.stream()
                .anyMatch(it -> isWorkload(it.id().kind())
                        && !Collections.disjoint(LenientYaml.flat(it.read()).values(), names));
        return stage -> forAny
                ? mayHoldEnsemble(stage)
                : !forOwnDeployer
                        && mentions(stage, names)
                        && !declares(stage, object)
                        && (stage.texts.stream().anyMatch(SourceFinders::mayDeploy)
                                || (!forOwnPods && mayHoldEnsemble(stage)));
    }

    /** Whether it has a namesake of its own, as each overlay of one base has. */
    private static boolean declares(Texts stage, Manifest object) {
        Pattern named = Pattern.compile("metadata:\\s*\\{?\\s*name:\\s*[\"']?"
                + Pattern.quote(object.id().name()) + "(?![\\w.-])");
        return stage.texts.stream()
                .anyMatch(text -> text.contains("kind: " + object.id().kind() + "\n")
                        && named.matcher(text).find());
    }

    /** Its name, and whatever it picks its target by. */
    private static Set<String> wordsOfTargets(Manifest object) {
        Set<String> words = new HashSet<>(Set.of(object.id().name()));
        LenientYaml.flat(object.read().get("spec")).forEach((path, value) -> {
            if (path.matches(
                    "selector\\.match(Labels\\..*|Expressions\\.\\d+\\.values\\.\\d+)|(scaleTargetRef\\.name|cluster(Name|Ref)?)")) {
                words.add(value);
            }
        });
        return words;
    }

    private boolean isWorkload(String kind) {
        return ensembleKinds.contains(kind) || OTHER_WORKLOADS.contains(kind);
    }

    private boolean mayHoldEnsemble(Texts stage) {
        return stage.usesHelm
                || hasKind(stage, kind -> ensembleKinds.contains(kind) && !OTHER_WORKLOADS.contains(kind));
    }

    private static boolean hasKind(Texts stage, Predicate<String> wanted) {
        return stage.texts.stream()
                .anyMatch(text -> KIND.matcher(text).results().anyMatch(it -> wanted.test(it.group(1))));
    }

    private static boolean mentions(Texts stage, Set<String> words) {
        return words.stream()
                .filter(word -> !word.isEmpty())
                .anyMatch(word -> stage.texts.stream().anyMatch(text -> text.contains(word)));
    }
}
