package dev.quorate.cli.command;

import dev.quorate.check.Checker;
import dev.quorate.cli.cluster.ClusterOptions;
import dev.quorate.cli.input.LiveClusterCheck;
import dev.quorate.cli.input.PolicyOption;
import dev.quorate.cli.io.ExitCode;
import dev.quorate.cli.io.ReportOptions;
import dev.quorate.cli.io.Terminal;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.GitHubReport;
import dev.quorate.report.GitLabReport;
import dev.quorate.report.JUnitReport;
import dev.quorate.report.JsonReport;
import dev.quorate.report.Palette;
import dev.quorate.report.Report;
import dev.quorate.report.SarifReport;
import dev.quorate.report.ScanMarkdownReport;
import dev.quorate.report.ScanResult;
import dev.quorate.report.ScanTextReport;
import dev.quorate.scan.ClusterScan;
import dev.quorate.source.SourceException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "scan",
        description = {"Judge the ensembles that run in a cluster, with the health of their members.", "It only reads."
        })
public final class ScanCommand implements Callable<Integer> {
    @Mixin
    final ClusterOptions where = new ClusterOptions();

    @Option(
            names = {"-A", "--all-namespaces"},
            description = "Look in every namespace.")
    boolean everywhere;

    @Mixin
    final PolicyOption policy = new PolicyOption();

    @Mixin
    final ReportOptions report = new ReportOptions();

    private final Terminal terminal;

    public ScanCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        where.validate(everywhere);
        String context = where.context;
        Checker checker = new Checker(policy.load(terminal), terminal.clock());
        String scope = everywhere
                ? ClusterView.EVERYWHERE
                : where.namespace != null ? where.namespace : LiveClusterCheck.namespace(context);
        ScanResult scan = new LiveClusterCheck(context, checker).scan(scope);
        if (!everywhere
                && scan.verdict().coverage().ensembles() == 0
                && LiveClusterCheck.using(context, "the cluster", cluster -> ClusterScan.lacks(cluster, scope))) {
            throw new SourceException("the cluster has no namespace " + scope);
        }
        report.write(scan.verdict(), (format, palette) -> report(format, scan, palette), scan::summary, terminal);
        return ExitCode.of(scan.verdict(), report.failOn);
    }

    private Report report(ReportOptions.Format format, ScanResult scan, Palette palette) {
        return switch (format) {
            case TEXT -> new ScanTextReport(palette, scan);
            case JSON -> new JsonReport(scan::entryOf);
            case SARIF -> new SarifReport(SourceText::name, scan::entryOf);
            case JUNIT ->
                new JUnitReport(SourceText::name, finding -> ExitCode.fails(finding, report.failOn), scan.summary());
            case GITHUB -> new GitHubReport(SourceText::name, scan.summary());
            case GITLAB -> new GitLabReport(SourceText::name);
            case MARKDOWN -> new ScanMarkdownReport(scan);
        };
    }
}
