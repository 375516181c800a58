package dev.quorate.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.manifest.text.Digests;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the files that hold what a Git filter stores, in place of their content. */
public final class FilterPlaceholders {
    private static final byte[] GIT_CRYPT = "\0GITCRYPT\0".getBytes(ISO_8859_1);
    private static final byte[] LFS = "version https://git-lfs.github.com/spec/".getBytes(ISO_8859_1);

    static final int LONGEST_SIGNATURE = LFS.length;

    private FilterPlaceholders() {}

    public static Optional<HiddenContent> of(byte[] bytes) {
        if (startsWith(bytes, GIT_CRYPT)) {
            return Optional.of(hidden("it is encrypted with git-crypt", "Run `git-crypt unlock` first.", bytes));
        }
        return startsWith(bytes, LFS)
                ? Optional.of(hidden("it is only a Git LFS pointer", "Run `git lfs pull` first.", bytes))
                : Optional.empty();
    }

    /** For any other filter, which only the file's attributes give away. */
    public static HiddenContent byFilter(String filter, byte[] bytes) {
        return hidden(
                "it is stored through the Git filter %s, which is not set up in this clone".formatted(filter),
                "Set up the filter, and check the file out again.",
                bytes);
    }

    /** Whether it points at more than would be read, so that a download is of no use. */
    public static boolean pointsAtTooMuch(byte[] bytes) {
        return pointsAtMore(bytes, InputLimits.FILE_BYTES);
    }

    public static boolean pointsAtLargeFile(byte[] bytes) {
        return pointsAtMore(bytes, InputLimits.UNSCANNED_BYTES);
    }

    private static boolean pointsAtMore(byte[] bytes, int limit) {
        if (!startsWith(bytes, LFS)) {
            return false;
        }
        Matcher size = Pattern.compile("\nsize (\\d{1,18})").matcher(new String(bytes, ISO_8859_1));
        return size.find() && Long.parseLong(size.group(1)) > limit;
    }

    private static HiddenContent hidden(String cause, String remedy, byte[] bytes) {
        return new HiddenContent(cause, remedy, Digests.sha256(bytes));
    }

    private static boolean startsWith(byte[] bytes, byte[] start) {
        return bytes.length >= start.length && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
    }
}
