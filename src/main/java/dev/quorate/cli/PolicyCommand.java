package dev.quorate.cli;

import picocli.CommandLine.Command;

@Command(name = "policy", description = "Work with a policy file.")
final class PolicyCommand {}
