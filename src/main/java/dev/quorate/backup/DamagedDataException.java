package dev.quorate.backup;

import java.io.IOException;

/** The data itself is unfit, so reading it again would not help. The message is a clause. */
public final class DamagedDataException extends IOException {
    private static final long serialVersionUID = 1;

    public DamagedDataException(String cause) {
        super(cause);
    }
}
