package dev.quorate.manifest;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How a file's bytes spell its text, kept so that an edited text is written back the same way. */
public final class Encoding {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char REPLACEMENT = '\uFFFD';

    static final Encoding PLAIN = new Encoding(UTF_8, false, List.of());

    private final Charset charset;
    private final boolean marked;
    /** The bytes behind each replacement character: a Latin-1 comment in a UTF-8 file must survive a fix. */
    private final List<byte[]> undecodable;

    record Decoded(String text, Encoding encoding) {}

    private Encoding(Charset charset, boolean marked, List<byte[]> undecodable) {
        this.charset = charset;
        this.marked = marked;
        this.undecodable = undecodable;
    }

    static Decoded decode(byte[] bytes) {
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        List<byte[]> undecodable = new ArrayList<>();
        if (text.indexOf(REPLACEMENT) >= 0) {
            text = decodeKeepingBytes(bytes, charset, undecodable);
        }
        boolean marked = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK;
        boolean plain = charset.equals(UTF_8) && !marked && undecodable.isEmpty();
        return new Decoded(
                marked ? text.substring(1) : text, plain ? PLAIN : new Encoding(charset, marked, undecodable));
    }

    boolean isMarked() {
        return marked;
    }

    byte[] encode(String text) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (marked) {
            out.writeBytes(String.valueOf(BYTE_ORDER_MARK).getBytes(charset));
        }
        int from = 0;
        for (byte[] original : undecodable) {
            int at = text.indexOf(REPLACEMENT, from);
            if (at < 0) {
                break;
            }
            out.writeBytes(text.substring(from, at).getBytes(charset));
            out.writeBytes(original);
            from = at + 1;
        }
        out.writeBytes(text.substring(from).getBytes(charset));
        return out.toByteArray();
    }

    /** UTF-16 shows by its byte order mark or, since manifests begin in ASCII, by a zero in the first two bytes. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        int first = bytes[0] & 0xFF;
        int second = bytes[1] & 0xFF;
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
            return UTF_16LE;
        }
        return (first == 0xFE && second == 0xFF) || (first == 0 && second != 0) ? UTF_16BE : UTF_8;
    }

    private static String decodeKeepingBytes(byte[] bytes, Charset charset, List<byte[]> undecodable) {
        byte[] genuine = String.valueOf(REPLACEMENT).getBytes(charset);
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer out = CharBuffer.allocate(bytes.length + 1);
        while (in.hasRemaining()) {
            int from = out.position();
            CoderResult result = decoder.decode(in, out, true);
            for (int at = from; at < out.position(); at++) {
                if (out.get(at) == REPLACEMENT) {
                    undecodable.add(genuine);
                }
            }
            if (result.isError()) {
                int end = in.position() + result.length();
                undecodable.add(Arrays.copyOfRange(bytes, in.position(), end));
                in.position(end);
                out.put(REPLACEMENT);
            }
        }
        return out.flip().toString();
    }
}
