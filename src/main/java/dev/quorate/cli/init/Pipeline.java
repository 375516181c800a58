package dev.quorate.cli.init;

import dev.quorate.model.profile.PackagedFiles;
import dev.quorate.source.git.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where a repository's changes are checked. The snippets are those of {@code docs/pipelines.md}. */
enum Pipeline {
    GITHUB("""
            # .github/workflows/quorate.yml
            on: [pull_request, merge_group]
            permissions:
              contents: read
            jobs:
              quorate:
                runs-on: ubuntu-latest
                steps:
                  - uses: actions/checkout@v5
                  - uses: OWNER/quorate/ci/github@VERSION
            """),
    GITLAB("""
            # .gitlab-ci.yml
            include:
              - {project: OWNER/quorate, ref: VERSION, file: ci/gitlab/quorate.yml}
            variables:
              QUORATE_REPOSITORY: https://git.example.com/OWNER/quorate.git
              QUORATE_REF: VERSION
            """),
    OTHER("quorate lint --base auto");

    private final String snippet;

    Pipeline(String snippet) {
        this.snippet = snippet;
    }

    /** By the host of a remote, or else by the files of a pipeline that it has. */
    static Pipeline of(Path folder) {
        Optional<Path> repository = Repository.topAbove(folder);
        Path top = repository.orElse(folder);
        for (String remote : repository.map(it -> new Repository(it).remotes()).orElse(List.of())) {
            String host = remote.replaceFirst("^(\\w+://)?([^/]*@)?", "")
                    .replaceFirst("[:/].*", "")
                    .toLowerCase(Locale.ROOT);
            if (host.contains("github") || host.contains("gitlab")) {
                return host.contains("github") ? GITHUB : GITLAB;
            }
        }
        return Files.exists(top.resolve(".gitlab-ci.yml"))
                ? GITLAB
                : Files.isDirectory(top.resolve(".github")) ? GITHUB : OTHER;
    }

    /** The Action and the GitLab job pass {@code --fetch} by themselves. */
    String advice(boolean fetch) {
        return this == OTHER
                ? "To check each change, run this in a clone that has the history back to the merge base:\n\n" + snippet
                        + (fetch ? " --fetch\n" : "\n")
                : "To check each change, add this, with the OWNER and address of your copy of Quorate:\n\n"
                        + snippet.replace(
                                "VERSION",
                                "v" + PackagedFiles.text("version.txt").strip().replace("-SNAPSHOT", ""));
    }
}
