package dev.quorate.oracle.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.MessageProperties;
import dev.quorate.oracle.Manifests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Keys are the messages of a quorum queue. Erlang tells the nodes of one machine apart by name and port, not by address. */
final class RabbitMq implements Server {
    private static final String QUEUE = "keys";
    private static final Path HOME = TOOLS.resolve("rabbitmq");
    private static final int TIMEOUT_MS = 5_000;

    private final ConnectionFactory factory = new ConnectionFactory();
    private final Subnet subnet;
    private final int basePort;
    private final Process portMapper;

    RabbitMq(Subnet subnet) throws IOException {
        this.subnet = subnet;
        basePort = 21_000 + 10 * subnet.number();
        portMapper = withErlang(new ProcessBuilder(HOME + "/bin/epmd")).start();
        factory.setAutomaticRecoveryEnabled(false);
        factory.setChannelRpcTimeout(TIMEOUT_MS);
    }

    @Override
    public String renamed(String text) {
        return text.replaceAll("rabbit@rabbitmq-(\\d)\\.rabbitmq", "rabbit$1@127.0.0.1");
    }

    @Override
    public ProcessBuilder command(LocalContainer container) {
        ProcessBuilder command = withErlang(container.running(HOME + "/lib/rabbitmq/sbin/rabbitmq-server"));
        command.environment()
                .putAll(Map.of(
                        "HOME", container.root().toString(),
                        "RABBITMQ_LOGS", "-",
                        "RABBITMQ_LOG_BASE", container.root().toString(),
                        "RABBITMQ_ENABLED_PLUGINS_FILE", container.root() + "/plugins",
                        "RABBITMQ_DIST_PORT", Integer.toString(basePort + 1 + container.ordinal())));
        return command;
    }

    private ProcessBuilder withErlang(ProcessBuilder command) {
        command.environment()
                .putAll(
                        Map.of(
                                "PATH", HOME + "/bin:" + System.getenv("PATH"),
                                "LC_ALL", "C.UTF-8",
                                "ERL_EPMD_ADDRESS", "127.0.0.1",
                                "ERL_EPMD_PORT", Integer.toString(basePort),
                                "RABBITMQ_ERLANG_COOKIE", "oracle",
                                "ERL_FLAGS",
                                        "+S 1 +sbwt none +sbwtdcpu none +sbwtdio none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"));
        return command;
    }

    /** Like most programs, it declares its queue first. */
    @Override
    public void write(String key) throws IOException, TimeoutException, InterruptedException {
        try (Connection connection = connect()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(QUEUE, true, false, false, Map.of("x-queue-type", "quorum", "x-delivery-limit", -1));
            channel.confirmSelect();
            channel.basicPublish("", QUEUE, MessageProperties.PERSISTENT_BASIC, key.getBytes(UTF_8));
            channel.waitForConfirmsOrDie(TIMEOUT_MS);
        }
    }

    /** With no acknowledgement, so that they all go back. */
    @Override
    public Set<String> keys() throws IOException, TimeoutException {
        try (Connection connection = connect()) {
            Channel channel = connection.createChannel();
            Set<String> keys = new HashSet<>();
            for (GetResponse got = channel.basicGet(QUEUE, false); got != null; got = channel.basicGet(QUEUE, false)) {
                keys.add(new String(got.getBody(), UTF_8));
            }
            return keys;
        }
    }

    @Override
    public int voters() throws IOException {
        Process status = withErlang(new ProcessBuilder(
                        HOME + "/lib/rabbitmq/sbin/rabbitmqctl",
                        "--longnames",
                        "--node",
                        "rabbit0@127.0.0.1",
                        "cluster_status",
                        "--formatter",
                        "json"))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return Manifests.value(new String(status.getInputStream().readAllBytes(), UTF_8))
                .required("disk_nodes")
                .size();
    }

    private Connection connect() throws IOException, TimeoutException {
        return factory.newConnection(Address.parseAddresses(String.join(",", subnet.endpoints(3, 5672))));
    }

    @Override
    public void close() {
        portMapper.destroy();
    }
}
