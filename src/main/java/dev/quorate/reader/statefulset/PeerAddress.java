package dev.quorate.reader.statefulset;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A host in a list of members, so that every way to write one address is equal.
 *
 * @param host without its namespace and cluster domain; of a pod of the StatefulSet, only its name
 */
record PeerAddress(String host, Optional<String> namespace) {
    /**
     * Reads a name or an IP address.
     *
     * @param own the namespace in which short names are looked up, if that is known
     */
    static PeerAddress of(String written, Optional<String> own, Predicate<String> isOwnPod) {
        String name = written.toLowerCase(Locale.ROOT);
        List<String> labels = List.of(
                name.substring(0, name.length() - (name.endsWith(".") ? 1 : 0)).split("\\.", -1));
        boolean pod = isOwnPod.test(labels.get(0));
        int last = labels.size() - 1;
        int namespace = labels.indexOf("svc") - 1;
        if (namespace < 1 && last > 0 && ((pod && last == 2) || (!pod && own.equals(Optional.of(labels.get(last)))))) {
            namespace = last;
        }
        if (namespace > 0) {
            return new PeerAddress(
                    String.join(".", labels.subList(0, pod ? 1 : namespace)), Optional.of(labels.get(namespace)));
        }
        return last <= 1
                ? new PeerAddress(pod ? labels.get(0) : String.join(".", labels), own)
                : new PeerAddress(String.join(".", labels), Optional.empty());
    }
}
