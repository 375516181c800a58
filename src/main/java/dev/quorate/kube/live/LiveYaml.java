package dev.quorate.kube.live;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.ManifestParser;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Live objects as YAML of their own, so that a finding can point at a line, and the reply that held them can go. */
public final class LiveYaml {
    private LiveYaml() {}

    /** The items of a list leave their kind to it, so it is put back. */
    public static Manifest of(Manifest live, String name, String path) {
        Manifest whole = live.withoutManagedFields()
                .with(List.of("kind"), Nodes.nodeOf(live.id().kind()))
                .with(List.of("apiVersion"), Nodes.nodeOf(live.apiVersion()));
        byte[] yaml = YamlWriter.of(whole.read().plain().orElseThrow()).getBytes(StandardCharsets.UTF_8);
        return ManifestParser.parse(SourceText.decode(name, path, yaml), null)
                .manifests()
                .get(0);
    }
}
