package dev.quorate.check.schema.crd;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.value.GroupKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the CRD of an object, and holds the object to it. */
public final class CrdCatalogue {
    private CrdCatalogue() {}

    /** The reading, with what its CRD has against it. Of equally near CRDs, one that accepts it is enough. */
    public static Reading check(Reading reading, ObjectLookup definitions) {
        Manifest manifest = reading.manifest();
        List<Manifest> found = definitions
                .find(GroupKind.of(manifest.id()).definition(), manifest)
                .copies();
        if (found.isEmpty()) {
            return reading;
        }
        String version = manifest.apiVersion().substring(manifest.apiVersion().indexOf('/') + 1);
        Reading remarks = found.stream()
                .flatMap(crd -> schemaIn(crd, version).filter(schema -> isOfSameApi(schema, reading)).stream()
                        .map(schema -> definitions.once(
                                List.of(crd, version),
                                CrdValidator.class,
                                () -> new CrdValidator(schema, crd.source()))))
                .map(validator -> validator.check(manifest))
                .min(Comparator.comparingInt(it -> it.malformed().size()))
                .orElseGet(() -> unchecked(manifest, found.get(0)));
        return reading.with(remarks);
    }

    private static Optional<Field> schemaIn(Manifest crd, String version) {
        Field spec = crd.read().get("spec");
        return spec.get("versions")
                .named(version)
                .map(it -> it.get("schema", "openAPIV3Schema"))
                .filter(it -> it.node() instanceof Mapping);
    }

    /** Two operators can share a kind and a version. A CRD that lacks the very field with the size is the other's. */
    private static boolean isOfSameApi(Field schema, Reading reading) {
        Field fields = schema.get("properties", "spec", "properties");
        return reading.ensembles().stream()
                .map(it -> it.membership().size())
                .filter(size -> size.present()
                        && size.steps().size() > 1
                        && size.manifest().isVersionOf(reading.manifest()))
                .map(size -> size.steps().get(1).toString())
                .allMatch(key -> fields.entries().isEmpty() || fields.get(key).present());
    }

    private static Reading unchecked(Manifest manifest, Manifest crd) {
        Reading.Builder remarks = new Reading.Builder(manifest);
        remarks.root()
                .get("apiVersion")
                .unknown(
                        "The CRD that was found has no schema for this version of the API, so the fields were not checked against one.",
                        "Give the CRD that the cluster has in place of the one in %s."
                                .formatted(crd.source().name()));
        return remarks.build();
    }
}
