package dev.quorate.model.reading;

import dev.quorate.manifest.Field;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.value.Declared;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What an object says of a system's data as a whole, whether or not its servers have votes. */
public record StoredData(Optional<Backend> backend, Optional<Replication> replication) {
    public static final StoredData UNKNOWN = new StoredData(Optional.empty(), Optional.empty());

    /** The form in which the data is kept, which no other backend reads. */
    public record Backend(String title, String name, Field field) {}

    /**
     * How many copies are asked for, and how many servers could hold one.
     *
     * @param holder what such a server is called
     * @param certain whether no others can be declared out of view, or be about to come
     */
    public record Replication(
            String title, String holder, Declared<Integer> holders, boolean certain, List<Demand> demands) {
        /** Reads the demands.
         *
         * @param given the value of a setting
         * @param defaultsApply whether a setting that is not found is surely not given
         */
        public static Optional<Replication> of(
                EngineProfile engine,
                Declared<Integer> holders,
                boolean certain,
                Function<String, Optional<Declared<String>>> given,
                boolean defaultsApply) {
            return engine.data()
                    .copies()
                    .map(copies -> new Replication(
                            engine.title(),
                            copies.holder(),
                            holders,
                            certain,
                            copies.settings().stream()
                                    .flatMap(setting -> {
                                        Optional<Declared<String>> value = given.apply(setting.name());
                                        return value.isPresent()
                                                ? value
                                                        .filter(it -> Regexes.matches(it.value(), "\\d{1,5}"))
                                                        .map(it -> new Demand(
                                                                setting.name(),
                                                                new Declared<>(Integer.valueOf(it.value()), it.field()),
                                                                false,
                                                                setting.minimumOf()))
                                                        .stream()
                                                : setting.byDefault().stream()
                                                        .filter(it -> defaultsApply)
                                                        .mapToObj(it -> new Demand(
                                                                setting.name(),
                                                                new Declared<>(it, holders.field()),
                                                                true,
                                                                setting.minimumOf()));
                                    })
                                    .toList()));
        }
    }

    /**
     * One setting's number of copies.
     *
     * @param minimumOf the setting for the copies of which this many must take each write
     */
    public record Demand(String setting, Declared<Integer> copies, boolean byDefault, Optional<String> minimumOf) {}
}
