package dev.quorate.check.reader.quorate;

import static dev.quorate.model.api.QuorumClusterSchema.MOST_REPLICAS;

import com.google.re2j.Pattern;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.OperatorProfile;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** What the CRDs and the operator would refuse, so that lint can say it first. Each check reports to its field. */
final class QuorumClusterValidator {
    static final String GROUP = "quorate.dev";
    static final Set<String> OPERATION_KEYS =
            Set.of("cluster", "type", "member", "deadlineSeconds", "acceptDataLoss", "cancel");

    private static final int LONGEST_NAME = 40;
    private static final int SHORTEST_DEADLINE = 10;
    private static final Pattern LABEL = Pattern.compile("[a-z]([-a-z0-9]*[a-z0-9])?");
    private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]{0,8}");
    private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");
    private static final Pattern THREE_PARTS = Pattern.compile("v?[0-9]{1,6}(\\.[0-9]{1,6}){2}");
    private static final Pattern UP_TO_FOUR_PARTS = Pattern.compile("v?[0-9]{1,6}(\\.[0-9]{1,6}){2,3}");

    private QuorumClusterValidator() {}

    /** All that can be checked even if the engine is not one of these. */
    static void checkCluster(Field root, Collection<EngineProfile> engines) {
        Field spec = root.get("spec");
        ApiFields known = ApiFields.of(root.manifest()).orElseThrow();
        onlyKeys(spec, known.keysAt(List.of("spec")));
        for (String key : List.of("storage", "tls", "resources", "placement")) {
            onlyKeys(spec.get(key), known.keysAt(List.of("spec", key)));
        }
        Field adopt = spec.get("adopt");
        if (adopt.present()) {
            onlyKeys(adopt, known.keysAt(List.of("spec", "adopt")));
            required(adopt.get("statefulSet")).text();
            adopt.get("authoritySecret").text();
            for (String key : List.of("passwordSecret", "tokenKeySecret")) {
                onlyKeys(adopt.get(key), known.keysAt(List.of("spec", "adopt", key)));
                adopt.get(key)
                        .asOptional()
                        .ifPresent(secret -> List.of("name", "key")
                                .forEach(part -> required(secret.get(part)).text()));
            }
        }
        name(root.get("metadata", "name"));
        atLeast(spec.get("progressDeadlineSeconds"), SHORTEST_DEADLINE);
        spec.get("paused").isTrue();
        Field series = spec.get("finalizeVersion");
        List<String> finalizing = engines.stream()
                .filter(engine -> engine.managed().orElseThrow().finalizesUpgrades())
                .map(EngineProfile::id)
                .sorted()
                .toList();
        if (series.text().filter(it -> !it.matches("\\d{1,6}\\.\\d{1,6}")).isPresent()) {
            series.expected("a release such as \"26.2\"");
        } else if (series.present() && finalizing.stream().noneMatch(spec.get("engine")::is)) {
            series.malformed(
                    "Only %s has upgrades to finalise.".formatted(String.join(" or ", finalizing)),
                    "Remove the field.");
        }
        spec.get("storage", "storageClassName").text();
        spec.get("podLabels").entries().forEach(QuorumClusterValidator::podMetadata);
        spec.get("podAnnotations").entries().forEach(QuorumClusterValidator::podMetadata);
        String prefix = root.manifest().id().name() + "-";
        for (Field member : spec.get("offlineMembers").items()) {
            if (member.scalar()
                    .filter(it -> it.startsWith(prefix) && NUMBER.matches(it.substring(prefix.length())))
                    .isEmpty()) {
                member.expected("the name of a member, such as " + prefix + "1");
            }
        }
    }

    static boolean isName(String cluster) {
        return cluster.length() <= LONGEST_NAME && LABEL.matches(cluster);
    }

    static void name(Field name) {
        name.scalar()
                .filter(it -> !isName(it))
                .ifPresent(it ->
                        name.expected("at most %d lower-case letters, digits and inner hyphens, starting with a letter"
                                .formatted(LONGEST_NAME)));
    }

    private static void podMetadata(Field entry) {
        entry.text();
        if (entry.key().startsWith(GROUP + "/")) {
            entry.malformed(
                    "%s is under %s/, which belongs to the operator.".formatted(entry.key(), GROUP),
                    "Use a key of your own.");
        }
    }

    static OptionalInt replicas(Field replicas) {
        if (replicas.is("0")) {
            replicas.malformed(
                    "replicas must be from 1 to %d, and is 0.".formatted(MOST_REPLICAS),
                    "To remove the pods and keep the data, leave replicas alone and set stopped to true.");
            return OptionalInt.empty();
        }
        OptionalInt count = wholeNumber(replicas, 1, MOST_REPLICAS);
        if (count.isEmpty()) {
            replicas.expected("a whole number from 1 to %d, without quotes".formatted(MOST_REPLICAS));
        }
        return count;
    }

    static void atLeast(Field field, int least) {
        if (wholeNumber(field, least, Integer.MAX_VALUE).isEmpty()) {
            field.expected("a whole number of at least %d, without quotes".formatted(least));
        }
    }

    static void between(Field field, int least, int most) {
        if (wholeNumber(field, least, most).isEmpty()) {
            field.expected("a whole number from %d to %d, without quotes".formatted(least, most));
        }
    }

    private static OptionalInt wholeNumber(Field field, int least, int most) {
        return field.node() instanceof Scalar scalar && scalar.type() == Scalar.Type.NUMBER
                ? field.scalar().filter(NUMBER::matches).stream()
                        .mapToInt(Integer::parseInt)
                        .filter(number -> number >= least && number <= most)
                        .findFirst()
                : OptionalInt.empty();
    }

    static Optional<Version> version(Field field, EngineProfile engine) {
        boolean builds = engine.managed().orElseThrow().buildNumbers();
        Optional<Version> version = required(field)
                .scalar()
                .filter((builds ? UP_TO_FOUR_PARTS : THREE_PARTS)::matches)
                .flatMap(Version::parse);
        if (version.isEmpty() && !field.is("")) {
            field.expected("a whole version of the form " + (builds ? "X.Y.Z.B" : "X.Y.Z"));
        }
        Version oldest = engine.managed().orElseThrow().oldest();
        version.filter(it -> it.isBefore(oldest))
                .ifPresent(it -> field.malformed(
                        "The operator runs %s %s and later, and this is %s.".formatted(engine.title(), oldest, it),
                        "Choose a later release."));
        return version;
    }

    /** Distroless images lack bash, those for debugging too. */
    static void image(Field field, ImageReference image, EngineProfile engine) {
        if (engine.managed().orElseThrow().needsBash()
                && List.of(image.tag().split("-")).contains("distroless")) {
            field.malformed(
                    "The operator starts %s with bash, and a distroless image has none.".formatted(engine.title()),
                    "Use the tag without -distroless, or leave image out.");
        }
    }

    /** The entries that may be used. */
    static List<EngineFlag> config(Field config, OperatorProfile managed) {
        List<EngineFlag> usable = new ArrayList<>();
        for (Field entry : config.entries()) {
            if (!(entry.node() instanceof Scalar value
                    && (value.type() == Scalar.Type.STRING || INTEGER.matches(value.text())))) {
                if (entry.present()) {
                    entry.malformed(
                            "%s must be a string or a whole number, and is %s."
                                    .formatted(entry.key(), entry.quotation()),
                            "Write the value in quotes.");
                }
                continue;
            }
            managed.refusal(entry.key(), value.text())
                    .ifPresentOrElse(
                            why -> entry.malformed(why, "Correct the entry, or take it out of config."),
                            () -> usable.add(new EngineFlag(entry.key(), value.text(), entry)));
        }
        return usable;
    }

    static Field required(Field field) {
        if (!field.present() || field.is("")) {
            field.malformed("%s is missing.".formatted(field.path()), "Set it: it has no default.");
        }
        return field;
    }

    /** A misspelt field would leave its default in force. */
    static void onlyKeys(Field mapping, Set<String> known) {
        for (Field entry : mapping.entries()) {
            if (entry.present() && !known.contains(entry.key())) {
                entry.malformed(
                        "%s has no field %s.".formatted(mapping.path(), entry.key()),
                        SpellingSuggestions.suggest(entry.key(), new TreeSet<>(known))
                                .strip());
            }
        }
    }
}
