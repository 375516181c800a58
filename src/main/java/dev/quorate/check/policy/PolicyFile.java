package dev.quorate.check.policy;

import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Scalar;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.profile.EngineProfiles;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads {@code .quorate.yaml}. Nothing of a file with a mistake in it is used. */
public final class PolicyFile {
    public static final String NAME = ".quorate.yaml";

    private final PolicyErrors errors;
    private final Field root;

    private PolicyFile(PolicyErrors errors, Document document) {
        this.errors = errors;
        this.root = Manifest.ofPlain(document).read(errors);
    }

    /**
     * Reads and checks the policy.
     *
     * @param otherFolders where its paths start for files outside its own folder
     * @throws PolicyException with the line and cause of each mistake
     */
    public static Policy read(SourceText source, List<String> otherFolders) {
        PolicyErrors errors = new PolicyErrors(source);
        Optional<Document> document = onlyDocument(source, errors);
        errors.throwIfAny();
        if (document.isEmpty()) {
            return Policy.standard();
        }
        PolicySchema.check(Manifest.ofPlain(document.get()).read(), errors);
        errors.throwIfAny();
        List<String> folders = new ArrayList<>(List.of(PosixPaths.normalise(source.path() + "/..")));
        folders.addAll(otherFolders);
        Policy policy = new PolicyFile(errors, document.get()).policy(folders);
        errors.throwIfAny();
        return policy;
    }

    /** Nothing if the file is empty. */
    private static Optional<Document> onlyDocument(SourceText source, PolicyErrors errors) {
        DocumentSplitter parsed = DocumentSplitter.ofSettings(source);
        parsed.broken().forEach(broken -> errors.at(broken.offset(), broken.cause()));
        List<Document> documents = parsed.parsed().stream()
                .filter(it -> Manifest.ofPlain(it).read().present())
                .toList();
        documents.stream()
                .skip(1)
                .forEach(extra -> errors.at(extra.root().start(), "A policy file holds one document."));
        documents.stream()
                .flatMap(it -> it.duplicates().stream())
                .forEach(duplicate -> errors.at(duplicate.offset(), duplicate.key() + " is written twice."));
        return documents.stream().findFirst();
    }

    private Policy policy(List<String> folders) {
        List<Policy.SeverityLayer> layers = new ArrayList<>(List.of(layer(root, Optional.empty())));
        root.get("overrides").items().forEach(it -> layers.add(layer(it, Optional.of(selector(it.get("match"))))));
        List<Policy.ScopedWaiver> scopedWaivers = root.get("waivers")
                .mapItems(it -> new Policy.ScopedWaiver(
                        it,
                        selector(it.get("match")),
                        new Waiver(
                                it.get("rules").texts(),
                                it.get("change")
                                        .scalar()
                                        .map(List::of)
                                        .orElseGet(() -> it.get("change").texts()),
                                it.get("reason").scalar().orElseThrow().strip(),
                                day(it.get("until")))));
        refuseUndefinedRules();
        return new Policy(
                folders,
                layers,
                globs(root.get("exclude"), Glob::ofPath),
                scopedWaivers,
                root.get("annotationWaivers", "forbid").texts(),
                root.get("trustedControllers").asOptional().map(it -> globs(it, Glob::ofName)),
                additions(folders.get(0)));
    }

    private Policy.Additions additions(String folder) {
        List<Rule> rules = new ArrayList<>();
        Map<String, ObjectSelector> scopes = new HashMap<>();
        Set<String> ids = new HashSet<>();
        for (Field entry : root.get("customRules").items()) {
            String id = entry.get("id").scalar().orElseThrow();
            if (!ids.add(id)) {
                entry.get("id").malformed("Another rule is also called " + id + ".", "");
            }
            CustomRuleCompiler.read(entry, errors).ifPresent(rules::add);
            if (entry.get("match").present()) {
                scopes.put(id, selector(entry.get("match")));
            }
        }
        List<Policy.ChartEntry> charts = new ArrayList<>();
        for (Field entry : root.get("charts").items()) {
            glob(entry.get("path"), Glob::ofPath)
                    .ifPresent(path -> charts.add(new Policy.ChartEntry(
                            entry.get("path").orEmpty(), path, InjectedValues.read(entry, folder))));
        }
        EngineProfiles engines = EngineProfiles.builtIn().with(root.get("engines"));
        return new Policy.Additions(rules, scopes, engines, OwnApis.read(root.get("apis"), engines), charts);
    }

    /** The schema lets any name with a slash pass, since it cannot know the policy's own. */
    private void refuseUndefinedRules() {

        List<String> known = new ArrayList<>(RuleCatalogue.ids());
        root.get("customRules").items().forEach(rule -> rule.get("id").scalar().ifPresent(known::add));
        BiConsumer<Field, String> require = (field, rule) -> {
            if (!known.contains(rule)) {
                field.malformed("There is no rule %s.%s".formatted(rule, SpellingSuggestions.suggest(rule, known)), "");
            }
        };
        Stream.concat(Stream.of(root), root.get("overrides").items().stream())
                .flatMap(layer -> layer.get("rules").entries().stream())
                .forEach(entry -> require.accept(entry, entry.key()));
        Stream.concat(
                        Stream.of(root.get("annotationWaivers", "forbid")),
                        root.get("waivers").items().stream().map(waiver -> waiver.get("rules")))
                .flatMap(list -> list.items().stream())
                .forEach(item -> require.accept(item, item.orEmpty()));
    }

    private static Policy.SeverityLayer layer(Field entry, Optional<ObjectSelector> selector) {
        return new Policy.SeverityLayer(
                selector,
                entry.get("pack").scalar().map(SeverityPack::new),
                entry.get("rules").scalars());
    }

    private static ObjectSelector selector(Field match) {
        Map<String, String> labels = new HashMap<>();
        match.get("labels").entries().forEach(label -> labels.put(label.key(), labelValue(label)));
        return new ObjectSelector(
                match.get("kinds").texts(),
                globs(match.get("namespaces"), Glob::ofName),
                globs(match.get("names"), Glob::ofName),
                labels,
                globs(match.get("paths"), Glob::ofPath));
    }

    /** A label is text, so {@code 1.0} is not {@code 1}. What stands before a space is an anchor or a tag. */
    private static String labelValue(Field label) {
        return label.node() instanceof Scalar number && number.type() == Scalar.Type.NUMBER
                ? label.manifest()
                        .source()
                        .text()
                        .substring(number.start(), number.end())
                        .replaceFirst("(?s).*\\s", "")
                : label.scalar().orElseThrow();
    }

    private static List<Glob> globs(Field list, Function<String, Glob> compiler) {
        return list.items().stream()
                .flatMap(item -> glob(item, compiler).stream())
                .toList();
    }

    private static Optional<Glob> glob(Field pattern, Function<String, Glob> compiler) {
        try {
            return pattern.scalar().map(compiler);
        } catch (PolicyException e) {
            pattern.malformed(e.getMessage() + ".", "");
            return Optional.empty();
        }
    }

    private static Optional<LocalDate> day(Field until) {
        try {
            return until.scalar().map(LocalDate::parse);
        } catch (DateTimeParseException e) {
            until.malformed("until must be a date such as 2030-01-31.", "");
            return Optional.empty();
        }
    }
}
