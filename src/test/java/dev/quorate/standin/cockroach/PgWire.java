package dev.quorate.standin.cockroach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.standin.Tls;
import dev.quorate.standin.cockroach.SqlReply.Done;
import dev.quorate.standin.cockroach.SqlReply.Failure;
import dev.quorate.standin.cockroach.SqlReply.Rows;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLSocket;

/** One connection in PostgreSQL's protocol, with simple queries only. */
final class PgWire {
    private static final int VERSION_3 = 196_608;
    private static final int WANTS_TLS = 80_877_103;
    private static final int WANTS_GSS = 80_877_104;
    private static final Failure DRAINING = new Failure("57P01", "server is not accepting clients, try another node");

    private final CockroachServer server;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private Socket socket;

    /** The connection's first byte, a zero, has been read. */
    PgWire(CockroachServer server, Socket socket) {
        this.server = server;
        this.socket = socket;
    }

    void serve() throws IOException, InterruptedException {
        // A node that has no cluster yet, or no majority as it starts, leaves its clients waiting.
        for (int waited = 0; server.member().filter(Member::isServing).isEmpty(); waited++) {
            if (waited == 300) {
                return;
            }
            Thread.sleep(200);
        }
        Member member = server.member().orElseThrow();
        Map<String, String> parameters = negotiate();
        var session = new SqlSession(server, member, parameters.getOrDefault("database", "defaultdb"));
        Optional<Failure> refusal = member.isDraining()
                ? Optional.of(DRAINING)
                : authenticate(parameters.getOrDefault("user", "")).or(() -> session.configure(parameters));
        if (refusal.isPresent()) {
            fatal(refusal.get());
            return;
        }
        send('R', new byte[4]);
        for (String status : List.of(
                "server_version\0" + "13.0.0",
                "client_encoding\0UTF8",
                "server_encoding\0UTF8",
                "DateStyle\0ISO, MDY",
                "TimeZone\0UTC",
                "integer_datetimes\0on",
                "standard_conforming_strings\0on",
                "crdb_version\0" + session.banner())) {
            send('S', terminated(status));
        }
        send('K', new byte[8]);
        converse(member, session);
    }

    private void converse(Member member, SqlSession session) throws IOException, InterruptedException {
        while (true) {
            send('Z', new byte[] {'I'});
            flush();
            var in = new DataInputStream(socket.getInputStream());
            int kind = in.readByte();
            String text = new String(body(in, in.readInt()), UTF_8);
            if (kind == 'X') {
                return;
            }
            if (kind != 'Q' || member.isDraining()) {
                fatal(kind == 'Q' ? DRAINING : new Failure("0A000", "the stand-in needs preferQueryMode=simple"));
                return;
            }
            List<SqlReply> replies = session.run(text.replace("\0", ""));
            if (replies.isEmpty()) {
                send('I', new byte[0]);
            }
            for (SqlReply reply : replies) {
                if (reply instanceof Rows rows) {
                    sendRows(rows);
                } else if (reply instanceof Done done) {
                    send('C', terminated(done.tag()));
                } else if (reply instanceof Failure failure) {
                    sendError("ERROR", failure);
                }
            }
        }
    }

    private Map<String, String> negotiate() throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        ByteBuffer request = ByteBuffer.wrap(body(in, (in.readUnsignedByte() << 16) | in.readUnsignedShort()));
        Optional<Tls> tls = server.options.security().tls();
        for (int code = request.getInt(); code != VERSION_3; code = request.getInt()) {
            if (code != WANTS_TLS && code != WANTS_GSS) {
                throw new IOException("a cancellation, or another protocol");
            }
            boolean upgrade = code == WANTS_TLS && tls.isPresent();
            socket.getOutputStream().write(upgrade ? 'S' : 'N');
            if (upgrade) {
                socket = tls.get().accept(socket, Tls.ClientCertificate.OPTIONAL);
                in = new DataInputStream(socket.getInputStream());
            }
            request = ByteBuffer.wrap(body(in, in.readInt()));
        }
        String[] words = UTF_8.decode(request).toString().split("\0", -1);
        Map<String, String> parameters = new HashMap<>();
        for (int at = 0; at + 1 < words.length && !words[at].isEmpty(); at += 2) {
            parameters.put(words[at], words[at + 1]);
        }
        return parameters;
    }

    /** The only user is root, who has no password. */
    private Optional<Failure> authenticate(String user) {
        boolean proven = server.options.security().tls().isEmpty();
        if (socket instanceof SSLSocket secure) {
            Optional<String> name = Tls.peerName(secure);
            if (name.isPresent() && !name.get().equals(user)) {
                return Optional.of(new Failure("28000", "certificate authentication failed for user \"" + user + "\""));
            }
            proven = name.isPresent();
        } else if (!proven) {
            return Optional.of(new Failure("08P01", "node is running secure mode, SSL connection required"));
        }
        return proven && user.equals("root")
                ? Optional.empty()
                : Optional.of(new Failure("28P01", "password authentication failed for user " + user));
    }

    private void sendRows(Rows rows) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeShort(rows.columns().size());
        for (int column = 0; column < rows.columns().size(); column++) {
            out.write(terminated(rows.columns().get(column)));
            out.write(new byte[6]);
            out.writeInt(type(rows, column));
            out.writeShort(-1);
            out.writeInt(-1);
            out.writeShort(0);
        }
        send('T', bytes.toByteArray());
        for (List<?> row : rows.rows()) {
            bytes.reset();
            out.writeShort(row.size());
            for (Object value : row) {
                String text = value instanceof Boolean flag ? (flag ? "t" : "f") : Objects.toString(value, "");
                out.writeInt(value == null ? -1 : text.getBytes(UTF_8).length);
                out.write(text.getBytes(UTF_8));
            }
            send('D', bytes.toByteArray());
        }
        send('C', terminated("SELECT " + rows.rows().size()));
    }

    /** PostgreSQL's numbers for bool, int8 and text. */
    private static int type(Rows rows, int column) {
        Object value = rows.rows().isEmpty() ? "" : rows.rows().get(0).get(column);
        return value instanceof Boolean ? 16 : value instanceof Integer ? 20 : 25;
    }

    private void fatal(Failure failure) throws IOException {
        sendError("FATAL", failure);
        flush();
    }

    private void sendError(String severity, Failure failure) throws IOException {
        send('E', terminated("S" + severity + "\0C" + failure.state() + "\0M" + failure.message() + "\0"));
    }

    private void send(char kind, byte[] body) throws IOException {
        unsent.write(
                ByteBuffer.allocate(5).put((byte) kind).putInt(4 + body.length).array());
        unsent.write(body);
    }

    private void flush() throws IOException {
        unsent.writeTo(socket.getOutputStream());
        unsent.reset();
    }

    private static byte[] terminated(String text) {
        return (text + "\0").getBytes(UTF_8);
    }

    private static byte[] body(DataInputStream in, int length) throws IOException {
        if (length < 4 || length > 1 << 20) {
            throw new IOException("not a message");
        }
        byte[] body = new byte[length - 4];
        in.readFully(body);
        return body;
    }
}
