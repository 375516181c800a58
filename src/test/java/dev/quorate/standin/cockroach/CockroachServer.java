package dev.quorate.standin.cockroach;

import dev.quorate.standin.Address;
import dev.quorate.standin.Foreground;
import dev.quorate.standin.Listener;
import dev.quorate.standin.Refusal;
import dev.quorate.standin.Tls;
import dev.quorate.standin.Workers;
import dev.quorate.standin.raft.Links;
import dev.quorate.standin.raft.Message;
import dev.quorate.standin.raft.Raft;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.SSLSocket;

/** One {@code cockroach start} process. With an empty store it waits to join a cluster, or to be told to found one. */
final class CockroachServer implements Foreground.Server, Closeable {
    /** In place of a cluster name, from a caller that asked not to have it checked. */
    static final String ANY_NAME = "*";

    final StartOptions options;
    final String build;
    final OddReplies oddReplies;

    private final Pace pace;
    private final Store store;
    private final Links links;
    private final String token = UUID.randomUUID().toString();
    private final Workers workers = new Workers();
    private final Deque<Closeable> parts = new ArrayDeque<>();
    private final Object joining = new Object();
    private boolean closed;
    private volatile String lastJoinError = "nobody";
    private volatile Optional<Member> member = Optional.empty();
    private volatile Optional<String> failure = Optional.empty();

    CockroachServer(StartOptions options, String build, Pace pace, OddReplies oddReplies) throws IOException {
        this.options = options;
        this.build = build;
        this.pace = pace;
        this.oddReplies = oddReplies;
        store = Store.open(options, Version.parse(build));
        links = new Links(options.security()::dial);
        parts.push(links);
        try {
            Optional<Store.Identity> identity = store.identity();
            if (identity.isPresent()) {
                become(identity.get());
            }
            parts.push(new Listener(options.listen(), this::serve));
            parts.push(new Listener(options.http(), new HttpPort(this)::serve));
        } catch (IOException e) {
            close();
            throw e;
        }
        workers.start(this::join);
    }

    Optional<Member> member() {
        return member;
    }

    /** SQL and calls share the port. The first byte tells them apart. */
    private void serve(Socket socket) throws IOException, InterruptedException {
        int first = socket.getInputStream().read();
        Optional<Tls> tls = options.security().tls();
        if (first == 0) {
            new PgWire(this, socket).serve();
        } else if (first == Security.PLAIN_CALL && tls.isEmpty()) {
            Links.serve(socket, this::answer);
        } else if (first == Tls.HELLO && tls.isPresent()) {
            SSLSocket secure = tls.get().accept(socket, Tls.ClientCertificate.REQUIRED, (byte) first);
            if (Tls.peerName(secure).orElse("").matches("node|root")) {
                Links.serve(secure, this::answer);
            }
        }
    }

    /** Outside Raft, a request's second word is the cluster name that the caller expects. */
    private Message answer(Message request) throws IOException, InterruptedException {
        if (Raft.isForRaft(request)) {
            return joined().raft.answer(request);
        }
        if (!request.text(1).equals(options.clusterName()) && !request.text(1).equals(ANY_NAME)) {
            throw new Refusal("local cluster name \"%s\" does not match peer cluster name \"%s\""
                    .formatted(request.text(1), options.clusterName()));
        }
        if (request.kind().equals("init")) {
            return found();
        }
        return new Admin(joined(), links, options.clusterName()).answer(request.kind(), request.from(2));
    }

    private Member joined() throws IOException {
        return member.orElseThrow(() -> new IOException("node waiting for init"));
    }

    /** It asks nobody whether a cluster exists already. */
    private Message found() throws IOException {
        synchronized (joining) {
            if (member.isPresent()) {
                throw new Refusal("cluster has already been initialized");
            }
            become(new Store.Identity(UUID.randomUUID().toString(), 1, true));
        }
        return Message.of();
    }

    private void join() throws InterruptedException {
        while (member.isEmpty() && failure.isEmpty()) {
            for (Address address : options.join()) {
                if (!address.equals(options.advertised())) {
                    askToJoin(address);
                }
            }
            Thread.sleep(pace.gossip());
        }
    }

    private void askToJoin(Address address) {
        try {
            if (member.isPresent()) {
                return;
            }
            Message reply = links.call(
                    address,
                    Message.of("join", options.clusterName(), token, Member.description(options, build)),
                    10_000);
            synchronized (joining) {
                if (member.isEmpty()) {
                    become(new Store.Identity(reply.text(0), reply.integer(1), false));
                }
            }
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).startsWith(Version.INCOMPATIBLE)) {
                failure = Optional.of(e.getMessage());
            }
            lastJoinError = address + ": " + e.getMessage();
        }
    }

    private synchronized void become(Store.Identity identity) throws IOException {
        if (!closed) {
            store.save(identity);
            member = Optional.of(new Member(identity, options, store, build, pace, links));
            parts.addLast(member.get());
        }
    }

    /** A node decommissioned while it runs stays up. One that finds out as it starts does not. */
    @Override
    public String describe() throws Refusal {
        Optional<String> fatal =
                failure.or(() -> member.filter(joined -> !joined.isServing()).flatMap(Member::removal));
        if (fatal.isPresent()) {
            throw new Refusal(fatal.get());
        }
        return member.map(joined -> "n%d %s: %s, cluster version %s"
                        .formatted(
                                joined.identity.node(),
                                build,
                                joined.whyUnready().orElse("ready"),
                                joined.catalog.version().map(Version::toString).orElse("unknown")))
                .orElse("waiting for init or join; last tried " + lastJoinError);
    }

    @Override
    public void terminate() throws IOException, InterruptedException {
        if (member.isPresent()) {
            member.get().leave();
        }
        close();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        workers.close();
        while (!parts.isEmpty()) {
            parts.pop().close();
        }
    }
}
