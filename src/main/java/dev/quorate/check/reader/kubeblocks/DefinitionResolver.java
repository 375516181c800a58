package dev.quorate.check.reader.kubeblocks;

import com.google.common.collect.Iterables;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a component's definition as KubeBlocks does, and falls back on what is known of the stock add-ons. */
record DefinitionResolver(EngineProfiles engines, ObjectLookup lookup, Manifest cluster) {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Comparator<String> BY_VERSION =
            Comparator.comparing(DefinitionResolver::numbers, Arrays::compare);

    /**
     * The outcome for one component.
     *
     * @param definition empty if the component is no quorum, or cannot be told to be one
     * @param name of the definition in view
     * @param version that of the definition's own image, where nothing in view selects another
     */
    record Resolved(
            Optional<ComponentDefinition> definition, Optional<String> name, Optional<Declared<Version>> version) {}

    Resolved resolve(Component component) {
        Resolved found = find(component);
        Field spec = found.definition().flatMap(ComponentDefinition::spec).orElse(null);
        if (spec == null) {
            return found;
        }
        // One that takes its value from elsewhere would be looked up beside the definition.
        List<Field> variables = component.get("env").items().stream()
                .filter(it -> it.get("value").present())
                .toList();
        Optional<ComponentDefinition> definition = variables.isEmpty()
                ? found.definition()
                : new DefinitionSpec(spec, found.name().orElseThrow(), variables, engines, lookup).read();
        boolean selected = component.get("serviceVersion").present()
                || component.cluster().get("clusterVersionRef").present();
        Optional<Declared<Version>> own = definition
                .flatMap(ComponentDefinition::version)
                .filter(it -> !selected && releases(spec.manifest()).isEmpty());
        return new Resolved(definition, found.name(), own);
    }

    /** For a Component, which always names its definition. */
    Resolved named(Field name, Field version) {
        return name.text()
                .map(pattern -> byPattern(pattern, version, name))
                .orElseGet(() -> stock(Optional.empty(), name, false));
    }

    private Resolved find(Component component) {
        String clusterDefinition = component.clusterDefinitionName().orEmpty();
        Optional<Field> blueprint = definition(KubeBlocksApi.CLUSTER_DEFINITION, clusterDefinition)
                .map(it -> it.read().get("spec"));
        Field legacyName = component.get("componentDefRef");
        if (component.definitionName().text().isEmpty() && legacyName.text().isPresent()) {
            String name = legacyName.text().get();
            return blueprint
                    .flatMap(spec -> spec.get("componentDefs").named(name))
                    .map(spec -> inView(spec, name))
                    .orElseGet(() ->
                            stock(StockAddOn.ofComponent(clusterDefinition, name, true, engines), legacyName, true));
        }
        Optional<String> pattern = component
                .definitionName()
                .text()
                .or(() -> component.shardingDefinitionName().flatMap(this::fromSharding))
                .or(() -> blueprint.flatMap(spec -> fromTopology(spec, component)));
        if (pattern.isEmpty()) {
            return stock(
                    StockAddOn.ofComponent(clusterDefinition, component.name(), false, engines),
                    component.get("name"),
                    false);
        }
        return byPattern(
                pattern.get(),
                component.get("serviceVersion"),
                component.definitionName().or(component.get("name")));
    }

    private Resolved byPattern(String pattern, Field version, Field reference) {
        return choose(pattern, version.text())
                .map(found -> inView(found.read().get("spec"), found.id().name()))
                .orElseGet(() -> stock(StockAddOn.ofDefinition(pattern, engines), reference, false));
    }

    private Resolved inView(Field spec, String name) {
        Supplier<Resolved> read = () -> new Resolved(
                new DefinitionSpec(spec, name, List.of(), engines, lookup).read(), Optional.of(name), Optional.empty());
        return lookup.once(List.of(spec.manifest(), name), Resolved.class, read);
    }

    private Resolved stock(Optional<StockAddOn> known, Field reference, boolean legacy) {
        Optional<StockAddOn> stock = known.or(() -> annotated(reference));
        return new Resolved(stock.map(it -> it.definition(reference, legacy)), Optional.empty(), Optional.empty());
    }

    /** The annotation speaks for the whole Cluster, so it is believed only where there is nothing else it could mean. */
    private Optional<StockAddOn> annotated(Field reference) {
        Field root = cluster.read();
        boolean alone = Component.listIn(root.get("spec")).size() == 1;
        return engines.annotatedOn(root)
                .filter(engine -> alone && reference.present())
                .map(engine -> new StockAddOn(engine, Optional.empty()));
    }

