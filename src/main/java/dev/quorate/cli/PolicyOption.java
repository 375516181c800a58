package dev.quorate.cli;

import dev.quorate.policy.Policy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For the commands that read a policy and no manifest. */
final class PolicyOption {
    @Option(names = "--policy", paramLabel = "FILE", description = "Default: the nearest .quorate.yaml.")
    @Nullable
    String file;

    Policy load(Terminal terminal) {
        Path here = terminal.workingDirectory();
        return Policies.load(Policies.find(file, here, here), here, here);
    }
}
