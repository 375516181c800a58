package dev.quorate.operator.reconcile;

import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.operator.backup.BackupResources;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Whoever edits the cluster and asks for operations. */
public final class User {
    private final World world;
    private final Map<String, Object> spec = new TreeMap<>(Map.of(
            "replicas",
            3,
            "tls",
            Map.of("enabled", false),
            "storage",
            Map.of("size", "1Gi"),
            "resources",
            memory("512Mi"),
            "progressDeadlineSeconds",
            30));
    private final Map<String, String> annotations = new TreeMap<>();
    private int operations;
    private int backups;

    /** The UIDs of the operations that accept a loss of data. */
    final Set<String> consents = new HashSet<>();

    boolean hasAskedToFinalise;

    User(World world, SimulatedEngine.Flavour flavour) {
        this.world = world;
        spec.putAll(Map.of("engine", flavour.engine, "version", flavour.older));
    }

    static Map<String, Object> memory(String limit) {
        return Map.of("limits", Map.of("memory", limit));
    }

    ClusterSpec spec() {
        return ClusterSpec.of(spec);
    }

    /** A null value removes the field. */
    public User set(String field, Object value) {
        spec.put(field, value);
        world.trace("the user sets " + field + " to " + spec().values().get(field));
        hasAskedToFinalise |= field.equals("finalizeVersion");
        world.api.edit(QuorumCluster.class, World.NAME, cluster -> {
            cluster.setSpec(spec().values());
            cluster.getMetadata().setGeneration(cluster.getMetadata().getGeneration() + 1);
        });
        return this;
    }

    User waive(String rules, String change) {
        annotations.put("quorate.dev/waive-change", change);
        return waive(rules);
    }

    User waive(String rules) {
        annotations.putAll(Map.of("quorate.dev/waive", rules, "quorate.dev/waive-reason", "on purpose"));
        world.api.edit(
                QuorumCluster.class,
                World.NAME,
                cluster -> cluster.getMetadata().setAnnotations(Map.copyOf(annotations)));
        return this;
    }

    public void create() {
        world.trace("the user creates " + spec().values());
        QuorumCluster cluster = new QuorumCluster();
        cluster.setMetadata(metadata(World.NAME)
                .withGeneration(1L)
                .withAnnotations(annotations)
                .build());
        cluster.setSpec(spec().values());
        world.api.add(cluster);
    }

    public void delete() {
        world.trace("the user deletes the cluster");
        world.askedToDeleteData = spec().termination() == ClusterSpec.Termination.DELETE;
        world.cluster().ifPresent(world.api::remove);
    }

    /** Returns its name. */
    String ask(String type, String member, long deadline) {
        return ask(type, member, deadline, false);
    }

    String recover(String member, boolean consent, long deadline) {
        return ask("Recover", member, deadline, consent);
    }

    private String ask(String type, String member, long deadline, boolean consent) {
        String name = "op-%03d".formatted(++operations);
        world.trace("the user asks for %s: %s %s%s".formatted(name, type, member, consent ? ", with consent" : ""));
        QuorumOperation operation = new QuorumOperation();
        operation.setMetadata(metadata(name).build());
        operation.setSpec(new QuorumOperation.Spec(World.NAME, type, member, deadline, consent ? true : null, false));
        String uid = world.api.add(operation).getMetadata().getUid();
        if (consent) {
            consents.add(uid);
        }
        return name;
    }

    /** Returns its name. */
    String backUp() {
        String name = "backup-%03d".formatted(++backups);
        world.trace("the user asks for " + name);
        world.api.add(BackupResources.request("db", name, World.NAME));
        return name;
    }

    void keep(String backup, boolean kept) {
        world.trace("the user marks " + backup + " as kept: " + kept);
        world.api.edit(
                QuorumBackup.class,
                backup,
                it -> it.getMetadata().setAnnotations(Map.of(QuorateAnnotations.KEEP, String.valueOf(kept))));
    }

    void cancel(String name) {
        world.trace("the user cancels " + name);
        world.api.edit(
                QuorumOperation.class,
                name,
                it -> it.setSpec(new QuorumOperation.Spec(
                        World.NAME,
                        it.getSpec().type(),
                        it.getSpec().member(),
                        it.getSpec().deadlineSeconds(),
                        it.getSpec().acceptDataLoss(),
                        true)));
    }

    private static ObjectMetaBuilder metadata(String name) {
        return new ObjectMetaBuilder().withNamespace("db").withName(name);
    }
}
