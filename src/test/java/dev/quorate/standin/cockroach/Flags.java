package dev.quorate.standin.cockroach;

import dev.quorate.standin.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A command's arguments. A flag that the command lacks is an error. */
record Flags(List<String> operands, Map<String, String> values) {
    /** These never take the next argument as their value. */
    private static final List<String> SWITCHES = List.of(
            "insecure",
            "logtostderr",
            "no-color",
            "dry-run",
            "self",
            "decommission",
            "ranges",
            "all",
            "accept-sql-without-tls",
            "disable-cluster-name-verification");

    private static final List<String> EVERYWHERE = List.of(
            "insecure",
            "certs-dir",
            "cluster-name",
            "disable-cluster-name-verification",
            "host",
            "port",
            "log",
            "logtostderr",
            "no-color",
            "vmodule");

    static Flags parse(List<String> arguments, String... known) throws Refusal {
        var flags = new Flags(new ArrayList<>(), new HashMap<>());
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (!argument.startsWith("-")) {
                flags.operands.add(argument);
                continue;
            }
            String[] parts = argument.split("=", 2);
            String name = parts[0].replaceFirst("^--", "");
            if (!EVERYWHERE.contains(name) && !List.of(known).contains(name)) {
                throw new Refusal("unknown flag: " + parts[0]);
            }
            if (parts.length == 1 && !SWITCHES.contains(name) && !rest.hasNext()) {
                throw new Refusal("flag needs an argument: " + parts[0]);
            }
            String value = parts.length == 2 ? parts[1] : SWITCHES.contains(name) ? "true" : rest.next();
            flags.values.merge(name, value, (earlier, later) -> name.equals("join") ? earlier + "," + later : later);
        }
        flags.require("insecure", "true|false");
        flags.require("port", "\\d{1,5}");
        flags.require("cluster-name", "[a-zA-Z]([-a-zA-Z0-9]{0,254}[a-zA-Z0-9])?");
        return flags;
    }

    void require(String name, String pattern) throws Refusal {
        if (values.containsKey(name) && !values.get(name).matches(pattern)) {
            throw new Refusal("invalid argument \"%s\" for \"--%s\" flag".formatted(values.get(name), name));
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    boolean isOn(String name) {
        return get(name).filter("true"::equals).isPresent();
    }
}
