package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.Checks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** Which pipelines the template joins. GitLab makes none whose jobs are all in .pre or .post. */
class GitLabTemplateTest {
    private final JsonNode jobs =
            new ObjectMapper().valueToTree(new Yaml().load(Checks.read(Path.of("ci/gitlab/quorate.yml"))));

    @Test
    void itJoinsAMergeRequestPipelineAndCannotStartOne() {
        assertThat(stages(Map.of("CI_PIPELINE_SOURCE", "merge_request_event"))).containsExactly(".pre");
    }

    @Test
    void itRunsOnABranchThoughAMergeRequestIsOpenAndTheProjectHasNoOtherJob() {
        assertThat(stages(Map.of(
                        "CI_PIPELINE_SOURCE", "push", "CI_COMMIT_BRANCH", "topic", "CI_OPEN_MERGE_REQUESTS", "a/b!1")))
                .containsExactly("test");
    }

    @Test
    void itLeavesTagsAlone() {
        assertThat(stages(Map.of("CI_PIPELINE_SOURCE", "push", "CI_COMMIT_TAG", "v1")))
                .isEmpty();
    }

    private List<String> stages(Map<String, String> variables) {
        return jobs.valueStream()
                .filter(job -> job.path("rules").valueStream().anyMatch(rule -> holds(rule, variables)))
                .map(job -> job.path("stage").asText())
                .toList();
    }

    private static boolean holds(JsonNode rule, Map<String, String> variables) {
        Matcher condition = Pattern.compile("\\$(\\w+)(?: == \"(\\w+)\")?")
                .matcher(rule.path("if").asText());
        assertThat(rule.size() == 1 && condition.matches())
                .as("a rule that this test can follow: %s", rule)
                .isTrue();
        String value = variables.get(condition.group(1));
        return value != null
                && (condition.group(2) == null || condition.group(2).equals(value));
    }
}
