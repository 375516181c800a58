package dev.quorate.engine.etcd;

import dev.quorate.engine.Access;
import dev.quorate.engine.Bench;
import dev.quorate.engine.Driver;
import dev.quorate.engine.DriverContract;
import dev.quorate.plan.Traits;
import dev.quorate.standin.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** With the etcd on the PATH. Each member has a loopback address of its own, since all use the same ports. */
@Tag("e2e")
class EtcdContractTest extends DriverContract<Bench> {
    @Override
    protected Bench open(Path folder) {
        return new Members(
                folder, Loopback.freeAddress().port(), Loopback.freeAddress().port(), new TreeMap<>());
    }

    private record Members(Path folder, int clientPort, int peerPort, Map<String, Process> processes) implements Bench {
        @Override
        public Traits traits() {
            return new EtcdEngine().traits();
        }

        @Override
        public void found() throws IOException {
            for (String member : FOUNDERS) {
                start(member, FOUNDERS, "new");
            }
        }

        @Override
        public void join(String member) throws IOException {
            start(member, Stream.concat(FOUNDERS.stream(), Stream.of(member)).toList(), "existing");
        }

        private void start(String member, List<String> peers, String state) throws IOException {
            String clients = "http://" + address(member) + ":" + clientPort;
            processes.put(
                    member,
                    new ProcessBuilder(
                                    "etcd",
                                    "--name=" + member,
                                    "--data-dir=" + folder.resolve(member),
                                    "--listen-client-urls=" + clients,
                                    "--advertise-client-urls=" + clients,
                                    "--listen-peer-urls=" + peerUrl(member),
                                    "--initial-advertise-peer-urls=" + peerUrl(member),
                                    "--initial-cluster-state=" + state,
                                    "--initial-cluster="
                                            + peers.stream()
                                                    .map(it -> it + "=" + peerUrl(it))
                                                    .collect(Collectors.joining(",")))
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start());
        }

        @Override
        public void stop(String member) {
            processes.get(member).destroyForcibly().onExit().join();
        }

        @Override
        public Driver driver() {
            Map<String, String> addresses =
                    processes.keySet().stream().collect(Collectors.toMap(it -> it, Members::address));
            return new EtcdDriver(
                    new Access(SITE, addresses, Optional.empty(), "", Map.of(), NO_SHELL),
                    clientPort,
                    new EtcdDriver.Peers(
                            this::peerUrl,
                            host -> "demo-" + (Integer.parseInt(host.substring(host.lastIndexOf('.') + 1)) - 10)));
        }

        private String peerUrl(String member) {
            return "http://" + address(member) + ":" + peerPort;
        }

        private static String address(String member) {
            return "127.0.0." + (10 + Bench.number(member));
        }

        @Override
        public void close() {
            processes.keySet().forEach(this::stop);
        }
    }
}
