package dev.quorate.check.reader.kubeblocks;

import dev.quorate.manifest.Field;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.ensemble.LifecycleActions.Support;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfile.AddOn;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.LifecycleAction;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Memoizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** An engine that a definition's name gives away, and the stock add-on if it is one. */
record StockAddOn(EngineProfile engine, Optional<AddOn> addOn) {
    private static final Pattern SEPARATORS_AT_END = Pattern.compile("[-.]{1,2}$");
    private static final Memoizer<String> NAME_IN = new Memoizer<>(pattern -> SEPARATORS_AT_END
            .matcher(DefinitionNameMatcher.literalPrefix(pattern))
            .replaceFirst(""));
    private static final Set<String> ACCESSORIES = Set.of(
            "exporter",
            "metrics",
            "proxy",
            "gateway",
            "operator",
            "client",
            "backup",
            "defrag",
            "ui",
            "browser",
            "manager",
            "mongos");

    static Optional<StockAddOn> ofDefinition(String pattern, EngineProfiles engines) {
        String name = NAME_IN.of(pattern);
        return find(engines.suggestedBy(name), addOn -> addOn.definitions().matches(name))
                .or(() -> guess(name, engines));
    }

    /** For a component that names its ClusterDefinition and no definition of its own. */
    static Optional<StockAddOn> ofComponent(
            String clusterDefinition, String name, boolean legacy, EngineProfiles engines) {
        List<EngineProfile> candidates = engines.suggestedBy(clusterDefinition + "/" + name);
        return find(candidates, addOn -> addOn.components().contains(clusterDefinition + "/" + name))
                .or(() -> find(
                        candidates, addOn -> legacy && addOn.legacyDefinitions().contains(name)))
                .or(() -> guess(name, engines));
    }

    private static Optional<StockAddOn> find(List<EngineProfile> engines, Predicate<AddOn> test) {
        for (EngineProfile engine : engines) {
            for (AddOn addOn : engine.addOns()) {
                if (test.test(addOn)) {
                    return Optional.of(new StockAddOn(engine, Optional.of(addOn)));
                }
            }
        }
        return Optional.empty();
    }

    /** Only whole words count: {@code acme-etcd-2} is etcd, and {@code pulsar-bookkeeper} is no Keeper. */
    private static Optional<StockAddOn> guess(String name, EngineProfiles engines) {
        if (!Collections.disjoint(Arrays.asList(name.split("-", -1)), ACCESSORIES)) {
            return Optional.empty();
        }
        return engines.suggestedBy(name).stream()
                .filter(engine ->
                        engine.serviceKinds().stream().anyMatch(kind -> ("-" + name + "-").contains("-" + kind + "-")))
                .findFirst()
                .map(engine -> new StockAddOn(engine, Optional.empty()));
    }

    /** What is known without the definition itself, which the field names. */
    ComponentDefinition definition(Field reference, boolean legacy) {
        Optional<AddOn> known = addOn.filter(it -> !engine.isGeneric());
        List<ComponentDefinition.DataVolume> volumes = new ArrayList<>();
        known.ifPresent(it -> (legacy ? it.legacyVolumes() : it.volumes())
                .forEach((role, names) -> volumes.add(new ComponentDefinition.DataVolume(role, "the " + role, names))));
        return new ComponentDefinition(
                engine,
                Optional.empty(),
                known,
                Optional.empty(),
                volumes,
                List.of(),
                List.of(),
                known.map(it -> new ComponentDefinition.Strategy(
                        new Declared<>(legacy ? "Serial" : it.updateStrategy(), reference),
                        ComponentDefinition.Roles.SOME_VOTE)),
                known.filter(it -> !legacy).map(AddOn::votingOrdinals).orElse(Integer.MAX_VALUE),
                Optional.empty(),
                legacy ? Optional.empty() : Optional.of(lifecycle(reference, known)));
    }

    private LifecycleActions lifecycle(Field reference, Optional<AddOn> known) {
        boolean alpha = KubeBlocksApi.isAlpha(reference.manifest());
        Map<LifecycleAction, LifecycleActions.Handler> handlers = new EnumMap<>(LifecycleAction.class);
        for (LifecycleAction action : LifecycleAction.values()) {
            boolean present = known.isPresent()
                    && engine.neededActions().contains(action)
                    && !(alpha && known.get().uncertainBeforeV1().contains(action));
            handlers.put(
                    action,
                    new LifecycleActions.Handler(
                            DefinitionActions.nameOf(action),
                            known.isPresent() && known.get().lacks().contains(action)
                                    ? Support.MISSING
                                    : present ? Support.PRESENT : Support.UNKNOWN,
                            reference));
        }
        return new LifecycleActions(
                reference.scalar().orElse(engine.id()),
                engine,
                handlers,
                Optional.empty(),
                DefinitionActions.defaultSizes(reference.manifest()));
    }
}
