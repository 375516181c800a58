package dev.quorate.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.kube.LiveChange;
import dev.quorate.kube.LiveContext;
import dev.quorate.manifest.Apply;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Documents;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestParser;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.Source;
import dev.quorate.manifest.Trees;
import dev.quorate.manifest.YamlText;
import dev.quorate.model.Reader;
import dev.quorate.policy.Checker;
import dev.quorate.policy.Verdict;
import dev.quorate.rule.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges the sync that started it: the manifests of its exact revision, applied to the live objects.
 *
 * @param application by default the one that is running the Job
 * @param job this process's own
 * @param patience for the sync to show in the Application
 */
public record Hook(
        ArgoApi api, Checker checker, Optional<String> application, Optional<ObjectId> job, Duration patience) {
    private static final String ARGO = "argocd.argoproj.io/";
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Pattern OUTSIDE_A_SYNC =
            Pattern.compile("Skip|SyncFail|(Pre|Post)Delete|(pre|post)-(delete|rollback)|test.*");

    /** The verdict, with what it is on in words. */
    public record Result(String subject, Verdict verdict) {}

    public Result run() throws InterruptedException {
        Sync sync = await();
        sync.obstacle().ifPresent(why -> {
            throw new HookException("cannot judge this sync of " + sync.name() + ": " + why);
        });
        List<ManifestFile> files = manifests(sync);
        ApplicationView live = new ApplicationView(api, sync);
        Set<ObjectId> declared = files.stream()
                .flatMap(file -> file.manifests().stream())
                .map(Manifest::id)
                .collect(Collectors.toSet());
        List<ManifestFile> applied = files.stream()
                .map(file -> file.keeping(it -> checker.wants(it) && isApplied(it, sync)))
                .toList();
        LiveChange change = LiveChange.of(
                applied,
                pruned(sync, live, declared),
                live,
                checker.readers(),
                (old, manifest) -> apply(sync, old, manifest));
        Verdict verdict = withRecreations(
                checker.check(change.files(), change.baseline(), new LiveContext(live, checker.readers())),
                sync,
                applied,
                live);
        if (!new Sync(api.get(sync.path(""), sync.query())).pin().equals(sync.pin())) {
            throw new HookException("the sync of " + sync.name() + " changed while it was judged; sync again");
        }
        return new Result(sync.name() + " at " + String.join(", ", sync.revisions()), verdict);
    }

    private Sync await() throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        List<Map.Entry<String, String>> query = new ArrayList<>();
        application.ifPresent(name -> query.add(Map.entry("name", name.substring(name.indexOf('/') + 1))));
        application
                .filter(name -> name.contains("/"))
                .ifPresent(name -> query.add(Map.entry("appNamespace", name.substring(0, name.indexOf('/')))));
        while (true) {
            List<Sync> visible = api.get("", query)
                    .path("items")
                    .valueStream()
                    .map(Sync::new)
                    .toList();
            List<Sync> running = visible.stream().filter(it -> it.runs(job)).toList();
            if (running.size() == 1) {
                return running.get(0);
            }
            if (running.size() > 1) {
                throw new HookException("%s all run a Job of this name in this namespace; set ARGOCD_APP"
                        .formatted(running.stream().map(Sync::name).collect(Collectors.joining(", "))));
            }
            if (visible.isEmpty() || System.nanoTime() - deadline > 0) {
                throw new HookException(
                        "no Application that the token may read (%d) is running this hook; its role needs `applications, get`"
                                .formatted(visible.size()));
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private List<ManifestFile> manifests(Sync sync) {
        JsonNode texts = api.get(sync.path("/manifests"), sync.manifestQuery()).path("manifests");
        // It holds this very Job, at least.
        if (texts.isEmpty()) {
            throw new HookException("Argo CD gives no manifests for " + sync.name());
        }
        return texts.valueStream()
                .map(text -> Documents.of(Source.of("", text.asText())).parsed().stream()
                        .findFirst()
                        .orElseThrow(() -> new HookException("a manifest from Argo CD cannot be read")))
                .map(document -> YamlText.of(Trees.plain(document.root())).getBytes(UTF_8))
                .map(yaml -> ManifestParser.parse(Source.decode("<sync>", Source.NO_PATH, yaml), sync.destination()))
                .toList();
    }

    private List<ObjectId> pruned(Sync sync, ApplicationView live, Set<ObjectId> declared) {
        return !sync.prunes()
                ? List.of()
                : live.managed().stream()
                        .filter(id -> !declared.contains(id) && sync.selects(id))
                        .filter(id -> checker.readers().kinds().contains(Reader.Kind.of(id))
                                || id.kind().equals("Namespace"))
                        .filter(id -> live.read(id)
                                .filter(it -> !list(it, ARGO + "sync-options").contains("Prune=false"))
                                .isPresent())
                        .toList();
    }

    private static boolean isApplied(Manifest manifest, Sync sync) {
        return sync.selects(manifest.id())
                && (hooks(manifest).isEmpty() || !hooks(manifest).stream().allMatch(OUTSIDE_A_SYNC.asMatchPredicate()));
    }

    /** An operation that is a hook acts again in each sync. */
    private Optional<Manifest> apply(Sync sync, Manifest live, Manifest manifest) {
        if (!hooks(manifest).isEmpty()
                && checker.readers().kinds(Reader.Role.OPERATES).contains(Reader.Kind.of(manifest.id()))) {
            return Optional.empty();
        }
        Manifest result = hasOption(sync, manifest, "Replace=true") ? manifest : Apply.to(live, manifest);
        for (String pointer : sync.ignoredIn(live)) {
            List<Object> steps = Arrays.stream(pointer.split("/", -1))
                    .skip(1)
                    .map(it -> it.matches("\\d{1,6}")
                            ? (Object) Integer.valueOf(it)
                            : it.replace("~1", "/").replace("~0", "~"))
                    .toList();
            Node kept = live.read().follow(steps).node();
            result = kept == null || steps.isEmpty() ? result : result.with(steps, Trees.nodeOf(Trees.plain(kept)));
        }
        return Optional.of(result);
    }

    private static boolean hasOption(Sync sync, Manifest manifest, String option) {
        return sync.hasOption(option) || list(manifest, ARGO + "sync-options").contains(option);
    }

    /** These two options together delete an object and make it again, in every sync. */
    private Verdict withRecreations(Verdict verdict, Sync sync, List<ManifestFile> files, ApplicationView live) {
        List<ObjectId> recreated = files.stream()
                .flatMap(file -> file.manifests().stream())
                .filter(it -> hasOption(sync, it, "Replace=true") && hasOption(sync, it, "Force=true"))
                .map(Manifest::id)
                .filter(id -> !id.kind().equals("Namespace"))
                .toList();
        Baseline deleted = LiveChange.of(
                        List.of(), recreated, live, checker.readers(), (old, manifest) -> Optional.empty())
                .baseline();
        Stream<Finding> deletions = checker.check(List.of(), deleted).findings().stream()
                .map(it -> it.noting("Force=true with Replace=true deletes it before it is made again."));
        return new Verdict(Stream.concat(deletions, verdict.findings().stream()).toList(), verdict.coverage());
    }

    private static List<String> hooks(Manifest manifest) {
        List<String> own = list(manifest, ARGO + "hook");
        return own.isEmpty() ? list(manifest, "helm.sh/hook") : own;
    }

    private static List<String> list(Manifest manifest, String annotation) {
        return manifest.annotation(annotation).stream()
                .flatMap(it -> Arrays.stream(it.split(",")))
                .map(String::strip)
                .toList();
    }
}
