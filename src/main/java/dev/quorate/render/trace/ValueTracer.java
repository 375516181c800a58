package dev.quorate.render.trace;

import com.google.common.collect.Lists;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Finding.Place;
import dev.quorate.check.finding.Fix;
import dev.quorate.check.finding.RenderOutcome;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.manifest.text.SecretLines;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.run.StagedTarget;
import dev.quorate.render.run.TreeRenderer;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the line that a rendered value comes from, by experiment: it alters a likely one, renders again, and sees
 * whether the value follows. That works for values files, templates, patches and inline values alike.
 */
public final class ValueTracer implements RenderOutcome.Tracer {
    private static final int MOST_TRIALS_FOR_A_VALUE = 6;
    private static final int MOST_TRIALS = 150;
    private static final int LARGEST_FILE = 1 << 20;
    private static final Pattern TEMPLATE = Pattern.compile("(?m)^# Source: [^/]+(/.*)$");

    private record Candidate(SourceFile file, int offset) {
        SourceText source() {
            return file.source();
        }

        boolean isChanged() {
            return file.isChangedAt(offset);
        }

        String line() {
            return source().lineAt(offset);
        }
    }

    /** For a value that is written under a key like the stem, in what a target reads. */
    private record Search(StagedTarget target, String value, String stem, boolean changed) {}

    /**
     * The likeliest places.
     *
     * @param alone whether only one changed line has the value
     */
    private record Candidates(List<Candidate> likeliest, boolean alone) {}

    /** An edit is a hunk that is reverted, or a candidate with the value that is altered there. */
    private record Trial(StagedTarget target, boolean upgrade, Object edit) {}

    private final TreeRenderer renderer;
    private final Optional<SourceTree> oldTree;
    private final Map<SourceText, RenderOutput> outputs = new HashMap<>();
    private final OutputPairing pairing;
    private final Map<String, SourceFile> sources = new HashMap<>();
    private final Map<StagedTarget, List<SourceFile>> searched = new HashMap<>();
    private final Map<Search, Candidates> candidates = new HashMap<>();
    private final Map<StagedTarget, Map<String, byte[]>> inputs = new HashMap<>();

    /** Changed lines that were shown to give a field in one environment, and are not tried again for the others. */
    private final Set<List<Object>> proven = new HashSet<>();

    /** One rendering answers for all the findings that try the same edit. */
    private final Map<Trial, Optional<ManifestFile>> trials = new HashMap<>();

    public ValueTracer(TreeRenderer renderer, OutputPairing pairing, Optional<SourceTree> oldTree) {
        this.renderer = renderer;
        this.pairing = pairing;
        this.oldTree = oldTree;
        Stream.concat(pairing.now().stream(), pairing.old().stream())
                .filter(it -> !it.staged().isPlainFile())
                .forEach(output -> output.file()
                        .ifPresent(file -> file.manifests().forEach(it -> outputs.put(it.source(), output))));
    }

    @Override
    public Optional<RenderOutcome.Origin> originOf(Finding finding) {
        RenderOutput origin = outputs.get(finding.place().source());
        if (origin == null) {
            return Optional.empty();
        }
        RenderOutput output = pairing.successor(origin).orElse(null);
        Manifest object = finding.object().orElseThrow();
        Field field = object.read().follow(finding.place().field());
        Optional<Candidate> candidate = output == null ? Optional.empty() : sourceOf(finding, output, field);
        Place place = candidate
                .map(it -> new Place(it.source(), it.offset, finding.place().field(), "", isQuotable(it, finding)))
                .orElseGet(() -> placeOf(output == null ? origin : output)
                        .naming(finding.place().field()));
        boolean uncompared =
                pairing.predecessor(origin).filter(it -> it.file().isEmpty()).isPresent();
        return Optional.of(new RenderOutcome.Origin(
                place,
                origin.target().title(),
                uncompared && candidate.filter(Candidate::isChanged).isEmpty()));
    }

    /** A line that feeds a Secret may have any name, and so may one of a file of variables. */
    private static boolean isQuotable(Candidate candidate, Finding finding) {
        // A checksum or a generated name follows a Secret's values.
        return finding.place().quotable()
                && !finding.place().field().matches("(?i).*(annotations|secret).*")
                && !candidate.source().path().endsWith(".env")
                && !SecretLines.namesCredential(candidate.line())
                && !candidate.file.mayHoldSecret();
    }

    private Optional<Candidate> sourceOf(Finding finding, RenderOutput output, Field field) {
        if (finding.severity() == Severity.INFO) {
            return written(output, field);
        }
        boolean comparable =
                pairing.predecessor(output).flatMap(RenderOutput::file).isPresent();
        return value(output, field, true)
                .or(() -> comparable ? hunk(output, field) : Optional.empty())
                .or(() -> value(output, field, false))
                .or(() -> written(output, field));
    }

