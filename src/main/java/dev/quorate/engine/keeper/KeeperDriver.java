package dev.quorate.engine.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.engine.Access;
import dev.quorate.engine.Driver;
import dev.quorate.engine.Driver.Answer;
import dev.quorate.engine.zkwire.ClientSettings;
import dev.quorate.engine.zkwire.FourLetters;
import dev.quorate.plan.EngineView;
import dev.quorate.plan.EngineView.Report;
import dev.quorate.plan.EngineView.Seat;
import dev.quorate.plan.Verb;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.admin.ZooKeeperAdmin;
import org.jspecify.annotations.Nullable;

/**
 * Believes a member once a session through it has been committed, and its own log has reached where the leader's was.
 * The leader's count of synced followers is no use: it includes dead ones.
 */
final class KeeperDriver implements Driver {
    private static final Duration CALL = Duration.ofMillis(2_500);
    private static final int SESSION_MILLISECONDS = 10_000;

    /** What a member claims, which one that is cut off goes on claiming for a while. */
    private record Claim(boolean leads, long committed, String trouble) {
        static Claim unwell(String trouble) {
            return new Claim(false, 0, trouble);
        }
    }

    /** What it has shown through a session. */
    private record Proof(List<Seat> seats, long committed, String trouble) {}

    private interface Call<T> {
        T with(ZooKeeperAdmin client) throws KeeperException, InterruptedException;
    }

    private final Access access;
    private final Function<String, Server> servers;
    private List<String> voices = List.of();

    KeeperDriver(Access access, Function<String, Server> servers) {
        this.access = access;
        this.servers = servers;
    }

    @Override
    public EngineView observe() {
        Map<String, Claim> claims = access.askAll(this::claim, CALL, Claim.unwell("it does not answer in time"));
        Map<String, Proof> proofs = access.askAll(
                member -> {
                    String trouble = Objects.requireNonNull(claims.get(member)).trouble;
                    return trouble.isEmpty() ? proof(member) : new Proof(List.of(), 0, trouble);
                },
                CALL.multipliedBy(2),
                new Proof(List.of(), 0, "no session gets through it"));
        List<String> leaders = claims.entrySet().stream()
                .filter(it -> it.getValue().leads)
                .map(Map.Entry::getKey)
                .toList();
        long goal = leaders.stream()
                .mapToLong(it -> Objects.requireNonNull(claims.get(it)).committed)
                .max()
                .orElse(Long.MAX_VALUE);
        Map<String, Report> reports = new TreeMap<>();
        proofs.forEach((member, proof) -> reports.put(member, report(proof, leaders.contains(member), goal)));
        Optional<List<Seat>> roster = Optional.of(leaders)
                .filter(it -> it.size() == 1)
                .map(it -> proofs.get(it.get(0)))
                .filter(it -> it.trouble.isEmpty())
                .map(Proof::seats);
        voices = reports.entrySet().stream()
                .filter(it ->
                        it.getValue().caughtUp() && roster.orElse(List.of()).contains(new Seat(it.getKey(), true)))
                .sorted(Comparator.comparing(it -> !it.getValue().leader()))
                .map(Map.Entry::getKey)
                .toList();
        return new EngineView(roster, reports);
    }

    private static Report report(Proof proof, boolean leads, long goal) {
        if (!proof.trouble.isEmpty() || goal == Long.MAX_VALUE) {
            return Report.unwell(proof.trouble.isEmpty() ? "its leader does not answer" : proof.trouble);
        }
        return proof.committed < goal ? Report.behind(goal - proof.committed) : Report.serving(leads);
    }

    private Claim claim(String member) {
        try {
            boolean leads = Replies.leads(words(member).ask("mntr"));
            return Replies.id(words(member).ask("conf"))
                            .equals(String.valueOf(servers.apply(member).id()))
                    ? new Claim(leads, committed(member), "")
                    : Claim.unwell("another server answers at its address");
        } catch (IOException e) {
            return Claim.unwell(String.valueOf(e.getMessage()));
        }
    }

