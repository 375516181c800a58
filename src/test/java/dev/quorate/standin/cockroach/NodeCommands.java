package dev.quorate.standin.cockroach;

import dev.quorate.standin.Address;
import dev.quorate.standin.Refusal;
import dev.quorate.standin.raft.Links;
import dev.quorate.standin.raft.Message;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The commands that call a running node. */
record NodeCommands(Flags flags, Links links, Address host, PrintStream out, PrintStream err) {
    private static final List<String> PROGRESS =
            List.of("id", "is_live", "replicas", "is_decommissioning", "membership", "is_draining");
    private static final int POLLS_BEFORE_STALL = 15;

    void init() throws IOException {
        call("init");
        out.println("Cluster successfully initialized");
    }

    /** The last steps are the caller's: nothing becomes decommissioned unless a call finds it empty. */
    void decommission() throws IOException, InterruptedException {
        List<Integer> ids = targets();
        List<NodeStatus> before = find(ids);
        before.stream()
                .filter(NodeStatus::leaving)
                .forEach(node ->
                        err.printf("warning: node %d is already decommissioning or decommissioned%n", node.id()));
        boolean checked = !flags.get("checks").orElse("").equals("skip");
        if (checked
                && before.stream().anyMatch(node -> node.replicas() > 0)
                && !call("room", ids).flag(0)) {
            refuse(before);
        }
        if (flags.isOn("dry-run")) {
            progress(before, checked, false);
            return;
        }
        mark(ids, Catalog.DECOMMISSIONING);
        List<NodeStatus> last = List.of();
        for (int unchanged = 0; ; Thread.sleep(200)) {
            List<NodeStatus> nodes = find(ids);
            unchanged = nodes.equals(last) ? unchanged + 1 : 0;
            last = nodes;
            if (unchanged == 0) {
                progress(nodes, checked, false);
            } else {
                err.print(unchanged > POLLS_BEFORE_STALL ? "\npossible decommission stall detected\n" : ".");
            }
            if (nodes.stream().allMatch(node -> node.replicas() == 0)) {
                finish(nodes);
                return;
            }
            if (flags.get("wait").orElse("all").equals("none")) {
                return;
            }
        }
    }

    private void refuse(List<NodeStatus> nodes) throws Refusal {
        progress(nodes, true, true);
        err.println("\nranges blocking decommission detected");
        for (NodeStatus node : nodes) {
            err.printf(
                    "n%d has %d replicas blocked with error: \"0 of 2 live stores are able to take a new replica for the range; likely not enough nodes in cluster\"%n",
                    node.id(), node.replicas());
        }
        err.println();
        throw new Refusal("Cannot decommission nodes.");
    }

    private void finish(List<NodeStatus> nodes) throws IOException {
        int gateway = call("self").integer(0);
        for (NodeStatus node : nodes) {
            if (node.id() == gateway || !node.live()) {
                err.printf("skipping drain step for node n%d%n", node.id());
                continue;
            }
            try {
                call("drain", node.id());
                err.printf("node n%d drained successfully%n", node.id());
            } catch (IOException e) {
                err.printf("drain step for node n%d failed; decommissioning anyway%n", node.id());
            }
        }
        mark(nodes.stream().map(NodeStatus::id).toList(), Catalog.DECOMMISSIONED);
        out.println("\nNo more data reported on target nodes. Please verify cluster health before removing the nodes.");
    }

    void recommission() throws IOException {
        List<Integer> ids = targets();
        find(ids).stream()
                .filter(node -> !node.leaving())
                .forEach(node -> err.printf("warning: node %d is not decommissioned%n", node.id()));
        mark(ids, Catalog.ACTIVE);
        progress(find(ids), false, false);
    }

    void drain() throws IOException {
        call(
                "drain",
                flags.operands().isEmpty() ? call("self").integer(0) : targets().get(0));
        err.println("node is draining... remaining: 0 (complete)");
        out.println("drain ok");
    }

    /** The real one asks over SQL, where no cluster name is checked. */
    void status() throws IOException {
        boolean all = flags.isOn("decommission");
        List<NodeStatus> nodes = flags.operands().isEmpty()
                ? NodeStatus.read(
                        links.call(host, Message.of("nodes", CockroachServer.ANY_NAME), Admin.PATIENCE_MILLIS))
                : find(targets());
        print(Message.of(
                "id",
                "address",
                "sql_address",
                "build",
                "started_at",
                "updated_at",
                "locality",
                "attrs",
                "is_available",
                "is_live",
                all ? List.of("gossiped_replicas", "is_decommissioning", "membership", "is_draining") : List.of()));
        for (NodeStatus node : nodes) {
            if (all || !node.membership().equals(Catalog.DECOMMISSIONED)) {
                print(Message.of(
                        node.id(),
                        node.address(),
                        node.address(),
                        node.build(),
                        Instant.ofEpochMilli(node.since()),
                        Instant.now(),
                        node.locality(),
                        "[]",
                        node.live(),
                        node.live(),
                        all
                                ? List.of(node.replicas(), node.leaving(), node.membership(), node.draining())
                                : List.of()));
            }
        }
    }

    private void progress(List<NodeStatus> nodes, boolean checked, boolean blocked) {
        err.println();
        print(Message.of(PROGRESS, checked ? List.of("readiness", "blocking_ranges") : List.of()));
        for (NodeStatus node : nodes) {
            String readiness = node.membership().equals(Catalog.DECOMMISSIONED)
                    ? "already decommissioned"
                    : blocked ? "allocation errors" : "ready";
            print(Message.of(
                    node.id(),
                    node.live(),
                    node.replicas(),
                    node.leaving(),
                    node.membership(),
                    node.draining(),
                    checked ? List.of(readiness, blocked ? node.replicas() : 0) : List.of()));
        }
    }

    /** Without a terminal, the default is tabs. */
    private void print(Message row) {
        String separator = flags.get("format").orElse("tsv").equals("csv") ? "," : "\t";
        out.println(row.words().stream()
                .map(cell -> cell.contains(separator) ? '"' + cell + '"' : cell)
                .collect(Collectors.joining(separator)));
    }

    private List<Integer> targets() throws IOException {
        if (flags.isOn("self") == !flags.operands().isEmpty()) {
            throw new Refusal(
                    flags.isOn("self")
                            ? "cannot use --self with an explicit list of node IDs"
                            : "no node ID specified");
        }
        for (String operand : flags.operands()) {
            if (!operand.matches("\\d{1,9}")) {
                throw new Refusal("unable to parse " + operand);
            }
        }
        return (flags.isOn("self") ? call("self").words() : flags.operands())
                .stream().map(Integer::valueOf).toList();
    }

    private List<NodeStatus> find(List<Integer> ids) throws IOException {
        List<NodeStatus> all = NodeStatus.read(call("nodes"));
        List<NodeStatus> found = new ArrayList<>();
        for (int id : ids) {
            found.add(all.stream()
                    .filter(node -> node.id() == id)
                    .findFirst()
                    .orElseThrow(() -> new Refusal("node does not exist")));
        }
        return found;
    }

    private void mark(List<Integer> ids, String membership) throws IOException {
        for (int id : ids) {
            call("membership", id, membership);
        }
    }

    private Message call(String kind, Object... words) throws IOException {
        String name = flags.isOn("disable-cluster-name-verification")
                ? CockroachServer.ANY_NAME
                : flags.get("cluster-name").orElse("");
        return links.call(host, Message.of(kind, name, List.of(words)), 2 * Admin.PATIENCE_MILLIS);
    }
}
