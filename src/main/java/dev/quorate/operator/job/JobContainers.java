package dev.quorate.operator.job;

import dev.quorate.agent.Agent;
import dev.quorate.agent.Assignment;
import dev.quorate.agent.Assignment.Stage;
import dev.quorate.agent.JobMessages;
import dev.quorate.agent.Mounts;
import dev.quorate.cluster.driver.ContainerParts;
import dev.quorate.cluster.driver.EnginePods;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.operator.resources.MemberResources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The containers of one Job, in the order in which they run.
 *
 * @param likeMembers whether each gets exactly the resources of a member
 */
record JobContainers(
        MemberResources members,
        Assignment assignment,
        PodValues values,
        String image,
        Instant now,
        boolean likeMembers) {
    static final String REPLAY = "replay";
    static final String WORK = "work";
    static final String SOURCE = "source";
    static final String FOUNDER = "founder";
    static final String TLS = "tls";
    static final String CREDENTIALS = "credentials";

    private static final String LEAST_MEMORY = "384Mi";
    /** The root is read-only, and Snappy unpacks a library. Checksums and AES-GCM crawl until the optimising compiler has had them. */
    private static final List<String> JAVA = List.of(
            "java",
            "-XX:+UseSerialGC",
            "-XX:MaxRAMPercentage=65",
            "-Xmn16m",
            "-XX:-UsePerfData",
            // An image that was built another way may have an older Java.
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseCompactObjectHeaders",
            "-XX:AOTCache=/opt/quorate/server.aot",
            "-XX:+VerifySharedSpaces",
            "-Xlog:disable",
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-Djava.io.tmpdir=" + SeedFolders.WORK,
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.*::*,0.02",
            "-XX:CompileCommand=CompileThresholdScaling,sun.security.provider.*::*,0.02",
            "-cp",
            "/opt/quorate/quorate.jar");

    /** The last is the pod's main one. Each mounts only those of the pod's volumes that it needs. */
    List<Container> inOrder(Set<String> volumes) {
        if (!(assignment.order() instanceof JobOrder.Seed seed)) {
            return List.of(agent(Stage.RUN, volumes));
        }
        List<Container> containers = new ArrayList<>(List.of(agent(Stage.FETCH, volumes)));
        members.enginePods()
                .replayer()
                .filter(it -> seed.source() instanceof DataSource.Survivor)
                .ifPresent(command -> {
                    // A sidecar, which Kubernetes stops when the pod's work is done.
                    containers.add(tool(REPLAY, command, Set.of(WORK))
                            .withRestartPolicy("Always")
                            .build());
                    containers.add(agent(Stage.CAPTURE, Set.of(WORK)));
                });
        members.enginePods()
                .converter(members.names(), seed, values, now)
                .ifPresent(command -> containers.add(
                        tool("convert", command, Set.of(WORK, FOUNDER)).build()));
        containers.add(agent(Stage.INSTALL, Set.of(WORK, FOUNDER)));
        return containers;
    }

    private Container agent(Stage stage, Set<String> volumes) {
        boolean logsIn = members.names().transport().login()
                && (stage == Stage.CAPTURE || assignment.order() instanceof JobOrder.Backup);
        return MemberResources.restricted(new ContainerBuilder())
                .withName(stage.container())
                .withImage(image)
                .withCommand(JAVA)
                .withArgs(Agent.class.getName(), stage.name())
                .withEnv(ContainerParts.variable(Assignment.VARIABLE, JobMessages.write(assignment)))
                .addAllToEnv(logsIn ? List.of(ContainerParts.password(members.names())) : List.of())
                .withVolumeMounts(mounts(volumes))
                .withResources(resources(
                        members.enginePods().loadsDataInJobs() && !(assignment.order() instanceof JobOrder.Prune)))
                .build();
    }

    private ContainerBuilder tool(String name, List<String> command, Set<String> volumes) {
        return members.ofEngine(new ContainerBuilder(), values)
                .withResources(resources(true))
                .withName(name)
                .withCommand(command.stream().map(EnginePods::literal).toList())
                .withVolumeMounts(mounts(volumes));
    }

    /**
     * It asks for little, so that it fits beside a member, or on a survivor's node. A quota that wants a limit of members gets one of it too.
     *
     * @param holdsTheData whether it may need as much memory as a member
     */
    private ResourceRequirements resources(boolean holdsTheData) {
        if (likeMembers) {
            return members.ofEngine(new ContainerBuilder(), values).buildResources();
        }
        Map<String, Quantity> limits = new TreeMap<>();
        Optional.ofNullable(values.limits().get("cpu"))
                .ifPresent(cpu -> limits.put("cpu", larger(new Quantity(cpu), new Quantity("1"))));
        Quantity least = new Quantity(LEAST_MEMORY);
        if (!holdsTheData) {
            limits.put("memory", least);
        } else {
            Optional.ofNullable(values.limits().get("memory"))
                    .ifPresent(memory -> limits.put("memory", larger(new Quantity(memory), least)));
        }
        return new ResourceRequirementsBuilder()
                .addToRequests("cpu", new Quantity("100m"))
                .addToRequests("memory", new Quantity("128Mi"))
                .withLimits(limits)
                .build();
    }

    private static Quantity larger(Quantity one, Quantity other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    private List<VolumeMount> mounts(Set<String> volumes) {
        boolean writesSource =
                assignment.order() instanceof JobOrder.Backup || assignment.order() instanceof JobOrder.Prune;
        return Stream.of(
                        mount(WORK, SeedFolders.WORK, true),
                        mount(FOUNDER, SeedFolders.VOLUME, true),
                        mount(SOURCE, Mounts.SOURCE, writesSource),
                        mount(TLS, Mounts.TLS, false),
                        mount(CREDENTIALS, Mounts.CREDENTIALS, false))
                .filter(it -> volumes.contains(it.getName()))
                .toList();
    }

    private static VolumeMount mount(String volume, String path, boolean writable) {
        return ContainerParts.mount(volume, path).edit().withReadOnly(!writable).build();
    }
}
