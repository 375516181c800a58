package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import dev.quorate.model.api.FieldEffect;
import dev.quorate.model.api.SpecDiff;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.pod.PodDependency;
import dev.quorate.model.server.ServerSetup;
import dev.quorate.model.value.Lazy;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How an ensemble's pods are run.
 *
 * @param podLabels those that select its pods; empty if they cannot be told from those of other ensembles
 * @param rollingOut whether its status says that pods are still being replaced
 * @param lostAtZero why it would not come back from zero members, as a clause
 * @param identityValues only a change needs them
 * @param immutable the fields that the API server refuses to change
 * @param dependencies what the pods need to start
 */
public record Workload(
        Map<String, String> podLabels,
        boolean rollingOut,
        Optional<String> lostAtZero,
        OperatorTraits operator,
        MembershipHandling membershipHandling,
        Lazy<Map<String, IdentityValue>> identityValues,
        List<IgnoredField> ignoredFields,
        List<Immutable> immutable,
        List<PodDependency> dependencies,
        Map<WorkloadWeakness, Field> weaknesses,
        ServerSetup server,
        PeerNetwork network,
        Lazy<Optional<AdoptionLink>> adoption) {
    /** A field that cannot change once the object exists, and what it declares. */
    public record Immutable(Field field, FieldEffect subject) {}

    /** The places at which the API server refuses this as an edit to the other. */
    public List<Immutable> refusedEditsTo(Workload before) {
        List<Immutable> refused = new ArrayList<>();
        for (Immutable now : immutable) {
            before.immutable.stream()
                    .filter(old -> old.field.key().equals(now.field.key()))
                    .flatMap(old -> SpecDiff.difference(old.field, now.field).stream())
                    .forEach(field -> refused.add(new Immutable(field, now.subject)));
        }
        return refused;
    }

    /** By the name that a message gives each. */
    public Map<String, IdentityValue> identity() {
        return identityValues.get();
    }

    public Optional<Field> weakness(WorkloadWeakness weakness) {
        return Optional.ofNullable(weaknesses.get(weakness));
    }

    Workload with(PeerNetwork other, Lazy<Optional<AdoptionLink>> link) {
        return new Workload(
                podLabels,
                rollingOut,
                lostAtZero,
                operator,
                membershipHandling,
                identityValues,
                ignoredFields,
                immutable,
                dependencies,
                weaknesses,
                server,
                other,
                link);
    }

    /** Collects what applies, since most APIs have little of it. */
    public static final class Builder {
        private final Map<String, String> podLabels;
        private final MembershipHandling membershipHandling;
        private final Map<String, IdentityValue> identity = new LinkedHashMap<>();
        private final List<Supplier<Map<String, IdentityValue>>> costlyIdentity = new ArrayList<>();
        private final List<IgnoredField> ignoredFields = new ArrayList<>();
        private final Map<WorkloadWeakness, Field> weaknesses = new EnumMap<>(WorkloadWeakness.class);
        private final List<Immutable> immutable = new ArrayList<>();
        private final List<PodDependency> dependencies = new ArrayList<>();
        private boolean rollingOut;
        private Optional<String> lostAtZero = Optional.empty();
        private OperatorTraits operator = OperatorTraits.NONE;
        private ServerSetup server = ServerSetup.UNKNOWN;

        public Builder(Map<String, String> podLabels, MembershipHandling membershipHandling) {
            this.podLabels = podLabels;
            this.membershipHandling = membershipHandling;
        }

        public Builder rollingOut(boolean unfinished) {
            rollingOut = unfinished;
            return this;
        }

        public Builder lostAtZero(Optional<String> why) {
            lostAtZero = why;
            return this;
        }

        public Builder under(OperatorTraits traits) {
            operator = traits;
            return this;
        }

        public Builder identifiedBy(String name, IdentityValue value) {
            identity.put(name, value);
            return this;
        }

        /** Values that take a search to find. They come after the others. */
        public Builder identifiedBy(Supplier<Map<String, IdentityValue>> values) {
            costlyIdentity.add(values);
            return this;
        }

        /** A value that members store about each other. */
        public Builder identifiedBy(String name, String value, Field field) {
            return identifiedBy(name, new IdentityValue(value, field, IdentityValue.Effect.BREAKS_PEERING));
        }

        /** Such a value as a field gives it, or else its default. */
        public Builder identifiedBy(String name, Field field, String defaultValue) {
            return identifiedBy(name, field.orEmpty().isEmpty() ? defaultValue : field.orEmpty(), field);
        }

        /** A switch on which members must agree. */
        public Builder identifiedBy(String name, boolean on, Field field) {
            return identifiedBy(name, on ? "on" : "off", field);
        }

        public Builder ignoring(Field field, String why, boolean certain) {
            ignoredFields.add(new IgnoredField(field, why, certain));
            return this;
        }

        public Builder immutable(Field field, FieldEffect subject) {
            immutable.add(new Immutable(field, subject));
            return this;
        }

        public Builder running(ServerSetup setup) {
            server = setup;
            return this;
        }

        public Builder needing(List<PodDependency> needed) {
            dependencies.addAll(needed);
            return this;
        }

        public Builder with(WorkloadWeakness weakness, Optional<Field> where) {
            where.ifPresent(field -> weaknesses.put(weakness, field));
            return this;
        }

        public Builder withIf(boolean applies, WorkloadWeakness weakness, Field where) {
            return applies ? with(weakness, Optional.of(where)) : this;
        }

        public Workload build() {
            return new Workload(
                    podLabels,
                    rollingOut,
                    lostAtZero,
                    operator,
                    membershipHandling,
                    new Lazy<>(this::identity),
                    ignoredFields,
                    immutable,
                    dependencies,
                    weaknesses,
                    server,
                    PeerNetwork.UNKNOWN,
                    new Lazy<>(Optional::empty));
        }

        private Map<String, IdentityValue> identity() {
            Map<String, IdentityValue> all = new LinkedHashMap<>(identity);
            costlyIdentity.forEach(values -> all.putAll(values.get()));
            return all;
        }
    }
}
