package dev.quorate.check.reader.custom;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.kind.ApiKind;
import dev.quorate.model.api.ApiFile;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Optional;

/** The descriptions of operators' APIs in force, and the objects that belong together by them. */
public interface DescribedApis {
    /** Nothing for a kind that is not read. */
    Optional<ApiFile> fileOf(GroupKind kind);

    /** The object as a reader takes it. */
    Manifest prepared(Manifest object);

    /** The kinds whose objects are parts of one of this kind. */
    List<ApiKind> partsOf(GroupKind kind);

    /** The object of which this one is a part. */
    Optional<ObjectId> wholeOf(Manifest part);
}
