package dev.quorate.source;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.parse.ObjectScanner;
import dev.quorate.model.reading.Parallel;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns bytes into manifests, wherever they come from. */
public final class ManifestLoader {
    public static final String STANDARD_INPUT = "<stdin>";

    public static final String DANGLING = "it is a symbolic link that leads nowhere";
    public static final String TOO_LARGE = "it is larger than the limit of " + InputLimits.FILE_MEBIBYTES + " MiB";

    private static final String CHART_TEMPLATES = "/templates/";
    private static final String CHART_CRDS = "/crds/";

    private final @Nullable String namespace;
    private final Predicate<Manifest> wanted;
    private final ReadProgress progress;

    /** The files that were asked for by name. Nothing in them is excused, also when they are parsed again. */
    private final Set<String> named = new ConcurrentSkipListSet<>(Set.of(STANDARD_INPUT));

    /**
     * Takes what holds for every file.
     *
     * @param namespace for the objects that name none
     * @param wanted the manifests worth keeping in memory
     */
    public ManifestLoader(@Nullable String namespace, Predicate<Manifest> wanted, ReadProgress progress) {
        this.namespace = namespace;
        this.wanted = wanted;
        this.progress = progress;
    }

    public @Nullable String namespace() {
        return namespace;
    }

    public Predicate<Manifest> wanted() {
        return wanted;
    }

    public ReadProgress progress() {
        return progress;
    }

    public static boolean hasManifestName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".yaml")
                || lower.endsWith(".yml")
                || lower.endsWith(".json")
                || ManifestParser.isKustomization(name)
                || hasTemplateName(lower)
                || (name.endsWith(".gotmpl") && isHelmfile(name));
    }

    /** Whether helmfile finds the file by itself. */
    public static boolean isHelmfile(String path) {
        return path.contains("helmfile.") && path.matches("(.*/)?helmfile(\\.d/[^/]+)?\\.ya?ml(\\.gotmpl)?");
    }

    public List<ManifestFile> load(List<ManifestFinder.Entry> entries) {
        progress.found(entries.size());
        entries.stream().filter(ManifestFinder.Entry::named).forEach(it -> named.add(it.path()));
        return Parallel.map(entries, this::load);
    }

    public ManifestFile load(InputStream in) {
        try {
            return parse(
                    STANDARD_INPUT,
                    STANDARD_INPUT,
                    in.readNBytes(InputLimits.FILE_BYTES + 1),
                    STANDARD_INPUT,
                    path -> false);
        } catch (IOException e) {
            throw new SourceException("standard input", e);
        }
    }

    /** For a file on disk that has been edited. */
    public ManifestFile parse(SourceText source) {
        return classify(
                ManifestParser.parse(source, namespace).keeping(wanted), source.path(), ManifestLoader::isOnDisk);
    }

    private ManifestFile load(ManifestFinder.Entry entry) {
        String location = ManifestFinder.toPosix(entry.file());
        String failure = entry.failure();
        try {
            if (failure == null && entry.size() > InputLimits.UNSCANNED_BYTES) {
                try (InputStream in = Files.newInputStream(entry.file())) {
                    if (!isWorthReading(location, in)) {
                        return skip(entry.name(), entry.path());
                    }
                }
            }
            if (failure == null && entry.size() <= InputLimits.FILE_BYTES) {
                // The size of a pipe says nothing, so the limit holds while reading too.
                try (InputStream in = Files.newInputStream(entry.file())) {
                    byte[] bytes = entry.size() > 0 ? in.readAllBytes() : in.readNBytes(InputLimits.FILE_BYTES + 1);
                    return parse(entry.name(), entry.path(), bytes, location, ManifestLoader::isOnDisk);
                }
            }
        } catch (IOException e) {
            failure = SourceException.reason(e);
        }
        return classify(
                ManifestFile.unread(entry.name(), entry.path(), failure == null ? TOO_LARGE : failure),
                location,
                ManifestLoader::isOnDisk);
    }

    /** Of a large file, which is not held to find out. */
    public static boolean isWorthReading(String path, InputStream in) throws IOException {
        InputStream buffered = new BufferedInputStream(in);
        buffered.mark(FilterPlaceholders.LONGEST_SIGNATURE);
        byte[] start = buffered.readNBytes(FilterPlaceholders.LONGEST_SIGNATURE);
        buffered.reset();
        return ManifestParser.isKustomization(path)
                || FilterPlaceholders.of(start).isPresent()
                || ObjectScanner.mayHoldObjects(buffered);
    }

    /** A file that is not {@linkplain #isWorthReading worth reading}. */
    public ManifestFile skip(String name, String path) {
        progress.readOne();
        return ManifestFile.skipped(name, path, ManifestFile.Content.OTHER);
    }

    /**
     * Reads one file.
     *
     * @param location where it really is
     * @param exists whether there is a file at another such location
     */
    public ManifestFile parse(String name, String path, byte[] bytes, String location, Predicate<String> exists) {
        progress.readOne();
        if (bytes.length > InputLimits.FILE_BYTES) {
            return classify(ManifestFile.unread(name, path, TOO_LARGE), location, exists);
        }
        Optional<HiddenContent> hidden = FilterPlaceholders.of(bytes);
        if (hidden.isPresent()) {
            return ManifestFile.missing(name, path, hidden.get());
        }
        SourceText source = SourceText.decode(name, path, bytes);
        return (isInChart(location, exists) && source.text().contains("{{"))
                        || (hasTemplateName(path) && !named.contains(path))
                ? ManifestFile.skipped(name, path, ManifestFile.Content.TEMPLATE)
                : classify(ManifestParser.parse(source, namespace).keeping(wanted), location, exists);
    }

    /** That of another tool's template of manifests. */
    private static boolean hasTemplateName(String name) {
        return name.endsWith("sonnet")
                ? name.matches("(?s).*\\.(j|lib)sonnet")
                : name.contains("ml.") && name.matches("(?s).*\\.ya?ml\\.(j2|jinja2?|tmpl|tpl|tftpl|erb|template)");
    }

    private ManifestFile classify(ManifestFile file, String location, Predicate<String> exists) {
        if (file.broken().isEmpty() || named.contains(file.path())) {
            return file;
        }
        boolean applied = !isInChart(location, "/", exists)
                || isInChart(location, exists)
                || isInChart(location, CHART_CRDS, exists);
        return BrokenDocument.classify(file, wanted, applied);
    }

    /** Whether the file is among the templates of a Helm chart. */
    public static boolean isInChart(String path, Predicate<String> exists) {
        return isInChart(path, CHART_TEMPLATES, exists);
    }

    private static boolean isInChart(String path, String folder, Predicate<String> exists) {
        for (int at = path.indexOf(folder); at >= 0; at = path.indexOf(folder, at + 1)) {
            if (exists.test(path.substring(0, at) + "/Chart.yaml")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOnDisk(String path) {
        return new File(path).exists();
    }
}
