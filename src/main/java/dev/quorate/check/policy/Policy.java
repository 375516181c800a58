package dev.quorate.check.policy;

import dev.quorate.check.finding.Severity;
import dev.quorate.check.rule.Rule;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.profile.EngineProfiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What an organisation makes of the rules: severities, exclusions and waivers. */
public final class Policy {
    static final String OFF = "off";

    /** Severities for the objects that a selector chooses, or for all. */
    record SeverityLayer(Optional<ObjectSelector> selector, Optional<SeverityPack> pack, Map<String, String> rules) {}

    record ChartEntry(String written, Glob path, InjectedValues values) {}

    record ScopedWaiver(Field entry, ObjectSelector selector, Waiver waiver) {}

    /**
     * What the policy adds to Quorate.
     *
     * @param scopes the objects that a rule is for, by its id, unless it is for all
     */
    record Additions(
            List<Rule> rules,
            Map<String, ObjectSelector> scopes,
            EngineProfiles engines,
            List<ApiFile> apis,
            List<ChartEntry> charts) {}

    private final Additions additions;
    private final List<Rule> rules;
    private final List<String> folders;
    private final SeverityPack standard = new SeverityPack(SeverityPack.DEFAULT);
    private final List<SeverityLayer> layers;
    private final List<Glob> exclusions;
    private final List<ScopedWaiver> scopedWaivers;
    private final List<String> forbiddenInAnnotations;
    private final List<Glob> trustedControllers;

    /**
     * Takes the parts of a policy file.
     *
     * @param folders its paths start from the first of these that holds the file
     * @param layers of which the last that applies wins
     */
    Policy(
            List<String> folders,
            List<SeverityLayer> layers,
            List<Glob> exclusions,
            List<ScopedWaiver> scopedWaivers,
            List<String> forbiddenInAnnotations,
            Optional<List<Glob>> trustedControllers,
            Additions additions) {
        this.additions = additions;
        this.rules = Stream.concat(RuleCatalogue.ALL.stream(), additions.rules.stream())
                .toList();
        this.trustedControllers = Stream.concat(
                        standard.users("housekeepers").stream(),
                        trustedControllers.orElseGet(() -> standard.users("trustedControllers")).stream())
                .toList();
        this.folders = folders;
        this.layers = layers;
        this.exclusions = exclusions;
        this.scopedWaivers = scopedWaivers;
        this.forbiddenInAnnotations = forbiddenInAnnotations;
    }

    /** The default pack, and nothing else. */
    public static Policy standard() {
        return new Policy(
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Optional.empty(),
                new Additions(List.of(), Map.of(), EngineProfiles.builtIn(), List.of(), List.of()));
    }

    /** The built-in rules, and then its own. */
    public List<Rule> rules() {
        return rules;
    }

    public List<String> ruleIds() {
        return rules.stream().map(Rule::id).toList();
    }

    public EngineProfiles engines() {
        return additions.engines;
    }

    /** Its own descriptions of operators' APIs. */
    public List<ApiFile> apis() {
        return additions.apis;
    }

    /** The entries of {@code charts} for the chart in this folder. */
    public List<InjectedValues> valuesFor(String folder) {
        return additions.charts.stream()
                .filter(it -> it.path.matches(relative(folder + "/Chart.yaml")))
                .map(ChartEntry::values)
                .toList();
    }

    /** The paths under {@code charts} that match none of these files of charts. */
    public List<String> chartsNotAmong(List<String> chartFiles) {
        return additions.charts.stream()
                .filter(it -> chartFiles.stream().map(this::relative).noneMatch(it.path::matches))
                .map(ChartEntry::written)
                .toList();
    }

    /** Whether the rule is for these objects at all. */
    boolean covers(String rule, List<Manifest> scope) {
        ObjectSelector selector = additions.scopes.get(rule);
        return selector == null || selects(selector, scope);
    }

    /** Outside the policy's own folder, a pattern may start from any of the others. No such folder excludes itself. */
    public boolean excludes(String path) {
        if (exclusions.isEmpty()) {
            return false;
        }
        List<String> starts = PosixPaths.isWithin(path, folders.get(0))
                ? folders.subList(0, 1)
                : folders.stream()
                        .filter(folder -> PosixPaths.isWithin(path, folder))
                        .toList();
        Stream<String> names = starts.isEmpty()
                ? Stream.of(PosixPaths.name(path))
                : starts.stream().flatMap(folder -> PosixPaths.relative(path, folder).stream());
        return names.anyMatch(name -> exclusions.stream().anyMatch(glob -> glob.matches(name)));
    }

    /** Nothing if the rule is off. What a rule itself calls {@code info} is never raised, so old problems stay old. */
    Optional<Severity> severity(String rule, Severity judged, List<Manifest> scope) {
        SeverityPack pack = standard;
        String chosen = null;
        for (SeverityLayer layer : layers) {
            if (layer.selector.filter(selector -> !selects(selector, scope)).isEmpty()) {
                pack = layer.pack.orElse(pack);
                chosen = layer.rules.getOrDefault(rule, chosen);
            }
        }
        if (OFF.equals(chosen)) {
            return Optional.empty();
        }
        return Optional.of(chosen == null || judged == Severity.INFO ? pack.weigh(rule, judged) : Severity.of(chosen));
    }

    List<Waiver> waivers(String rule, List<Manifest> scope) {
        return scopedWaivers.stream()
                .filter(scoped -> scoped.waiver.rules().contains(rule) && selects(scoped.selector, scope))
                .map(ScopedWaiver::waiver)
                .toList();
    }

    List<ScopedWaiver> waivers() {
        return scopedWaivers;
    }

    /** As {@link #selects}, but an object that names no namespace may be in any. */
    boolean maySelect(ObjectSelector selector, Manifest manifest) {
        return selects(manifest.namespaceKnown() ? selector : selector.inAnyNamespace(), List.of(manifest));
    }

    /** Whether this user of the API server only carries out what was already admitted. */
    public boolean trusts(String user) {
        return trustedControllers.stream().anyMatch(glob -> glob.matches(user));
    }

    public List<String> forbiddenInAnnotations() {
        return forbiddenInAnnotations;
    }

    private boolean selects(ObjectSelector selector, List<Manifest> scope) {
        return scope.stream()
                .anyMatch(it -> it
                        .source()
                        .environment()
                        .map(rendering -> rendering.sources().apply(it.id()))
                        .orElse(List.of(it.source().path()))
                        .stream()
                        .anyMatch(path -> selector.matches(it, relative(path))));
    }

    private String relative(String path) {
        return folders.stream()
                .flatMap(folder -> PosixPaths.relative(path, folder).stream())
                .findFirst()
                .orElse(PosixPaths.name(path));
    }
}
