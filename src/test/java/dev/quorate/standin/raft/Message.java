package dev.quorate.standin.raft;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A list of words, the first of which says what it is. Requests, replies and log entries all have this form. */
public record Message(List<String> words) {
    private static final int LONGEST = 1 << 21;

    /** A list or a message among the parts adds each of its elements. */
    public static Message of(Object... parts) {
        List<String> words = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Message message) {
                words.addAll(message.words);
            } else if (part instanceof List<?> list) {
                list.forEach(element -> words.addAll(of(element).words));
            } else {
                words.add(part.toString());
            }
        }
        return new Message(words);
    }

    public String kind() {
        return text(0);
    }

    public String text(int index) {
        return words.get(index);
    }

    public long number(int index) {
        return Long.parseLong(text(index));
    }

    public int integer(int index) {
        return Integer.parseInt(text(index));
    }

    public boolean flag(int index) {
        return Boolean.parseBoolean(text(index));
    }

    public int size() {
        return words.size();
    }

    public Message from(int index) {
        return new Message(words.subList(index, size()));
    }

    byte[] bytes() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeInt(size());
        for (String word : words) {
            byte[] encoded = word.getBytes(UTF_8);
            out.writeInt(encoded.length);
            out.write(encoded);
        }
        return bytes.toByteArray();
    }

    static Message read(DataInputStream in) throws IOException {
        List<String> words = new ArrayList<>();
        for (int left = length(in); left > 0; left--) {
            byte[] word = new byte[length(in)];
            in.readFully(word);
            words.add(new String(word, UTF_8));
        }
        return new Message(words);
    }

    private static int length(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LONGEST) {
            throw new IOException("the other side speaks another protocol");
        }
        return length;
    }
}
