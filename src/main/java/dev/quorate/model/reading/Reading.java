package dev.quorate.model.reading;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.FieldErrorListener;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.change.Operation;
import dev.quorate.model.change.Recreation;
import dev.quorate.model.ensemble.Autoscaling;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.LifecycleActions;
import dev.quorate.model.value.Declared;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a reader made of one object.
 *
 * @param otherParts the parts that it has which are no ensembles
 * @param lifecycles those of the quorum definitions in it
 * @param actingOn the target of an operation that is under way
 * @param impossible why what is done once, after the object is created, can never be done
 */
public record Reading(
        Manifest manifest,
        List<Ensemble> ensembles,
        List<Declared<String>> otherParts,
        List<LifecycleActions> lifecycles,
        Optional<Operation> operation,
        Optional<ObjectId> actingOn,
        Optional<Autoscaling> autoscaling,
        Optional<Recreation> recreation,
        Optional<InputError> impossible,
        StoredData data,
        List<InputError> malformed,
        List<InputError> unknown) {

    /** Why a value could not be had, and what would help. */
    public record InputError(Field field, String message, String remedy) {}

    public Optional<Ensemble> ensemble(String part) {
        for (Ensemble ensemble : ensembles) {
            if (ensemble.part().equals(part)) {
                return Optional.of(ensemble);
            }
        }
        return Optional.empty();
    }

    public boolean hasPart(String part) {
        return ensemble(part).isPresent()
                || otherParts.stream().anyMatch(other -> other.value().equals(part));
    }

    /** With the other's remarks too, on fields that this one has not faulted. */
    public Reading with(Reading other) {
        if (other.malformed.isEmpty() && other.unknown.isEmpty()) {
            return this;
        }
        return new Reading(
                manifest,
                ensembles,
                otherParts,
                lifecycles,
                operation,
                actingOn,
                autoscaling,
                recreation,
                impossible,
                data,
                merge(malformed, other.malformed),
                merge(unknown, other.unknown));
    }

    private List<InputError> merge(List<InputError> own, List<InputError> others) {
        Set<String> told = Stream.concat(malformed.stream(), own.stream())
                .map(it -> it.field.toString())
                .collect(Collectors.toSet());
        return Stream.concat(own.stream(), others.stream().filter(it -> !told.contains(it.field.toString())))
                .toList();
    }

    /** Whether the object has to do with a quorum, or is too malformed to tell. */
    public boolean concernsQuorum() {
        return !ensembles.isEmpty()
                || !lifecycles.isEmpty()
                || operation.isPresent()
                || impossible.isPresent()
                || !malformed.isEmpty();
    }

    /** Collects what a reader finds. Remarks made after {@link #build}, as rules look at fields, are not kept. */
    public static final class Builder implements FieldErrorListener {
        private final Manifest manifest;
        private final List<Ensemble> ensembles = new ArrayList<>();
        private final List<Declared<String>> otherParts = new ArrayList<>();
        private final List<LifecycleActions> lifecycles = new ArrayList<>();
        private final List<InputError> malformed = new ArrayList<>();
        private final List<InputError> unknown = new ArrayList<>();
        private final Set<String> remarked = new HashSet<>();
        private @Nullable Operation operation;
        private @Nullable ObjectId actingOn;
        private @Nullable Autoscaling autoscaling;
        private @Nullable Recreation recreation;
        private @Nullable InputError impossible;
        private StoredData data = StoredData.UNKNOWN;

        public Builder(Manifest manifest) {
            this.manifest = manifest;
        }

        public Manifest manifest() {
            return manifest;
        }

        /** The object's root, whose fields report to this builder. */
        public Field root() {
            return manifest.read(this);
        }

        public void add(Ensemble ensemble) {
            ensembles.add(ensemble);
        }

        public void replaceEnsembles(UnaryOperator<Ensemble> edit) {
            ensembles.replaceAll(edit);
        }

        public void add(LifecycleActions lifecycle) {
            lifecycles.add(lifecycle);
        }

        public void add(Operation found) {
            operation = found;
        }

        public void add(Autoscaling found) {
            autoscaling = found;
        }

        public void add(Recreation found) {
            recreation = found;
        }

        public void add(StoredData found) {
            data = new StoredData(
                    data.backend().or(found::backend), data.replication().or(found::replication));
        }

        public void impossible(Field field, String message, String remedy) {
            impossible = new InputError(field, message, remedy);
        }

        public void actsOn(ObjectId target) {
            actingOn = target;
        }

        public void addOtherPart(String part, Field field) {
            otherParts.add(new Declared<>(part, field));
        }

        /** For an object that turned out to be none of Quorate's business. */
        public void clearInputErrors() {
            malformed.clear();
            unknown.clear();
        }

        @Override
        public void malformed(Field field, String message, String remedy) {
            remark(malformed, field, message, remedy);
        }

        @Override
        public void unknown(Field field, String message, String remedy) {
            remark(unknown, field, message, remedy);
        }

        private void remark(List<InputError> remarks, Field field, String message, String remedy) {
            if (remarked.add(field + message)) {
                remarks.add(new InputError(field, message, remedy));
            }
        }

        public Reading build() {
            return new Reading(
                    manifest,
                    List.copyOf(ensembles),
                    List.copyOf(otherParts),
                    List.copyOf(lifecycles),
                    Optional.ofNullable(operation),
                    Optional.ofNullable(actingOn),
                    Optional.ofNullable(autoscaling),
                    Optional.ofNullable(recreation),
                    Optional.ofNullable(impossible),
                    data,
                    List.copyOf(malformed),
                    List.copyOf(unknown));
        }
    }
}
