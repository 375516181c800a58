package dev.quorate.oracle.systems;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.oracle.Manifests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * One start of a StatefulSet's container as a local process would need it.
 *
 * @param root stands for the container's file system. It is new at each start, but for the volumes that are linked into it
 */
record LocalContainer(int ordinal, Path root, List<String> args, Map<String, String> env) {
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("(?<=^|[\\s=])/(?=\\w)");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");

    static LocalContainer prepare(Manifests manifests, int ordinal, Path pod, Subnet subnet, Server server)
            throws IOException {
        Path root = pod.resolve("root");
        FileUtils.deleteDirectory(root.toFile());
        Files.createDirectories(root);
        Map<String, String> env = new LinkedHashMap<>();
        UnaryOperator<String> local = text -> {
            String expanded = REFERENCE.matcher(text).replaceAll(it -> env.get(it.group(1)));
            return ABSOLUTE_PATH
                    .matcher(subnet.resolved(server.renamed(expanded)))
                    .replaceAll(Matcher.quoteReplacement(root + "/"));
        };
        for (JsonNode variable : manifests.get("$container/env")) {
            env.put(
                    variable.path("name").asText(),
                    switch (variable.at("/valueFrom/fieldRef/fieldPath").asText()) {
                        case "" -> local.apply(variable.path("value").asText());
                        case "metadata.name" ->
                            manifests.get("$set/metadata/name").asText() + "-" + ordinal;
                        case "status.podIP" -> subnet.address(ordinal);
                        case "metadata.labels['apps.kubernetes.io/pod-index']" -> Integer.toString(ordinal);
                        default -> throw new IllegalArgumentException("no local value for " + variable);
                    });
        }
        for (JsonNode mount : manifests.get("$container/volumeMounts")) {
            Path place = Path.of(root + mount.path("mountPath").asText());
            if (mount.equals(manifests.get("$mount"))) {
                Files.createDirectories(place.getParent());
                Files.createSymbolicLink(place, Files.createDirectories(pod.resolve("volume")));
            } else {
                for (var file : manifests.get("$config/data").properties()) {
                    Files.writeString(
                            Files.createDirectories(place).resolve(file.getKey()),
                            local.apply(file.getValue().asText()));
                }
            }
        }
        List<String> args = manifests
                .get("$container/args")
                .valueStream()
                .map(it -> local.apply(it.asText()))
                .toList();
        return new LocalContainer(ordinal, root, args, env);
    }

    /** The program with the container's arguments and variables. */
    ProcessBuilder running(String... program) {
        var command = new ProcessBuilder(
                Stream.concat(Stream.of(program), args.stream()).toList());
        command.environment().putAll(env);
        return command.directory(root.toFile());
    }
}
