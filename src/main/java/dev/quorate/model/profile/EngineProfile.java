package dev.quorate.model.profile;

import com.google.common.collect.Iterables;
import dev.quorate.model.value.ImageReference;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.NamePattern;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What Quorate knows of one engine. The files in {@code policies/engines} hold the values, and their schema says what
 * each means.
 */
public record EngineProfile(
        String id,
        String title,
        Voting voting,
        Quantity memoryFloor,
        Map<String, List<EngineSetting>> reservations,
        Set<LifecycleAction> neededActions,
        Recognition recognition,
        List<String> configVariables,
        List<Layout> layouts,
        List<StockImage> stockImages,
        Optional<Peers> peers,
        Clustering clustering,
        DataProfile data,
        Restarts restarts,
        PeerTls peerTls,
        Scripts scripts,
        Hazards hazards,
        StartupProfile startup,
        Ports ports,
        Growth growth,
        List<String> serviceKinds,
        List<AddOn> addOns,
        UpgradePaths versions,
        Optional<OperatorProfile> managed) {

    /** The profile of any engine that is known only to have a quorum. */
    public static final String GENERIC = "generic";

    public boolean isGeneric() {
        return id.equals(GENERIC);
    }

    public Optional<StockImage> stockImage(ImageReference image) {
        for (StockImage stock : stockImages) {
            if (stock.images.matches(image.reference())) {
                return Optional.of(stock);
            }
        }
        return Optional.empty();
    }

    /** The directories that the image declares as volumes. */
    public List<String> volumesOf(ImageReference image) {
        return stockImage(image).map(StockImage::volumes).orElse(List.of());
    }

    /**
     * What a published image does by itself.
     *
     * @param volumes the directories that it declares as such, over which the runtime lays throwaway ones
     * @param scripts its own start scripts, which do only what the profile says
     * @param reservations the size of each that its start script chooses when nothing sets one
     * @param ignores the variables that size a reservation in other images, and do nothing in this one
     * @param keepsDefaults whether its own configuration leaves every directory where the layout has it
     */
    public record StockImage(
            NamePattern images,
            List<String> volumes,
            List<String> scripts,
            Map<String, String> reservations,
            List<String> ignores,
            boolean keepsDefaults) {}

    /**
     * How the engine counts.
     *
     * @param perRange whether each piece of data has a small quorum of its own, so that the total may be even
     * @param fewestVoters below which it cannot shrink
     * @param mostFailures that it survives together, whatever its size
     */
    public record Voting(boolean perRange, int fewestVoters, int mostFailures) {

        /** How many of so many voters must be up. */
        public int needed(int voters) {
            return Math.max(Quorum.majority(voters), voters - mostFailures);
        }

        public int failuresSurvived(int voters) {
            return Math.max(0, voters - needed(voters));
        }
    }

    /**
     * How to tell a server from the clients, proxies and tools that share its image. Commands are lists of words.
     *
     * @param cues one of which a container's names must hold for the engine to be considered; empty if it always is
     */
    public record Recognition(
            List<String> cues,
            NamePattern images,
            NamePattern aliases,
            List<List<String>> servers,
            List<List<String>> standalone,
            List<List<String>> lookAlikes,
            NamePattern hostImages,
            String hostConfig,
            Setup setup,
            List<Sign> signs,
            List<EngineSetting> counterSigns) {
        /** Whether it is the engine's image, or a hardened, FIPS or mirrored build of that. */
        public boolean isImage(ImageReference image) {
            return images.matches(image.name()) || images.matches(image.product());
        }
    }

    /** Settings and declared ports that only a server has together. */
    public record Sign(List<EngineSetting> settings, List<String> ports) {}

    /**
     * What to look for in the start commands and configuration of a program that does not always keep a quorum.
     *
     * @param requires all of which a member has
     * @param unless none of which a member has
     * @param clustered without all of which each pod is a database of its own
     * @param presumed whether several pods with claims are members where their configuration is out of view
     */
    public record Setup(
            List<LazyPattern> requires, List<LazyPattern> unless, List<LazyPattern> clustered, boolean presumed) {
        public boolean rulesOut(String text) {
            return unless.stream().anyMatch(it -> it.matcher(text).find());
        }

        public boolean runsEngine(String text) {
            return requires.stream().allMatch(it -> it.matcher(text).find()) && !rulesOut(text);
        }

        public boolean hasPeers(String text) {
            return clustered.stream().allMatch(it -> it.matcher(text).find());
        }
    }

    /** Where one family of images keeps its data, by what each directory holds. */
    public record Layout(Condition when, String workingDirectory, Map<String, List<EngineSetting>> directories) {}

    /** Holds if any one of these does, or if there is none. */
    public record Condition(
            NamePattern images, List<String> programs, List<String> mounts, List<EngineSetting> settings) {}

    /**
     * Where the members are listed.
     *
     * @param entry its groups are the names that a member goes by
     * @param identityValues what else in an entry a member is known by, each as the first group that matches
     * @param advertised where a member is told its own peer URL
     * @param traces signs of a list that is made or kept out of view; without this, a list is never taken for lost
     * @param hostLists by variable, what a start script appends to each bare host in it
     * @param discovery settings with which members find each other without a list
     */
    public record Peers(
            List<EngineSetting> from,
            LazyPattern entry,
            Optional<LazyPattern> nonVoter,
            boolean binding,
            Map<String, LazyPattern> identityValues,
            List<EngineSetting> count,
            List<String> idVariables,
            List<EngineSetting> advertised,
            Optional<LazyPattern> traces,
            Map<String, String> hostLists,
            List<EngineSetting> discovery) {}

    /**
     * The files by which members accept each other.
     *
     * @param authority the certificates that they trust
     * @param certificate the one that each presents, as a server and as a client
     * @param clientCertificate another that each presents as a client instead
     * @param allowedNames lists of which its common name must be one
     * @param allowedHosts lists of which it must cover one
     */
    public record PeerTls(
            List<EngineSetting> authority,
            List<EngineSetting> certificate,
            List<EngineSetting> clientCertificate,
            List<EngineSetting> allowedNames,
            List<EngineSetting> allowedHosts) {}

    /**
     * How a pod changes the membership by itself.
     *
     * @param joiningImages whose entry point adds the member
     * @param removingCharts the {@code helm.sh/chart} labels of those that remove leavers in a Job
     */
    public record Scripts(
            NamePattern joinCommands,
            NamePattern leaveCommands,
            NamePattern joiningImages,
            NamePattern removingCharts) {}

    /**
     * What is harmless in its place, and harmful elsewhere.
     *
     * @param recovery switches that override the membership
     * @param quorumChecks probes that fail without a quorum: a path, or the commands of a script with "; " between them
     * @param handshakes settings that all members must have alike, by name
     * @param transitions for a handshake, the setting with which a member accepts peers either way
     * @param localChecks those among them that are told to do without
     * @param processChecks probes that pass as soon as the process runs
     * @param rejoinSettings finds the settings with which a member may run, and yet be turned away by its peers
     */
    public record Hazards(
            List<EngineSetting> recovery,
            NamePattern quorumChecks,
            NamePattern localChecks,
            NamePattern processChecks,
            Optional<LazyPattern> rejoinSettings,
            Map<String, LazyPattern> handshakes,
            Map<String, LazyPattern> transitions) {
        public boolean needsQuorum(String probe) {
            return quorumChecks.matches(probe) && !localChecks.matches(probe);
        }
    }

    /**
     * What a restart takes.
     *
     * @param byHand whether its makers ask for pods to be replaced by a person
     * @param unsealedBy the settings without which a member serves only once a person has unsealed it
     * @param checksThatAwaitPeers probes that a running member passes alone, and one that starts only once its peers are back
     */
    public record Restarts(boolean byHand, Optional<LazyPattern> unsealedBy, NamePattern checksThatAwaitPeers) {}

    /** The ports that it usually has.
     *
     * @param peer for each usual layout, all the ports on which members call each other
     * @param other those of clients and metrics
     */
    public record Ports(List<List<Integer>> peer, List<Integer> other) {}

    /**
     * The settings that bound what it keeps on disk. In each, 0 turns it off, or leaves the quota at its default.
     *
     * @param quota in bytes
     * @param purge how often it deletes old snapshots and logs, which nothing else does
     * @param compaction how long it keeps old revisions, which clients may drop too
     */
    public record Growth(List<EngineSetting> quota, List<EngineSetting> purge, List<EngineSetting> compaction) {
        public Iterable<EngineSetting> all() {
            return Iterables.concat(quota, purge, compaction);
        }
    }

    /**
     * A stock KubeBlocks definition, for use when it is not in view.
     *
     * @param components as {@code clusterDefinition/component}, for a Cluster that names no definition
     * @param volumes by what each holds: the stock name first, then any that other releases use
     * @param votingOrdinals members from this ordinal up are observers
     * @param lacks the actions that it does not have, or that only fail
     * @param restartingConfigs the configuration templates whose change restarts members
     * @param peerTls whether switching TLS on reaches the peers
     * @param peerTlsVariable the variable that keeps it from them when it is false; empty if there is none
     * @param peerService the Service by which peers are known once a Cluster asks for it; empty if there is none
     */
    public record AddOn(
            NamePattern definitions,
            List<String> components,
            List<String> legacyDefinitions,
            Map<String, List<String>> volumes,
            Map<String, List<String>> legacyVolumes,
            String updateStrategy,
            int votingOrdinals,
            Set<LifecycleAction> lacks,
            Set<LifecycleAction> uncertainBeforeV1,
            List<String> restartingConfigs,
            boolean peerTls,
            String peerTlsVariable,
            String peerService) {}
}
