package dev.quorate.generate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes the files that follow from the APIs, engines and rules. {@code ci/generate} runs it at the top of the project. */
public final class Generate {
    private final boolean writes;
    private final List<String> outdated = new ArrayList<>();

    private Generate(boolean writes) {
        this.writes = writes;
    }

    public static void main(String[] args) {
        boolean writes = !List.of(args).contains("--check");
        try {
            List<String> outdated = run(writes);
            outdated.forEach(
                    path -> System.out.println(writes ? "wrote " + path : path + " is out of date; run ci/generate"));
            System.exit(writes || outdated.isEmpty() ? 0 : 1);
        } catch (BadSourceException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    /** The paths of the files that were out of date. */
    static List<String> run(boolean writes) {
        Generate generate = new Generate(writes);
        List<ApiSource> apis = ApiSource.all();
        // The indexes come first, since the rest loads the readers, and they load the indexes.
        generate.update("policies/index/apis.tsv", old -> ApiSource.index(apis));
        generate.update("policies/index/engines.tsv", Engines::index);
        if (writes || generate.outdated.isEmpty()) {
            generate.updateTheRest(apis);
        }
        return generate.outdated;
    }

    private void updateTheRest(List<ApiSource> apis) {
        Rules rules = Rules.find();
        update(Rules.CATALOGUE, rules::catalogue);
        update("policies/schemas/policy.schema.json", rules::policySchema);
        update("docs/rules/README.md", old -> rules.index());
        update("docs/troubleshooting.md", rules::troubleshooting);
        update("docs/ensembles.md", new SupportTable(apis, rules.ids())::page);
        update("docs/systems.md", new SystemsTable(apis)::page);
        update(ChartRules.DEFAULT_PACK, old -> ChartRules.defaultPack(apis, old));
        update("charts/quorate/admission-rules.yaml", old -> ChartRules.text(apis, old));
        update("charts/quorate/scan-rules.yaml", old -> ScanRules.text());
        update("charts/quorate/crds/quorumclusters.yaml", Engines::crd);
    }

    private void update(String path, UnaryOperator<String> renew) {
        String old = Files.exists(Path.of(path)) ? Sources.text(Path.of(path)) : "";
        String now = renew.apply(old);
        if (!now.equals(old)) {
            outdated.add(path);
            if (writes) {
                try {
                    Files.writeString(Path.of(path), now);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }
}
