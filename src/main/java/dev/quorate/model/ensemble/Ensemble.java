package dev.quorate.model.ensemble;

import com.google.common.collect.Lists;
import dev.quorate.manifest.Field;
import dev.quorate.model.network.PeerNetwork;
import dev.quorate.model.pod.DataDirectory;
import dev.quorate.model.pod.Member;
import dev.quorate.model.pod.PodTemplate;
import dev.quorate.model.pod.VolumeClaim;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.profile.QuorateAnnotations;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.Lazy;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Regexes;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One group of members that share a quorum.
 *
 * @param part which part of its object it is, such as {@code component etcd}; empty if it is the whole
 * @param lifecycle absent where the operator has no notion of actions
 * @param shards present if it stands for any one of several
 */
public record Ensemble(
        Field declaration,
        String part,
        EngineProfile engine,
        Membership membership,
        List<PodTemplate> templates,
        RolloutStrategy rollout,
        Optional<LifecycleActions> lifecycle,
        Optional<EvictionBudget> budget,
        Workload workload,
        Optional<Shards> shards) {

    /** One that is the whole of its object. */
    public Ensemble(
            Field declaration,
            EngineProfile engine,
            Membership membership,
            PodTemplate template,
            RolloutStrategy rollout,
            Optional<EvictionBudget> budget,
            Workload workload) {
        this(
                declaration,
                "",
                engine,
                membership,
                List.of(template),
                rollout,
                Optional.empty(),
                budget,
                workload,
                Optional.empty());
    }

    public EnsembleId id() {
        return new EnsembleId(declaration.manifest().id(), part);
    }

    /** What messages call its engine. */
    public String title() {
        return engine.title();
    }

    public int voters() {
        return membership.voters();
    }

    public List<Member> members() {
        return membership.members();
    }

    public PodTemplate templateOf(Member member) {
        return templates.get(member.template());
    }

    /** The names of the PersistentVolumeClaims that hold a member's data. */
    public List<String> claimsOf(Member member) {
        if (member.role() == Member.Role.ARBITER) {
            return List.of();
        }
        PodTemplate.Storage storage = templateOf(member).storage();
        return storage.directories().stream()
                .map(DataDirectory::backing)
                .flatMap(it -> it instanceof DataDirectory.Persistent kept ? Stream.of(kept.volume()) : Stream.empty())
                .distinct()
                .map(volume -> storage.claim(volume)
                        .flatMap(VolumeClaim::renaming)
                        .map(renaming -> renaming.of(member))
                        .orElse(volume + "-" + member.name()))
                .toList();
    }

    /** What the voters of other objects go by: the name of a pod, or of a workload that has only the one. */
    public List<String> outsideNames() {
        if (membership.outsideVoters().isEmpty()) {
            return List.of();
        }
        // The hosts include any that do not vote. Where there can be such, the voters are known by their hosts anyway.
        boolean allVote = engine.peers().flatMap(EngineProfile.Peers::nonVoter).isEmpty();
        return Stream.concat(
                        membership.outsideVoters().stream(),
                        workload.network().hosts().stream().filter(host -> allVote))
                .map(name -> name.split("\\.", 2)[0])
                .distinct()
                .filter(name -> !name.matches(Pattern.quote(id().object().name()) + "(-\\d+)?"))
                .toList();
    }

    /** The same for all the workloads that list one another, and otherwise its own. */
    public EnsembleId sharedId() {
        // A list may give its members names that are not those of their pods.
        List<String> hosts = List.copyOf(workload.network().hosts());
        return outsideNames().isEmpty()
                ? id()
                : Stream.concat(
                                (hosts.isEmpty() ? outsideNames() : hosts).stream(),
                                members().stream().map(Member::name))
                        .map(name -> name.split("\\.", 2)[0].replaceFirst("-\\d+$", ""))
                        .min(Comparator.naturalOrder())
                        .map(name -> new EnsembleId(
                                GroupKind.of(id().object()).named(id().object().namespace(), name), part))
                        .orElse(id());
    }

    /** How many voters may be down together with all data still served. */
    public int spare() {
        return engine.voting().failuresSurvived(voters());
    }

    /** The value of the first of these settings that it is given. */
    public Optional<EngineFlag> setting(List<EngineSetting> settings) {
        for (EngineSetting setting : settings) {
            for (PodTemplate template : Lists.reverse(templates)) {
                for (EngineFlag flag : Lists.reverse(template.release().flags())) {
                    if (setting.names(flag)) {
                        return Optional.of(flag);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The size at which it refuses writes, if a setting gives one. */
    public Optional<Declared<Quantity>> quota() {
        return setting(engine.growth().quota())
                .filter(flag -> Regexes.matches(flag.value(), "[1-9]\\d{0,18}"))
                .map(flag -> new Declared<>(new Quantity(new BigDecimal(flag.value())), flag.field()));
    }

    public OperatorTraits operator() {
        return workload.operator();
    }

    /** With the members that its operator reports in place of those declared, where it reports any. */
    public Ensemble asRunning() {
        List<Member> reported = operator().reports().stream()
                .map(OperatorTraits.ReportedMember::member)
                .toList();
        if (reported.isEmpty()) {
            return this;
        }
        Membership running = new Membership(
                membership.state(),
                reported,
                List.of(),
                Set.of(),
                membership.size(),
                membership.selection(),
                Resizer.NONE);
        return new Ensemble(
                declaration, part, engine, running, templates, rollout, lifecycle, budget, workload, shards);
    }

    public Ensemble declaredAt(Field other) {
        return new Ensemble(other, part, engine, membership, templates, rollout, lifecycle, budget, workload, shards);
    }

    public Ensemble withBudget(Optional<EvictionBudget> other) {
        return new Ensemble(
                declaration, part, engine, membership, templates, rollout, lifecycle, other, workload, shards);
    }

    public Ensemble on(PeerNetwork network) {
        return with(workload.with(network, workload.adoption()));
    }

    /** Asking may cost a read from the cluster. */
    public Optional<AdoptionLink> adoption() {
        return workload.adoption().get();
    }

    public AdoptionLink.Phase adoptionPhase() {
        return adoption().map(AdoptionLink::phase).orElse(AdoptionLink.Phase.NONE);
    }

    public Ensemble withAdoption(Supplier<Optional<AdoptionLink>> link) {
        return with(workload.with(workload.network(), new Lazy<>(link)));
    }

    public boolean isStatefulSet() {
        return GroupKind.STATEFUL_SET.isKindOf(declaration.manifest());
    }

    /** Where its owner names the cluster that may adopt it. It need not be present. */
    public Field consent() {
        return declaration.manifest().metadata("annotations").get(QuorateAnnotations.ADOPTED_BY);
    }

    private Ensemble with(Workload other) {
        return new Ensemble(
                declaration, part, engine, membership, templates, rollout, lifecycle, budget, other, shards);
    }

    /** Whether it has neither data nor a quorum to lose. */
    public boolean isThrowaway() {
        return workload.weakness(WorkloadWeakness.THROWAWAY).isPresent();
    }
}