    /** Where an output is declared, or else the top of its chart or overlay. */
    public Place placeOf(RenderOutput output) {
        Optional<Candidate> declared = output.staged().lineage().stream()
                .flatMap(it -> it.target().declaration().stream())
                .flatMap(it -> inObject(output, it.read().get("metadata", "name"), false).stream())
                .findFirst();
        Candidate candidate = declared.orElseGet(
                () -> new Candidate(source(output, output.target().file()), 0));
        return new Place(candidate.source(), candidate.offset, "", "", false);
    }

    /** A fix is kept only if each of its edits replaces one value, whose source is known. */
    @Override
    public Optional<Fix> inSources(Fix fix) {
        List<Edit> edits = new ArrayList<>();
        for (Edit edit : fix.edits()) {
            RenderOutput output = outputs.get(edit.field().manifest().source());
            Optional<Edit> real = output == null ? Optional.of(edit) : Optional.empty();
            if (output != null
                    && edit instanceof Edit.Set set
                    && !(set.value() instanceof Map || set.value() instanceof List)) {
                real = value(output, set.field(), true)
                        .or(() -> value(output, set.field(), false))
                        .filter(candidate -> !candidate.file.isTemplate()
                                && (candidate.isChanged() || !isShared(candidate.source())))
                        .flatMap(candidate -> candidate.file.fieldAt(candidate.offset))
                        .filter(field -> field.scalar().equals(set.field().scalar()))
                        .map(field -> new Edit.Set(field, set.value()));
            }
            if (real.isEmpty()) {
                return Optional.empty();
            }
            edits.add(real.get());
        }
        return Optional.of(new Fix(fix.safe(), fix.description(), edits));
    }

    /** What other environments have had all along is not this one's to change. */
    private boolean isShared(SourceText file) {
        return oldTree.isPresent()
                && pairing.targets().stream()
                                .filter(it -> it.stage().parts().contains(file.path()))
                                .count()
                        > 1;
    }

    /** Among the changed lines or among the others, where the field's value is written. For an image its tag will do. */
    private Optional<Candidate> value(RenderOutput output, Field field, boolean changed) {
        String whole = field.orEmpty();
        String value = field.key().equals("image") ? whole.substring(whole.lastIndexOf(':') + 1) : whole;
        if (value.isEmpty() || value.contains("\n")) {
            return Optional.empty();
        }
        Matcher digits = Pattern.compile("\\d{1,9}").matcher(value);
        String altered =
                digits.find() ? digits.replaceFirst(String.valueOf(Integer.parseInt(digits.group()) + 2)) : value + "x";
        String stem = field.key().toLowerCase(Locale.ROOT).replaceFirst("s?(\\[.*)?$", "");
        Candidates found =
                candidates.computeIfAbsent(new Search(output.staged(), value, stem, changed), it -> search(output, it));
        return found.likeliest.stream()
                .filter(candidate -> {
                    List<Object> claim =
                            List.of(candidate, field.manifest().id().kind(), field.path());
                    if (changed && found.alone && proven.contains(claim)) {
                        return true;
                    }
                    String text = candidate.source().text();
                    Supplier<SourceText> edited = () -> candidate
                            .source()
                            .withText(text.substring(0, candidate.offset)
                                    + altered
                                    + text.substring(candidate.offset + value.length()));
                    boolean follows = trial(output, List.of(candidate, value), edited)
                            .flatMap(file -> counterpart(field, file))
                            .flatMap(Field::scalar)
                            .filter(it -> it.equals(whole.substring(0, whole.length() - value.length()) + altered))
                            .isPresent();
                    if (follows) {
                        proven.add(claim);
                    }
                    return follows;
                })
                .findFirst();
    }

    private Candidates search(RenderOutput output, Search search) {
        List<Candidate> all = files(output).stream()
                .flatMap(file -> file.offsetsOfWord(search.value).stream().map(it -> new Candidate(file, it)))
                .toList();
        Pattern likely = Pattern.compile(Pattern.quote(search.stem) + "|value|count|tag");
        return new Candidates(
                Lists.reverse(all).stream()
                        .filter(it -> it.isChanged() == search.changed
                                && !it.line().strip().startsWith("#"))
                        .sorted(Comparator.comparing(
                                it -> !likely.matcher(it.line().toLowerCase(Locale.ROOT))
                                        .find()))
                        .limit(MOST_TRIALS_FOR_A_VALUE)
                        .toList(),
                all.stream().filter(Candidate::isChanged).count() == 1);
    }

