package dev.quorate.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.check.Checker;
import dev.quorate.check.InputVerdicts;
import dev.quorate.check.finding.Verdict;
import dev.quorate.kube.live.LiveChange;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.parse.ManifestParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Judges the sync that started it: the manifests of its exact revision, applied to the live objects.
 *
 * @param application by default the one that is running the Job
 * @param job this process's own
 * @param timeout for the sync to show in the Application
 */
public record PreSyncHook(
        ArgoApi api, Checker checker, Optional<String> application, Optional<ObjectId> job, Duration timeout) {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** The verdict, with what it is on in words. */
    public record Result(String subject, Verdict verdict) {}

    public Result run() throws InterruptedException {
        SyncState sync = awaitSync();
        sync.whyUnsupported().ifPresent(why -> {
            throw new HookException("cannot judge this sync of " + sync.name() + ": " + why);
        });
        List<ManifestFile> files = manifests(sync);
        ApplicationView live = new ApplicationView(api, sync);
        SyncEffects effects = new SyncEffects(sync, ManifestFile.manifestsIn(files), live, checker);
        List<ObjectId> pruned = effects.pruned();
        LiveChange change = LiveChange.of(
                        files.stream()
                                .map(file -> file.keeping(effects::applies))
                                .toList(),
                        pruned,
                        live,
                        checker.readers(),
                        effects::apply)
                .withBaseline(SyncEffects::withoutOptions);
        Baseline before = change.baseline();
        Verdict judged = checker.check(change.files(), before, new LiveLookup(live, checker.readers()));
        Verdict verdict = new InputVerdicts(checker)
                .withSync(judged, deletions(effects.deleted(pruned), live), effects::sourceOfForce);
        if (!new SyncState(api.get(sync.path(""), sync.query())).attemptKey().equals(sync.attemptKey())) {
            throw new HookException("the sync of " + sync.name() + " changed while it was judged; sync again");
        }
        return new Result(
                sync.name() + " at " + String.join(", ", sync.revisions()),
                checker.withWaivers(verdict, change.files(), Optional.of(before), false));
    }

    private SyncState awaitSync() throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        List<Map.Entry<String, String>> query = new ArrayList<>();
        application.ifPresent(name -> query.add(Map.entry("name", name.substring(name.indexOf('/') + 1))));
        application
                .filter(name -> name.contains("/"))
                .ifPresent(name -> query.add(Map.entry("appNamespace", name.substring(0, name.indexOf('/')))));
        while (true) {
            List<SyncState> visible = api.items("", query).map(SyncState::new).toList();
            List<SyncState> running =
                    visible.stream().filter(it -> it.isRunningHook(job)).toList();
            if (running.size() == 1) {
                return running.get(0);
            }
            if (running.size() > 1) {
                throw new HookException("%s all run a Job of this name in this namespace; set ARGOCD_APP"
                        .formatted(running.stream().map(SyncState::name).collect(Collectors.joining(", "))));
            }
            if (visible.isEmpty() || System.nanoTime() - deadline > 0) {
                throw new HookException(
                        "no Application that the token may read (%d) is running this hook; its role needs `applications, get`"
                                .formatted(visible.size()));
            }
            Thread.sleep(POLL_INTERVAL.toMillis());
        }
    }

    private List<ManifestFile> manifests(SyncState sync) {
        JsonNode texts = api.get(sync.path("/manifests"), sync.manifestQuery()).path("manifests");
        // It holds this very Job, at least.
        if (texts.isEmpty()) {
            throw new HookException("Argo CD gives no manifests for " + sync.name());
        }
        return texts.valueStream()
                .map(text -> DocumentSplitter.firstIn(text.asText())
                        .orElseThrow(() -> new HookException("a manifest from Argo CD cannot be read")))
                .map(root -> YamlWriter.of(Nodes.plain(root)).getBytes(UTF_8))
                .map(yaml ->
                        ManifestParser.parse(SourceText.decode("<sync>", SourceText.NO_PATH, yaml), sync.destination()))
                .toList();
    }

    private List<InputVerdicts.SyncDeletion> deletions(Map<ObjectId, String> causes, ApplicationView live) {
        return causes.entrySet().stream()
                .map(cause -> new InputVerdicts.SyncDeletion(
                        LiveChange.ofDeletion(cause.getKey(), live, checker.readers()), cause.getValue()))
                .toList();
    }
}
