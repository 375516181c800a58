package dev.quorate.cli.input;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to check and against what, for every command that checks. */
public final class InputOptions {
    @Parameters(paramLabel = "PATH", description = "Files or folders of manifests. Default: the current folder.")
    public List<String> paths = new ArrayList<>();

    @Option(
            names = "--base",
            paramLabel = "REF",
            description = "Compare with Git, where the current branch left REF. auto finds the target branch.")
    public @Nullable String base;

    @Option(
            names = "--before",
            paramLabel = "PATH",
            description = "Compare with this file or folder, or - for standard input.")
    public @Nullable String before;

    @Option(
            names = "--live",
            description = "Compare with the cluster. With no path, list the problems of all that runs there.")
    boolean live;

    @Option(names = "--context", paramLabel = "NAME", description = "Of the kubeconfig, for --live.")
    @Nullable
    String context;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "The policy file. Default: the nearest .quorate.yaml.")
    public @Nullable String policy;

    @Option(
            names = "--schemas",
            paramLabel = "PATH",
            description = "A file or folder of CRDs to check custom resources against. Repeatable.")
    public List<String> schemas = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave out matching files and folders. Repeatable.")
    public List<String> exclude = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            description = "The namespace of objects that name none.")
    public @Nullable String namespace;

    @Mixin
    public final RenderingOptions rendering = new RenderingOptions();

    /** A policy may well exclude its own test cases, which are faulty on purpose. */
    public boolean heedsExclusions = true;

    public boolean surveys() {
        return live && paths.isEmpty() && base == null && before == null;
    }
}