    /** The change without which the field would be otherwise. */
    private Optional<Candidate> hunk(RenderOutput output, Field field) {
        List<Map.Entry<SourceFile, DiffHunk>> first = files(output).stream()
                .flatMap(file -> file.hunks().stream().map(hunk -> Map.entry(file, hunk)))
                .limit(2L * MOST_TRIALS_FOR_A_VALUE)
                .toList();
        Optional<Object> now =
                output.file().flatMap(file -> counterpart(field, file)).flatMap(Field::plain);
        return first.stream()
                .filter(it -> first.size() == 1
                        || trial(output, it.getValue(), it.getValue()::reverted)
                                .filter(file -> !counterpart(field, file)
                                        .flatMap(Field::plain)
                                        .equals(now))
                                .isPresent())
                .findFirst()
                .map(it -> new Candidate(it.getKey(), it.getValue().offset()));
    }

    /** With no experiment: the same field of a base or a patch, or the same line of the template. */
    private Optional<Candidate> written(RenderOutput output, Field field) {
        Document document = field.manifest().document();
        Matcher template = TEMPLATE.matcher(document.source().text()).region(document.start(), document.end());
        if (!template.find()) {
            return inObject(output, field, true);
        }
        String line = document.source().lineAt(field.offset()).strip();
        List<Candidate> same = files(output).stream()
                .filter(file -> file.source().path().endsWith(template.group(1)))
                .flatMap(file -> file.offsetsOfLine(line).stream().map(it -> new Candidate(file, it)))
                .limit(2)
                .toList();
        return same.size() == 1 ? Optional.of(same.get(0)) : Optional.empty();
    }

    /**
     * Looks in the files that hold objects.
     *
     * @param equal whether the value must be the same, and not only there
     */
    private Optional<Candidate> inObject(RenderOutput output, Field field, boolean equal) {
        ObjectId id = field.manifest().id();
        return files(output).stream()
                .flatMap(file -> file.objectsOf(id.kind()).stream())
                .filter(it -> id.name().contains(it.id().name()))
                .sorted(Comparator.comparingInt(it -> it.id().name().length()))
                .map(it -> it.read().follow(field.path()))
                .filter(it -> it.present() && (!equal || it.plain().equals(field.plain())))
                .reduce((earlier, later) -> later)
                .map(it -> new Candidate(
                        Objects.requireNonNull(
                                sources.get(it.manifest().source().path())),
                        it.offset()));
    }

    private Optional<ManifestFile> trial(RenderOutput output, Object name, Supplier<SourceText> edit) {
        Trial key = new Trial(output.staged(), output.upgrade(), name);
        if (trials.size() < MOST_TRIALS && !trials.containsKey(key)) {
            SourceText edited = edit.get();
            trials.put(
                    key, renderer.editing(Map.of(edited.path(), edited.bytes())).retrace(output));
        }
        return trials.getOrDefault(key, Optional.empty());
    }

    private static Optional<Field> counterpart(Field field, ManifestFile file) {
        return NondeterministicValues.sameObjectIn(field.manifest(), file)
                .map(it -> it.read().follow(field.path()));
    }

    private List<SourceFile> files(RenderOutput output) {
        return searched.computeIfAbsent(
                output.staged(),
                staged -> inputsOf(output).entrySet().stream()
                        .filter(it -> it.getValue().length <= LARGEST_FILE
                                && !it.getKey().matches(".*\\.(tgz|md|txt|png|lock|schema\\.json)"))
                        .map(it -> source(output, it.getKey()))
                        .distinct()
                        .toList());
    }

    /** Its own files, and then those of whatever declares it, which win over them. */
    private Map<String, byte[]> inputsOf(RenderOutput output) {
        return inputs.computeIfAbsent(output.staged(), staged -> {
            Map<String, byte[]> files = new LinkedHashMap<>();
            for (StagedTarget each : staged.lineage()) {
                files.putAll(
                        each.target().commit().isPresent()
                                ? Map.of()
                                : each.stage().inputs());
                each.consulted().forEach(path -> renderer.tree().file(path).ifPresent(bytes -> files.put(path, bytes)));
            }
            return files;
        });
    }

    /** One for each file, since fixes are grouped by it. One that the change has deleted is read from the baseline. */
    private SourceFile source(RenderOutput output, String path) {
        return sources.computeIfAbsent(renderer.tree().real(path), real -> {
            byte[] bytes =
                    renderer.tree().file(real).orElseGet(() -> inputsOf(output).getOrDefault(path, new byte[0]));
            return new SourceFile(
                    SourceText.decode(renderer.options().names().apply(real), real, bytes),
                    () -> oldTree.map(tree -> tree.file(real)
                            .map(it -> SourceText.decode("", "", it).text())
                            .orElse("")));
        });
    }
}
