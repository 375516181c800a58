package dev.quorate.cluster.driver;

import dev.quorate.cluster.spec.Inheritance;
import dev.quorate.model.profile.PackagedFiles;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Parts of a container, and the start of one whose image has bash. */
public final class ContainerParts {
    /** Where a scripted container finds the members' certificate. */
    public static final String TLS_FOLDER = "/tls";

    private static final String EMPTY_STORE = "This member has served before, but its data is gone.";

    private ContainerParts() {}

    /** All that varies reaches the script as variables and arguments, which it never evaluates. */
    public static ContainerBuilder scripted(ClusterNames names, String script, String dataFolder) {
        ContainerBuilder container = new ContainerBuilder()
                .withCommand(
                        "bash",
                        "-c",
                        EnginePods.literal(PackagedFiles.text("engines/prelude.sh") + PackagedFiles.text(script)),
                        "start")
                .withEnv(variable("QUORATE_EMPTY_STORE", EMPTY_STORE))
                .withVolumeMounts(mount(EnginePods.DATA_VOLUME, dataFolder), mount("tmp", "/tmp"));
        return names.tls() ? container.addToVolumeMounts(mount(EnginePods.TLS_VOLUME, TLS_FOLDER)) : container;
    }

    /** What a script needs to know at each start. */
    public static Map<String, String> startup(EnginePods.Boot boot, String servers) {
        return Map.of("QUORATE_BOOT", boot.name(), "QUORATE_SERVERS", servers);
    }

    /** Only as a line of its own, since an engine's errors quote the user's settings. */
    static boolean reportsEmptyStore(String terminationMessage) {
        return terminationMessage.lines().anyMatch(EMPTY_STORE::equals);
    }

    public static EnvVar variable(String name, Object value) {
        return new EnvVar(name, EnginePods.literal(value.toString()), null);
    }

    public static ContainerPort port(String name, int number) {
        return new ContainerPortBuilder()
                .withName(name)
                .withContainerPort(number)
                .build();
    }

    /**
     * Adds the names by which an adopted cluster's Services find their ports. Such a name means what it did before.
     *
     * @param served the numbers that mean the same here as on the old pods
     */
    public static List<ContainerPort> ports(ClusterNames names, List<Integer> served, ContainerPort... own) {
        Map<String, ContainerPort> ports = new LinkedHashMap<>();
        Stream.of(own).forEach(port -> ports.put(port.getName(), port));
        names.inheritance().map(Inheritance::ports).orElse(Map.of()).forEach((name, number) -> {
            if (served.contains(number)) {
                ports.put(name, port(name, number));
            }
        });
        return List.copyOf(ports.values());
    }

    public static EnvVar password(ClusterNames names) {
        return new EnvVarBuilder()
                .withName(EnginePods.PASSWORD_VARIABLE)
                .withNewValueFrom()
                .withNewSecretKeyRef(EnginePods.PASSWORD_KEY, names.adminSecret(), false)
                .endValueFrom()
                .build();
    }

    public static VolumeMount mount(String volume, String path) {
        return new VolumeMountBuilder().withName(volume).withMountPath(path).build();
    }

    public static Probe httpProbe(String path, int port) {
        return new ProbeBuilder()
                .withNewHttpGet()
                .withPath(path)
                .withNewPort(port)
                .endHttpGet()
                .withPeriodSeconds(1)
                .withTimeoutSeconds(3)
                .build();
    }

    public static Probe tcpProbe(int port) {
        return new ProbeBuilder()
                .withNewTcpSocket()
                .withNewPort(port)
                .endTcpSocket()
                .withPeriodSeconds(2)
                .withTimeoutSeconds(3)
                .build();
    }
}
