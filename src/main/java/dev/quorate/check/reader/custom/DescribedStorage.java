package dev.quorate.check.reader.custom;

import dev.quorate.check.reader.pod.Volumes;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Where the members of one group keep their data, by the {@code storage} of their API's description. */
record DescribedStorage(Scope scope, Field storage) {
    PodTemplate.Storage read() {
        Field several = storage.get("volumes");
        if (!several.present() || !scope.allows(several.get("when"))) {
            return volume(scope.with("volume", scope.at(storage.get("field")), ""), storage.get("claimName"));
        }
        List<DataDirectory> directories = new ArrayList<>();
        List<VolumeClaim> claims = new ArrayList<>();
        for (Scope each : scope.each(several, "volume", scope.at(storage.get("field")))) {
            PodTemplate.Storage one = volume(each, several.get("claimName"));
            one.directories()
                    .forEach(it -> directories.add(new DataDirectory(
                            each.expand("data of volume {volume}"), it.backing(), each.at("$volume"))));
            claims.addAll(one.claims());
        }
        return new PodTemplate.Storage(directories, claims, List.of());
    }

    private PodTemplate.Storage volume(Scope volume, Field claimName) {
        Field ephemeral = storage.get("ephemeral");
        Field fix = ephemeral.get("fix");
        return volume.where(ephemeral.get("when"))
                .map(field -> StorageFields.inPod(
                        field,
                        ephemeral.get("reason").text().orElseThrow(),
                        fix.is("none")
                                ? new Edit[0]
                                : new Edit[] {
                                    fix.present()
                                            ? new Edit.Set(field, fix.plain().orElseThrow())
                                            : new Edit.Remove(field)
                                }))
                .or(() -> volume.find(storage.get("hostPath"))
                        .filter(Field::present)
                        .map(host -> StorageFields.on(
                                new DataDirectory("data", Volumes.onHost("the data", host, Set.of()), host))))
                .orElseGet(() -> StorageFields.onClaim(
                        volume.text(claimName).orElseThrow(),
                        volume.at(storage.get("field")),
                        volume.at(storage.get("size", "field")),
                        storage.get("size", "default").text().orElse(""),
                        volume.at(storage.get("class"))));
    }
}
