package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How an engine's servers become one cluster, where the list of members does not tell it all. Each pattern is searched for in a server's
 * variables, start command and configuration.
 *
 * @param joinsByHand whether a new server waits until somebody adds it, and so can outvote nobody
 * @param joinsWith the settings with which it adds itself
 * @param identities by the name that a message gives each, what a server's data or peers know it by
 * @param adding how a member is added, as a sentence
 * @param removing how one is removed
 */
public record Clustering(
        Optional<Roles> roles,
        boolean joinsByHand,
        Optional<LazyPattern> joinsWith,
        Optional<Fixed> fixed,
        Siblings siblings,
        Map<String, List<EngineSetting>> identities,
        Optional<String> adding,
        Optional<String> removing) {

    /**
     * Which servers vote. One that is given no roles does.
     *
     * @param list its first group that matches is a server's roles
     */
    public record Roles(LazyPattern list, LazyPattern voter, Optional<LazyPattern> arbiter) {}

    /**
     * The settings with which the voters are chosen once and for all.
     *
     * @param reason as a clause
     * @param growsSince the first release whose members go on running when the list gets longer
     */
    public record Fixed(LazyPattern with, String reason, Optional<Version> growsSince) {}

    /**
     * How the StatefulSets of one cluster know each other.
     *
     * @param labels they agree in those of these that they have
     * @param settings and in the value of each of these
     */
    public record Siblings(List<String> labels, List<List<EngineSetting>> settings) {}

    static Clustering read(Field field) {
        return new Clustering(
                field.get("roles")
                        .asOptional()
                        .map(it -> new Roles(
                                ProfilePatterns.capturing(it.get("list")),
                                ProfilePatterns.read(it.get("voter")),
                                it.get("arbiter").asOptional().map(ProfilePatterns::read))),
                field.get("joinsByHand").isTrue(),
                field.get("joinsWith").asOptional().map(ProfilePatterns::read),
                field.get("fixed")
                        .asOptional()
                        .map(it -> new Fixed(
                                ProfilePatterns.read(it.get("with")),
                                it.get("reason").orEmpty(),
                                it.get("growsSince").text().flatMap(Version::parse))),
                new Siblings(
                        field.get("siblings", "labels").texts(),
                        field.get("siblings", "settings").mapItems(EngineSetting::readAll)),
                ProfileParser.byKey(field.get("identities"), EngineSetting::readAll),
                field.get("adding").text(),
                field.get("removing").text());
    }
}