    private Proof proof(String member) {
        try {
            byte[] config = session(member, client -> client.getData("/keeper/config", false, null));
            List<Seat> seats = Replies.members(config == null ? "" : new String(config, UTF_8)).stream()
                    .map(entry -> new Seat(nameOf(entry.id(), entry.host()), entry.voter()))
                    .sorted(Comparator.comparing(Seat::member))
                    .toList();
            return seats.stream().anyMatch(it -> it.member().equals(member))
                    ? new Proof(seats, committed(member), "")
                    : new Proof(List.of(), 0, "its membership does not list it");
        } catch (IOException e) {
            return new Proof(List.of(), 0, String.valueOf(e.getMessage()));
        } catch (KeeperException e) {
            return new Proof(List.of(), 0, "no session gets through it");
        }
    }

    private String nameOf(int id, String host) {
        String member = access.site().name() + "-" + (id - 1);
        return id > 0 && servers.apply(member).host().equals(host) ? member : "server " + id + " at " + host;
    }

    private long committed(String member) throws IOException {
        return Replies.committed(words(member).ask("lgif"));
    }

    @Override
    public Answer ask(Verb verb, String member) {
        return Access.within(
                CALL.multipliedBy(3), new Answer.Unknown("it does not answer in time"), () -> switch (verb) {
                    case HAND_OVER -> requestLeadership(member);
                    case ADD ->
                        listens(member)
                                ? reconfigure(member, servers.apply(member).line(), null)
                                : new Answer.Refused(member + " does not listen for peers");
                    case REMOVE ->
                        reconfigure(
                                member,
                                null,
                                String.valueOf(servers.apply(member).id()));
                    default -> new Answer.Refused("Keeper has no such call");
                });
    }

    private Answer requestLeadership(String member) {
        try {
            String reply = words(member).ask("rqld");
            return reply.startsWith("Sent")
                    ? new Answer.Taken()
                    : reply.startsWith("Failed")
                            ? new Answer.Refused(reply.strip())
                            : new Answer.Unknown(Replies.NOT_UNDERSTOOD);
        } catch (IOException e) {
            return new Answer.Unknown(String.valueOf(e.getMessage()));
        }
    }

    /** The addition of a joiner that cannot be reached is lost without a word. Its client port opens only once it is added. */
    private boolean listens(String member) {
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(
                            access.addressOf(member), servers.apply(member).raftPort()),
                    (int) CALL.toMillis());
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** The change waits in the memory of the member that took it, so that must be one that stays. */
    private Answer reconfigure(String member, @Nullable String joining, @Nullable String leaving) {
        Optional<String> voice =
                voices.stream().filter(it -> !it.equals(member)).findFirst();
        if (voice.isEmpty()) {
            return new Answer.Refused("no other voter can be asked");
        }
        try {
            session(voice.get(), client -> client.reconfigure(joining, leaving, null, -1, null));
            return new Answer.Taken();
        } catch (KeeperException e) {
            return switch (e.code()) {
                case BADARGUMENTS -> new Answer.Refused("Keeper finds the change invalid, or done already");
                case NOAUTH -> new Answer.Refused("the operator may not write /keeper/config");
                case UNIMPLEMENTED, BADVERSION -> new Answer.Refused("Keeper does not take this reconfiguration");
                default -> new Answer.Unknown("the answer was lost (" + e.code() + ")");
            };
        } catch (IOException e) {
            return new Answer.Unknown(String.valueOf(e.getMessage()));
        }
    }

    /** Keeper never resumes a session, so each call has its own. */
    private <T> T session(String member, Call<T> call) throws IOException, KeeperException {
        String address =
                Access.withPort(access.addressOf(member), servers.apply(member).clientPort());
        try (ZooKeeperAdmin client = new ZooKeeperAdmin(
                address, SESSION_MILLISECONDS, event -> {}, new ClientSettings(access.tls(), CALL))) {
            return call.with(client);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private FourLetters words(String member) {
        Server server = servers.apply(member);
        return new FourLetters(server.host(), access.addressOf(member), server.clientPort(), access.tls(), CALL);
    }
}
