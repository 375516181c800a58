package dev.quorate.agent;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.spec.BackupLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** The JSON between the operator and its Jobs: an assignment in a variable, and an outcome as the container's termination message. */
public final class JobMessages {
    private static final ObjectMapper JSON = mapper();

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    private interface Named {}

    private JobMessages() {}

    public static String write(Object message) {
        try {
            return JSON.writeValueAsString(message);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Assignment assignment(String json) throws IOException {
        return JSON.readValue(json, Assignment.class);
    }

    /** Nothing if the container ended without writing one. */
    public static Optional<JobOutcome> outcome(String json) {
        try {
            return Optional.ofNullable(JSON.readValue(json, JobOutcome.class));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    private static ObjectMapper mapper() {
        JsonMapper.Builder mapper = JsonMapper.builder()
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
        for (Class<?> sealed : List.of(JobOrder.class, JobOutcome.class, DataSource.class, BackupLocation.class)) {
            mapper.addMixIn(sealed, Named.class).registerSubtypes(sealed.getPermittedSubclasses());
        }
        return mapper.build();
    }
}
