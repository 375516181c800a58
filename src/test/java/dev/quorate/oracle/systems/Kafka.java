package dev.quorate.oracle.systems;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

final class Kafka implements Server {
    private static final TopicPartition KEYS = new TopicPartition("keys", 0);
    private static final int TIMEOUT_MS = 5_000;

    private final Map<String, Object> settings;

    Kafka(Subnet subnet) {
        settings = Map.of(
                "bootstrap.servers",
                subnet.endpoints(3, 9092),
                "request.timeout.ms",
                TIMEOUT_MS,
                "default.api.timeout.ms",
                TIMEOUT_MS,
                "max.block.ms",
                TIMEOUT_MS,
                "delivery.timeout.ms",
                TIMEOUT_MS * 2,
                "enable.idempotence",
                false,
                "acks",
                "all");
    }

    /** As in Apache's image, its wrapper turns the variables into a file and formats an empty directory. */
    @Override
    public ProcessBuilder command(LocalContainer container) {
        return container.running(
                "sh",
                "-c",
                """
                mkdir default mounted final && touch default/server.properties default/log4j2.yaml default/tools-log4j2.yaml &&
                "$@" kafka.docker.KafkaDockerWrapper setup --default-configs-dir default --mounted-configs-dir mounted --final-configs-dir final
                exec "$@" kafka.Kafka final/server.properties""",
                "sh",
                "java",
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                TOOLS + "/kafka/*");
    }

    @Override
    public void write(String key) throws ExecutionException, InterruptedException {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(KEYS.topic(), key)).get();
        }
    }

    @Override
    public Set<String> keys() {
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(KEYS));
            consumer.seekToBeginning(List.of(KEYS));
            long end = consumer.endOffsets(List.of(KEYS)).get(KEYS);
            Set<String> keys = new HashSet<>();
            for (int polls = 0; polls < 20 && consumer.position(KEYS) < end; polls++) {
                consumer.poll(LocalTrial.POLL).forEach(it -> keys.add(it.value()));
            }
            return keys;
        }
    }

    @Override
    public int voters() throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(settings)) {
            return admin.describeMetadataQuorum().quorumInfo().get().voters().size();
        }
    }

    @Override
    public void close() {}
}
