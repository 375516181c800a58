package dev.quorate.render.trace;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Finding.Place;
import dev.quorate.check.finding.Fix;
import dev.quorate.check.finding.RenderOutcome;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Document;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Scalar;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the line that a rendered value comes from, by experiment: it alters a likely one, renders again, and sees
 * whether the value follows. That works for values files, templates, patches and inline values alike.
 */
public final class ValueTracer implements RenderOutcome.Tracer {
    private static final int MOST_TRIALS_FOR_A_VALUE = 6;
    private static final Pattern TEMPLATE = Pattern.compile("(?m)^# Source: [^/]+(/.*)$");

    /** For a value that is written under a key like the stem, in what a target reads. */
    private record Search(StagedTarget target, String value, String stem, boolean changed) {}

    /**
     * The likeliest places.
     *
     * @param alone whether only one changed line has the value
     */
    private record Candidates(List<Candidate> likeliest, boolean alone) {}

    private final InputFiles files;
    private final TrialRenderings trials;
    private final boolean hasBaseline;
    private final Map<SourceText, RenderOutput> outputs = new HashMap<>();
    private final OutputPairing pairing;
    private final Map<Search, Candidates> candidates = new HashMap<>();

    /** Changed lines that were shown to give a field in one environment, and are not tried again for the others. */
    private final Set<List<Object>> proven = new HashSet<>();

    public ValueTracer(TreeRenderer renderer, OutputPairing pairing, Optional<SourceTree> oldTree) {
        this.files = new InputFiles(renderer, oldTree);
        this.trials = new TrialRenderings(renderer);
        this.pairing = pairing;
        this.hasBaseline = oldTree.isPresent();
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
                .map(it -> new Place(it.source(), it.offset(), finding.place().field(), "", isQuotable(it, finding)))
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
                && !candidate.file().mayHoldSecret();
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
                .flatMap(it -> lastOf(files.namesakesOf(it.read().get("metadata", "name"), output)).stream())
                .findFirst();
        Candidate candidate = declared.orElseGet(
                () -> new Candidate(files.source(output, output.target().file()), 0));
        return new Place(candidate.source(), candidate.offset(), "", "", false);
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
                        .filter(candidate -> !candidate.file().isTemplate()
                                && (candidate.isChanged() || !isShared(candidate.source())))
                        .flatMap(candidate -> candidate.file().fieldAt(candidate.offset()))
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
        return hasBaseline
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
        Optional<Candidate> only = onlySource(output, field, value);
        if (only.isPresent()) {
            return only.filter(it -> it.isChanged() == changed);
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
                            .withText(text.substring(0, candidate.offset())
                                    + altered
                                    + text.substring(candidate.offset() + value.length()));
                    boolean follows = trials.of(output, List.of(candidate, value), edited)
                            .flatMap(file -> TrialRenderings.counterpart(field, file))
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
        List<Candidate> all = files.of(output).stream()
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
        List<Map.Entry<SourceFile, DiffHunk>> first = files.of(output).stream()
                .flatMap(file -> file.hunks().stream().map(hunk -> Map.entry(file, hunk)))
                .limit(2L * MOST_TRIALS_FOR_A_VALUE)
                .toList();
        Optional<Object> now = output.file()
                .flatMap(file -> TrialRenderings.counterpart(field, file))
                .flatMap(Field::plain);
        return first.stream()
                .filter(it -> first.size() == 1
                        || trials.of(output, it.getValue(), it.getValue()::reverted)
                                .filter(file -> !TrialRenderings.counterpart(field, file)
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
            return lastOf(equalNamesakes(output, field));
        }
        String line = document.source().lineAt(field.offset()).strip();
        List<Candidate> same = files.of(output).stream()
                .filter(file -> file.source().path().endsWith(template.group(1)))
                .flatMap(file -> file.offsetsOfLine(line).stream().map(it -> new Candidate(file, it)))
                .limit(2)
                .toList();
        return same.size() == 1 ? Optional.of(same.get(0)) : Optional.empty();
    }

    /** Where one object has the same field with the value, and no other file mentions that, there is nothing to try. */
    private Optional<Candidate> onlySource(RenderOutput output, Field field, String value) {
        List<SourceFile> mentioning = files.of(output).stream()
                .filter(file -> !file.offsetsOfWord(value).isEmpty())
                .toList();
        boolean plain = mentioning.size() == 1
                && !mentioning.get(0).isTemplate()
                && files.of(output).stream().noneMatch(SourceFile::mayCopyValues);
        List<Field> namesakes = plain ? equalNamesakes(output, field) : List.of();
        if (namesakes.size() != 1
                || !areInSameItems(field, namesakes.get(0))
                || !(namesakes.get(0).node() instanceof Scalar written)) {
            return Optional.empty();
        }
        Candidate start = files.placeOf(namesakes.get(0));
        List<Integer> offsets = start.file().offsetsOfWord(value).stream()
                .filter(at -> written.start() <= at && at < written.end())
                .toList();
        return offsets.size() == 1 ? Optional.of(new Candidate(start.file(), offsets.get(0))) : Optional.empty();
    }

    /** A patch may reorder a list, so an index alone proves nothing. */
    private static boolean areInSameItems(Field rendered, Field written) {
        List<Object> steps = rendered.steps();
        return IntStream.range(0, steps.size())
                .filter(at -> steps.get(at) instanceof Integer)
                .mapToObj(at -> steps.subList(0, at + 1))
                .allMatch(item -> {
                    String name = rendered.manifest().read().follow(item).name();
                    return !name.isEmpty()
                            && name.equals(
                                    written.manifest().read().follow(item).name());
                });
    }

    private List<Field> equalNamesakes(RenderOutput output, Field field) {
        return files.namesakesOf(field, output).stream()
                .filter(it -> it.plain().equals(field.plain()))
                .toList();
    }

    private Optional<Candidate> lastOf(List<Field> namesakes) {
        return Optional.ofNullable(Iterables.getLast(namesakes, null)).map(files::placeOf);
    }
}
