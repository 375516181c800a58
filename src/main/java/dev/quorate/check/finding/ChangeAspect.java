package dev.quorate.check.finding;

import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.pod.ContainerResources;
import dev.quorate.model.pod.EngineRelease;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.value.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * One side of an ensemble that a change can be named by. Each value is taken from the model, so it does not depend on
 * how a manifest spells it, or on what the API server fills in.
 */
enum ChangeAspect {
    SIZE,
    VERSION,
    RESOURCES,
    STORAGE,
    BUDGET,
    RECOVERY;

    /** The values by the word that a name gives each. */
    Map<String, String> of(Ensemble ensemble) {
        Map<String, Set<String>> found = new TreeMap<>();
        BiConsumer<String, Object> add = (key, value) ->
                found.computeIfAbsent(key, it -> new TreeSet<>()).add(value.toString());
        List<PodTemplate> templates = ensemble.templates();
        switch (this) {
            case SIZE -> size(ensemble, add);
            case VERSION ->
                templates.forEach(it -> version(it.release()).ifPresent(version -> add.accept("version", version)));
            case RESOURCES -> templates.forEach(it -> resources(it.compute(), add));
            case STORAGE -> templates.forEach(it -> storage(it.storage(), add));
            case BUDGET -> ensemble.budget().ifPresent(it -> add.accept("evictions", it.evictions()));
            case RECOVERY ->
                templates.stream()
                        .flatMap(it -> it.release().flags().stream())
                        .filter(flag ->
                                ensemble.engine().hazards().recovery().stream().anyMatch(it -> it.names(flag)))
                        .forEach(flag -> add.accept(flag.name(), flag.value().isEmpty() ? "true" : flag.value()));
        }
        Map<String, String> values = new TreeMap<>();
        found.forEach((key, all) -> values.put(key, String.join("-", all)));
        return values;
    }

    /** Voters that other objects declare are left out, since not every run has them in view. */
    private static void size(Ensemble ensemble, BiConsumer<String, Object> add) {
        long voters = ensemble.members().stream().filter(Member::votes).count();
        add.accept(
                "voters",
                switch (ensemble.membership().state()) {
                    case RUNNING -> String.valueOf(voters);
                    case STOPPED -> voters + "-stopped";
                    case UNKNOWN -> "unknown";
                });
        ensemble.shards().ifPresent(shards -> {
            add.accept("shards", shards.count().value());
            shards.offline().value().forEach(name -> add.accept("offline", name));
        });
    }

    private static Optional<String> version(EngineRelease release) {
        return release.version()
                .map(it -> it.value().toString())
                .or(() -> release.image().map(it -> it.value().version()));
    }

    private static void resources(PodTemplate.Compute compute, BiConsumer<String, Object> add) {
        BiConsumer<String, ContainerResources> container = (owner, resources) -> {
            resources.limits().forEach((name, limit) -> add.accept(owner + name, amount(name, limit.value())));
            resources
                    .requests()
                    .forEach((name, request) -> add.accept(owner + name + "-request", amount(name, request.value())));
        };
        container.accept("", compute.engine());
        compute.others().forEach(it -> container.accept("sidecar-", it));
        compute.reservations().stream()
                .filter(it -> !it.byDefault())
                .forEach(it -> add.accept(
                        it.name(),
                        it.fixed().isZero()
                                ? it.share().stripTrailingZeros().toPlainString()
                                : it.fixed().bytes()));
    }

    private static String amount(String resource, Quantity amount) {
        return resource.equals("cpu") ? amount.toString() : amount.bytes();
    }

    private static void storage(PodTemplate.Storage storage, BiConsumer<String, Object> add) {
        for (VolumeClaim claim : storage.claims()) {
            add.accept(
                    "claim-" + claim.name(),
                    claim.size().map(it -> it.value().bytes()).orElse("unsized"));
            claim.storageClass().scalar().ifPresent(name -> add.accept("class-" + claim.name(), name));
        }
        storage.ephemeral().forEach(directory -> add.accept("ephemeral", directory.role()));
    }
}
