package dev.quorate.model.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Quantity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** One container's requests and limits, by the name of the resource. */
public record ContainerResources(
        Field field, Map<String, Declared<Quantity>> requests, Map<String, Declared<Quantity>> limits) {
    public static final String MEMORY = "memory";

    /** Reads the {@code requests} and {@code limits} in the field. */
    public static ContainerResources read(Field field) {
        return new ContainerResources(field, amounts(field.get("requests")), amounts(field.get("limits")));
    }

    /** Reads amounts that are the requests and the limits at once. */
    public static ContainerResources readFixed(Field field) {
        return new ContainerResources(field, Map.of(), amounts(field));
    }

    public static ContainerResources ofMemoryLimit(Field limit) {
        return new ContainerResources(
                limit,
                Map.of(),
                Quantity.read(limit).map(it -> Map.of(MEMORY, it)).orElse(Map.of()));
    }

    private static Map<String, Declared<Quantity>> amounts(Field field) {
        Map<String, Declared<Quantity>> amounts = new LinkedHashMap<>();
        for (Field entry : field.entries()) {
            Optional<Declared<Quantity>> amount = Quantity.read(entry);
            if (amount.isPresent()) {
                amounts.put(entry.key(), amount.get());
            }
        }
        return amounts;
    }

    /** A limit of zero limits nothing. */
    public Optional<Declared<Quantity>> limit(String resource) {
        return Optional.ofNullable(limits.get(resource))
                .filter(limit -> !limit.value().isZero());
    }

    public ContainerResources overriddenBy(ContainerResources other) {
        Map<String, Declared<Quantity>> mergedRequests = new LinkedHashMap<>(requests);
        Map<String, Declared<Quantity>> mergedLimits = new LinkedHashMap<>(limits);
        mergedRequests.putAll(other.requests);
        mergedLimits.putAll(other.limits);
        return new ContainerResources(other.field.or(field), mergedRequests, mergedLimits);
    }

    /** Whether both ask for the same. A request that is left out is as large as its limit. */
    public boolean sameAmounts(ContainerResources other) {
        return values(Map.of(), limits).equals(values(Map.of(), other.limits))
                && values(limits, requests).equals(values(other.limits, other.requests));
    }

    private static Map<String, Quantity> values(
            Map<String, Declared<Quantity>> defaults, Map<String, Declared<Quantity>> amounts) {
        Map<String, Quantity> values = new LinkedHashMap<>();
        defaults.forEach((resource, amount) -> values.put(resource, amount.value()));
        amounts.forEach((resource, amount) -> values.put(resource, amount.value()));
        values.values().removeIf(Quantity::isZero);
        return values;
    }
}