    private Optional<String> fromTopology(Field blueprint, Component component) {
        Field topologies = blueprint.get("topologies");
        Optional<Field> topology = component.cluster().get("topology").text().isPresent()
                ? topologies.named(component.cluster().get("topology").text().orElseThrow())
                : topologies.items().stream()
                        .filter(it -> it.get("default").isTrue())
                        .findFirst();
        if (component.sharding().isPresent()) {
            return topology.flatMap(it -> it.get("shardings").named(component.name()))
                    .flatMap(it -> fromSharding(it.get("shardingDef")));
        }
        return topology.stream()
                .flatMap(it -> it.get("components").items().stream())
                .filter(it -> it.get("name").is(component.name())
                        || (it.get("template").isTrue() && it.get("name").is(component.name()::startsWith)))
                .findFirst()
                .flatMap(it -> it.get("compDef").text());
    }

    private Optional<String> fromSharding(Field shardingDefinition) {
        return shardingDefinition
                .text()
                .flatMap(pattern -> candidates(KubeBlocksApi.SHARDING_DEFINITION, pattern).stream()
                        .reduce((first, last) -> last))
                .flatMap(
                        found -> found.read().get("spec", "template", "compDef").text());
    }

    /** The last by name of those that offer the version, or the newest version if none is asked for. */
    private Optional<Manifest> choose(String pattern, Optional<String> version) {
        List<Manifest> candidates = candidates(KubeBlocksApi.COMPONENT_DEFINITION, pattern);
        if (candidates.size() <= 1) {
            return Optional.ofNullable(Iterables.getFirst(candidates, null));
        }
        Optional<String> wanted =
                version.or(() -> candidates.stream().flatMap(this::versions).max(BY_VERSION));
        return candidates.stream()
                .filter(candidate -> versions(candidate)
                        .anyMatch(offered -> wanted.filter(it -> BY_VERSION.compare(it, offered) == 0)
                                .isPresent()))
                .reduce((first, last) -> last)
                .or(() -> Optional.of(candidates.get(candidates.size() - 1)));
    }

    /** In order of name. Definitions of another generation of the API cannot be in the same cluster as these. */
    private List<Manifest> candidates(GroupKind kind, String pattern) {
        List<String> names = lookup.names(kind, it -> DefinitionNameMatcher.matches(pattern, it));
        if (names.isEmpty()) {
            return List.of();
        }
        List<Manifest> usable = sameGeneration(
                names.stream().flatMap(name -> definition(kind, name).stream()).toList());
        // An exact name wins over all the others.
        List<Manifest> exact =
                usable.stream().filter(it -> it.id().name().equals(pattern)).toList();
        return exact.isEmpty() ? usable : exact;
    }

    private List<Manifest> sameGeneration(List<Manifest> manifests) {
        List<Manifest> same = manifests.stream()
                .filter(it -> KubeBlocksApi.isAlpha(it) == KubeBlocksApi.isAlpha(cluster))
                .toList();
        return same.isEmpty() ? manifests : same;
    }

    private Stream<String> versions(Manifest definition) {
        return Stream.concat(
                definition.read().get("spec", "serviceVersion").scalar().stream(), releases(definition).stream());
    }

    /** The versions that ComponentVersions offer for it. */
    private List<String> releases(Manifest definition) {
        List<String> versions = new ArrayList<>();
        for (String name : lookup.names(KubeBlocksApi.COMPONENT_VERSION, any -> true)) {
            for (Manifest list : lookup.find(KubeBlocksApi.COMPONENT_VERSION.named("", name), definition)
                    .copies()) {
                Field spec = list.read().get("spec");
                spec.get("compatibilityRules").items().stream()
                        .filter(rule -> rule.get("compDefs").texts().stream()
                                .anyMatch(pattern -> DefinitionNameMatcher.matches(
                                        pattern, definition.id().name())))
                        .flatMap(rule -> rule.get("releases").texts().stream())
                        .flatMap(release -> spec.get("releases").named(release).stream())
                        .forEach(release ->
                                release.get("serviceVersion").scalar().ifPresent(versions::add));
            }
        }
        return versions;
    }

    private Optional<Manifest> definition(GroupKind kind, String name) {
        return name.isEmpty()
                ? Optional.empty()
                : sameGeneration(lookup.find(kind.named("", name), cluster).copies()).stream()
                        .findFirst();
    }

    private static int[] numbers(String version) {
        return NUMBER.matcher(version)
                .results()
                .map(MatchResult::group)
                .mapToInt(Integer::parseInt)
                .toArray();
    }
}
