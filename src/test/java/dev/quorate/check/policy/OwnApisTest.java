package dev.quorate.check.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.Checks;
import dev.quorate.cli.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnApisTest {
    private static final String POLICY = Checks.read(Path.of("examples/engines/rqlite/.quorate.yaml"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine: rqlite                        | engine: rqlit                                         | Did you mean rqlite
            role: declares                        | role: defines                                         | role
            size: {field: spec.nodes, default: 3} | size: {feild: spec.nodes}                             | feild
            size: {field: spec.nodes, default: 3} | size: {field: 'spec.[nodes'}                          | field is wrong
            size: {field: spec.nodes, default: 3} | size: {field: spec.ndoes, default: 3}                 | does not class as membership
            resources: spec.resources             | when: {field: spec.mode, matches: '(raft'}            | no regular expression
            versions: [v1]                        | operatorAccount: system:serviceaccount:a:b            | Only a built-in API
            nodes: membership                     | nodes: membrship                                      | nodes is wrong
            servers: [rqlited]                    | requires: ['[a']                                      | no regular expression
            """)
    void aMistakeIsReportedWithItsLine(String good, String bad, String cause) throws Exception {
        long line = POLICY.substring(0, POLICY.indexOf(good) + 1).lines().count();
        var workspace = new Workspace(folder);
        workspace.write(".quorate.yaml", POLICY.replace(good, bad));
        workspace.write("app.yaml", Checks.fixture("etcd"));

        Workspace.Run run = workspace.run("lint", "app.yaml");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(".quorate.yaml:" + line + ":", cause);
    }

    @Test
    void anApiOfABuiltInKindTakesItsPlace() throws Exception {
        var workspace = new Workspace(folder);
        workspace.write("before/app.yaml", Checks.fixture("rabbitmq").replace("replicas: 3", "replicas: 5"));
        workspace.write("after/app.yaml", Checks.fixture("rabbitmq"));
        assertThat(workspace.run("lint", "after", "--before", "before").out()).contains("error  unmanaged-membership");

        workspace.write(
                ".quorate.yaml",
                Checks.read(Path.of("policies/apis/rabbitmqclusters.rabbitmq.com.yaml"))
                        .replaceAll("(?m)^#.*\\n| +noShrinking: .*\\n", "")
                        .replace("removes: false", "removes: true")
                        .indent(4)
                        .replaceFirst("    ", "apis:\n  - "));
        Workspace.Run run = workspace.run("lint", "after", "--before", "before");

        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }
}
