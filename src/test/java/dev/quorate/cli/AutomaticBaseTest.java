package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutomaticBaseTest {
    private final Workspace here;
    private final String first;

    /** The branch release has 3 members, main has 1, and so has the working tree. */
    AutomaticBaseTest(@TempDir Path folder) throws Exception {
        here = new Workspace(folder);
        here.write("kv.yaml", Workspace.THREE);
        here.commit();
        first = here.git("rev-parse", "HEAD").strip();
        here.write("kv.yaml", Workspace.ONE);
        here.commit();
        here.git("remote", "add", "origin", "elsewhere");
        here.git("update-ref", "refs/remotes/origin/release", first);
        here.git("update-ref", "refs/remotes/origin/main", "HEAD");
    }

    @Test
    void takesTheTargetOfAPullRequest() {
        assertThat(lint(Map.of("GITHUB_BASE_REF", "release")).status()).isEqualTo(1);
        assertThat(lint(Map.of("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "release"))
                        .status())
                .isEqualTo(1);
        assertThat(lint(Map.of(
                                "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
                                "unfetched",
                                "CI_MERGE_REQUEST_DIFF_BASE_SHA",
                                first))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aMergeQueueIsComparedWithItsBranchAndNotWithTheEntryAhead() throws Exception {
        String ahead = here.git("rev-parse", "HEAD").strip();
        here.commit();
        String event = """
                {"merge_group": {"base_sha": "%s", "base_ref": "refs/heads/%s"}, "repository": {"default_branch": "main"}}""";
        Map<String, String> queue = Map.of(
                "GITHUB_BASE_REF", "",
                "GITHUB_REF_NAME", "gh-readonly-queue/release/pr-2",
                "GITHUB_EVENT_PATH",
                        here.write(".git/event.json", event.formatted(ahead, "release"))
                                .toString());
        assertThat(lint(queue).status()).isEqualTo(1);
        here.write(".git/event.json", event.formatted(ahead, "main"));
        assertThat(lint(queue).status()).isZero();
    }

    @Test
    void aBranchPipelineJudgesAllOfATopicAndOnlyThePushToAProtectedBranch() throws Exception {
        String last = here.git("rev-parse", "HEAD").strip();
        here.commit();
        here.git("update-ref", "refs/remotes/origin/other", "HEAD");
        Map<String, String> pipeline = new HashMap<>(Map.of(
                "CI_DEFAULT_BRANCH", "release",
                "CI_COMMIT_BRANCH", "other",
                "CI_COMMIT_BEFORE_SHA", last,
                "CI_PIPELINE_SOURCE", "push",
                "CI_COMMIT_REF_PROTECTED", "false"));
        assertThat(lint(pipeline).status()).isEqualTo(1);
        pipeline.put("CI_COMMIT_REF_PROTECTED", "true");
        assertThat(lint(pipeline).status()).isZero();
        pipeline.put("CI_COMMIT_BEFORE_SHA", first);
        assertThat(lint(pipeline).status()).isEqualTo(1);
        pipeline.put("CI_COMMIT_BEFORE_SHA", "0".repeat(40));
        assertThat(lint(pipeline).err()).contains("comparing with origin/release");
        pipeline.put("CI_PIPELINE_SOURCE", "schedule");
        assertThat(lint(pipeline).err()).contains("comparing with origin/other");
    }

    @Test
    void doesNotCompareAPushToTheDefaultBranchWithItself() throws Exception {
        String event = here.write(
                        ".git/event.json",
                        "{\"before\": \"%s\", \"repository\": {\"default_branch\": \"main\"}}".formatted(first))
                .toString();
        assertThat(lint(Map.of("GITHUB_BASE_REF", "", "GITHUB_EVENT_PATH", event, "GITHUB_REF_NAME", "main"))
                        .status())
                .isEqualTo(1);
        assertThat(lint(Map.of("GITHUB_EVENT_PATH", event, "GITHUB_REF_NAME", "topic"))
                        .err())
                .contains("comparing with origin/main");
        assertThat(lint(Map.of("CI_COMMIT_BEFORE_SHA", first, "CI_DEFAULT_BRANCH", "main", "CI_COMMIT_BRANCH", "main"))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void otherwiseTakesTheRemotesDefaultBranchOrSaysThatThereIsNone() throws Exception {
        assertThat(lint(Map.of()).status()).isZero();
        here.git("update-ref", "-d", "refs/remotes/origin/main");
        assertThat(lint(Map.of()).err()).contains("finds no default branch");
        here.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release");
        assertThat(lint(Map.of()).status()).isEqualTo(1);
    }

    @Test
    void aMissingProgramExitsTwo() throws Exception {
        new Estate(here).chart("chart").overlays();
        Run run = lint(Map.of());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("helm is not on the PATH", "neither kustomize nor kubectl is on the PATH");
    }

    private Run lint(Map<String, String> environment) {
        return here.run("", false, environment, "lint", "--base", "auto");
    }
}
