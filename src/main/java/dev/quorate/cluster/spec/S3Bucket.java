package dev.quorate.cluster.spec;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A bucket, and how to reach it.
 *
 * @param endpoint empty for Amazon's
 * @param region empty if the store is to be asked
 */
public record S3Bucket(String name, String endpoint, String region, String credentialsSecret) {
    static S3Bucket of(Map<String, String> fields) {
        return new S3Bucket(
                fields.getOrDefault("bucket", ""),
                fields.getOrDefault("endpoint", ""),
                fields.getOrDefault("region", ""),
                fields.getOrDefault("credentialsSecret", ""));
    }

    /** Empty, or with one slash at its end and none at its start. */
    static String prefixOf(Map<String, String> fields) {
        return Stream.of(fields.getOrDefault("prefix", "").split("/"))
                .filter(part -> !part.isEmpty())
                .map(part -> part + "/")
                .collect(Collectors.joining());
    }
}
