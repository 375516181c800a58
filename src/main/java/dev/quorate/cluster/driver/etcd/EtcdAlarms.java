package dev.quorate.cluster.driver.etcd;

import dev.quorate.cluster.state.StorageHealth.Cause;
import dev.quorate.cluster.state.StorageHealth.WriteBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The cluster's alarms, as a member's status lists them. The call that lists only them would add to the log each time.
 *
 * @param full the ids under which NOSPACE was raised, which may be of members that have left
 * @param corrupt likewise for CORRUPT; 0 if etcd could not tell whose data is wrong
 * @param unread an entry that is neither, as a clause
 */
record EtcdAlarms(List<String> full, List<String> corrupt, Optional<String> unread) {
    static final EtcdAlarms NONE = new EtcdAlarms(List.of(), List.of(), Optional.empty());

    private static final Pattern ALARM = Pattern.compile("(?:memberID:\\s*(\\d+)\\s+)?alarm:\\s*(NOSPACE|CORRUPT)");

    private static final String MORE_QUOTA =
            "Raise quota-backend-bytes in spec.config to a tenth above the database's size or more, and spec.storage.size to match. Or create a Defragment operation, which drops old revisions";
    private static final String REPLACE =
            "Replace the member whose data differs, if it is still there, and then run etcdctl alarm disarm";

    static EtcdAlarms in(List<String> errors) {
        List<String> full = new ArrayList<>();
        List<String> corrupt = new ArrayList<>();
        Optional<String> unread = Optional.empty();
        for (String error : errors) {
            Matcher alarm = ALARM.matcher(error.strip());
            if (alarm.matches()) {
                (alarm.group(2).equals("NOSPACE") ? full : corrupt)
                        .add(Objects.requireNonNullElse(alarm.group(1), "0"));
            } else {
                unread = Optional.of("etcd reports an error that is not understood (%.120s)".formatted(error.strip()));
            }
        }
        return new EtcdAlarms(full, corrupt, unread);
    }

    /** Whichever member ran out of room, all refuse writes. */
    List<WriteBlock> blocks(Map<String, String> idsByMember) {
        Stream<WriteBlock> quota = full.stream().map(id -> new WriteBlock(Cause.QUOTA, "", MORE_QUOTA));
        Stream<WriteBlock> damage = corrupt.stream()
                .map(id -> idsByMember.entrySet().stream()
                        .filter(it -> it.getValue().equals(id))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(""))
                .sorted()
                .map(member -> new WriteBlock(Cause.CORRUPTION, member, REPLACE));
        return Stream.concat(damage, quota).distinct().toList();
    }
}
