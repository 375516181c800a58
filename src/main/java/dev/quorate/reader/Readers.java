package dev.quorate.reader;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Engines;
import dev.quorate.model.Reader;
import dev.quorate.model.Reading;
import dev.quorate.reader.cockroach.CrdbClusterReader;
import dev.quorate.reader.kubeblocks.ClusterReader;
import dev.quorate.reader.kubeblocks.DefinitionReader;
import dev.quorate.reader.kubeblocks.OpsRequestReader;
import dev.quorate.reader.statefulset.StatefulSetReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Hands each object to the reader of its API group and kind. */
public final class Readers {
    private final Map<Reader.Kind, Reader> byKind = new HashMap<>();
    private final Set<Reader.Kind> consulted = new HashSet<>();

    public Readers(Engines engines) {
        for (Reader reader : List.of(
                new StatefulSetReader(engines),
                new CrdbClusterReader(engines),
                new ClusterReader(engines),
                new DefinitionReader(engines),
                new OpsRequestReader())) {
            reader.reads().forEach(kind -> byKind.put(kind, reader));
            consulted.addAll(reader.consults());
        }
    }

    public boolean reads(Manifest manifest) {
        return byKind.containsKey(Reader.Kind.of(manifest.id()));
    }

    public boolean consults(Manifest manifest) {
        return consulted.contains(Reader.Kind.of(manifest.id()));
    }

    public Reading read(Manifest manifest, Context context) {
        Reading.Builder reading = new Reading.Builder(manifest);
        Reader reader = byKind.get(Reader.Kind.of(manifest.id()));
        if (reader != null) {
            reader.read(reading, context);
        }
        if (manifest.id().name().isEmpty() && reading.build().concernsQuorum()) {
            reading.root().get("metadata").malformed("The object has no name.", "Set metadata.name.");
        }
        return reading.build();
    }
}
