package dev.quorate.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.Function;

/** Answers one request without a body, and ends the connection. */
public final class Http {
    /** The target includes the query. */
    public record Request(String host, String target) {}

    public record Response(int status, String header, String body) {
        public static Response json(int status, String body) {
            return new Response(status, "Content-Type: application/json", body);
        }

        public static Response text(int status, String body) {
            return new Response(status, "Content-Type: text/plain", body);
        }
    }

    private Http() {}

    public static void serve(InputStream in, OutputStream out, Function<Request, Response> pages) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        String[] words = String.valueOf(lines.readLine()).split(" ", -1);
        Response response = Response.text(400, "Bad Request");
        if (words.length == 3 && words[2].startsWith("HTTP/")) {
            String host = "";
            for (String line = lines.readLine(); line != null && !line.isEmpty(); line = lines.readLine()) {
                if (line.toLowerCase(Locale.ROOT).startsWith("host:")) {
                    host = line.substring("host:".length()).strip();
                }
            }
            response = pages.apply(new Request(host, words[1]));
        }
        String head = "HTTP/1.1 %d \r\n%s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
                .formatted(response.status(), response.header(), response.body().getBytes(UTF_8).length);
        out.write((head + response.body()).getBytes(UTF_8));
        out.flush();
    }
}
