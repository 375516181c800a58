package dev.quorate.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code ci/fuzz} gives to Jazzer. The property {@code target} names one of {@link Target#ALL}. */
public final class Fuzz {
    private static final Target TARGET =
            Target.ALL.get(System.getProperty("target")).get();

    private Fuzz() {}

    /** Jazzer instruments each class as it loads, which must not count as a hang of the first input. */
    public static void fuzzerInitialize() throws Exception {
        for (String seed : TARGET.seeds()) {
            TARGET.run(seed.getBytes(UTF_8));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        TARGET.run(input);
    }

    /** Writes the seeds into a folder. */
    public static void main(String[] folder) throws IOException {
        List<String> seeds = TARGET.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.writeString(Path.of(folder[0], "seed-" + i), seeds.get(i));
        }
    }
}
