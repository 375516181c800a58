package dev.quorate.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Input or output cannot be had at all. The message is for the user. */
public final class SourceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SourceException(String message) {
        super(message);
    }

    public SourceException(String what, IOException cause) {
        super(what + ": " + reason(cause), cause);
    }

    /** The cause in plain words, without the path that Java repeats in it. */
    static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }
}
