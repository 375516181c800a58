package dev.quorate.check.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.text.SpellingSuggestions;
import dev.quorate.model.api.ApiFields;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.ProfilePatterns;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Regexes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a policy's descriptions of operators' APIs, and reports what their schema cannot. */
final class OwnApis {
    private OwnApis() {}

    static List<ApiFile> read(Field list, EngineProfiles engines) {
        List<ApiFile> apis = list.mapItems(ApiFile::read);
        Set<GroupKind> kinds = new HashSet<>();
        for (ApiFile api : apis) {
            Field root = api.root();
            if (!kinds.add(api.groupKind())) {
                root.get("kind").malformed("Another entry also describes this kind.", "");
            }
            Stream.of("reader", "operatorAccount")
                    .map(root::get)
                    .filter(Field::present)
                    .forEach(it -> it.malformed("Only a built-in API has %s.".formatted(it.key()), ""));
            if (!root.get("role").is("declares") || api.kind().clusterScoped()) {
                root.get("role")
                        .malformed(
                                "A policy describes only kinds with the role declares and the scope Namespaced.", "");
            }
            if (!api.kind().group().contains(".")
                    || ApiFile.of(api.groupKind())
                            .filter(it -> it.ensembles().isEmpty()
                                    && it.kind().partOf().isEmpty())
                            .isPresent()) {
                root.get("kind")
                        .malformed("Quorate reads this kind with code of its own, which no description replaces.", "");
            }
            api.kind()
                    .partOf()
                    .map(whole -> new GroupKind(api.kind().group(), whole.kind()))
                    .filter(whole -> Stream.concat(apis.stream(), ApiFile.of(whole).stream())
                            .noneMatch(it -> it.groupKind().equals(whole)
                                    && !it.ensembles().isEmpty()))
                    .ifPresent(whole -> root.get("partOf", "kind")
                            .malformed(
                                    "No API of this group declares ensembles under the kind %s."
                                            .formatted(whole.kind()),
                                    ""));
            api.ensembles().forEach(ensemble -> check(ensemble, api, engines));
            root.entries().stream().filter(it -> !it.key().equals("fields")).forEach(OwnApis::checkPatterns);
        }
        return apis;
    }

    private static void check(Field ensemble, ApiFile api, EngineProfiles engines) {
        Field engine = ensemble.get("engine");
        if (engines.find(engine.orEmpty()).isEmpty()) {
            engine.malformed(
                    "There is no engine %s.%s"
                            .formatted(
                                    engine.orEmpty(),
                                    SpellingSuggestions.suggest(
                                            engine.orEmpty(),
                                            engines.all().stream()
                                                    .map(EngineProfile::id)
                                                    .toList())),
                    "");
        }
        for (Field group :
                ensemble.get("groups").present() ? ensemble.get("groups").items() : List.of(ensemble)) {
            if (!group.get("size")
                    .or(ensemble.get("size"))
                    .or(group.get("outside"))
                    .present()) {
                group.malformed("This needs the key size.", "");
            }
            Field paths = group.get("size").or(ensemble.get("size")).get("field");
            api.fields()
                    .ifPresent(fields -> (paths.node() instanceof Sequence ? paths.items() : List.of(paths))
                            .forEach(path -> checkSize(path, fields)));
        }
    }

    /** With a misspelt path, every object would seem to have the default size. */
    private static void checkSize(Field path, ApiFields fields) {
        if (path.is(it -> Regexes.matches(it, "spec(\\.\\w+)+"))
                && fields.at(List.of(path.orEmpty().split("\\.")))
                        .filter(it -> it.classes().contains(FieldEffect.MEMBERSHIP))
                        .isEmpty()) {
            path.malformed(
                    "The size is read from a field that fields does not class as membership.",
                    "Correct the path, or class the field.");
        }
    }

    private static void checkPatterns(Field field) {
        if (field.key().equals("matches") && field.scalar().isPresent()) {
            ProfilePatterns.read(field);
        } else if (field.node() instanceof Mapping) {
            field.entries().forEach(OwnApis::checkPatterns);
        } else if (field.node() instanceof Sequence) {
            field.items().forEach(OwnApis::checkPatterns);
        }
    }
}
