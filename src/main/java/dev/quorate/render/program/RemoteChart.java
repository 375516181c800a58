package dev.quorate.render.program;

import dev.quorate.manifest.text.PosixPaths;
import java.util.List;

/**
 * A chart in a Helm repository or a registry.
 *
 * @param repository with no name, the address of the archive itself
 * @param version exact, a range, a digest, or empty for the newest
 */
public record RemoteChart(String repository, String name, String version) {
    private static final String DIGEST = "sha256:";

    /** From an address that ends in the chart's name. */
    public static RemoteChart inRegistry(String address, String version) {
        int last = Math.max(0, address.lastIndexOf('/'));
        return new RemoteChart(
                address.substring(0, last), address.substring(last).replace("/", ""), version);
    }

    /** Whether it is the same chart whenever it is pulled. */
    public boolean isPinned() {
        return version.matches("v?\\d+\\.\\d+\\.\\d+([-+][-+.0-9A-Za-z]+)?") || version.startsWith(DIGEST);
    }

    /** A repository may also be known only by an alias on its user's machine. */
    public boolean hasAddress() {
        return repository.matches("(https?|oci)://.*");
    }

    /** What it is known by, also where it is only an address. */
    public String label() {
        return name.isEmpty() ? PosixPaths.name(repository).replaceFirst("\\?.*", "") : name;
    }

    List<String> pullArguments() {
        String address = repository.replaceFirst("/+$", "") + (name.isEmpty() ? "" : "/" + name);
        if (version.startsWith(DIGEST)) {
            return List.of("--", address + "@" + version);
        }
        return repository.startsWith("oci://") || name.isEmpty()
                ? List.of("--version=" + version, "--", address)
                : List.of("--version=" + version, "--repo=" + repository, "--", name);
    }

    @Override
    public String toString() {
        return ("the remote chart " + label() + " " + version).strip();
    }
}
