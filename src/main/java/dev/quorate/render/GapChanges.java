package dev.quorate.render;

import dev.quorate.check.finding.ChangeNames;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.value.GroupKind;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.Omission;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells one change to something that is not rendered from another, by all that goes into it. */
final class GapChanges {
    private GapChanges() {}

    /** What a waiver calls it. */
    static String nameOf(RenderOutput output, OutputPairing outputs) {
        return outputs.now().stream().anyMatch(it -> it.staged() == output.staged())
                ? ChangeNames.ofTexts(
                        outputs.predecessor(output).map(GapChanges::textOf).orElse(""), textOf(output))
                : ChangeNames.ofTexts(textOf(output), "");
    }

    /** All that goes into it, without the paths of this machine, and without the policy that may come to waive it. */
    static String textOf(RenderOutput output) {
        Stream<String> settings = Stream.concat(
                        Stream.of(output.stage().values().flat()),
                        output
                                .target()
                                .declaration()
                                .map(it -> LenientYaml.flat(it.read().get("spec")))
                                .stream())
                .flatMap(it -> it.entrySet().stream())
                .map(Object::toString);
        Stream<String> files = output.stage().inputs().entrySet().stream()
                .filter(it -> !PosixPaths.name(it.getKey()).startsWith(".quorate."))
                .map(it -> FileText.of(it.getKey(), it.getValue()));
        Stream<String> sources = output.target().consulted().stream()
                .filter(it -> !GroupKind.SECRET.isKindOf(it))
                .map(it -> LenientYaml.flat(it.read()).toString());
        Stream<String> omitted = output.stage().omissions().stream()
                .filter(Omission::isFetchable)
                .map(Omission::clause);
        return Stream.of(settings, files, sources, omitted).flatMap(it -> it).collect(Collectors.joining("\n"));
    }
}
