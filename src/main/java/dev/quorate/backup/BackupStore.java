package dev.quorate.backup;

import java.io.IOException;
import java.io.InputStream;

/** The place of one backup. A failure's message is a clause, and holds no credentials. */
public interface BackupStore {
    /** Nothing is at the place until all of it is. */
    void write(InputStream archive, long bytes) throws IOException;

    InputStream read() throws IOException;

    /** One that is gone already is no failure. */
    void delete() throws IOException;
}
