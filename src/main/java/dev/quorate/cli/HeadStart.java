package dev.quorate.cli;

import dev.quorate.manifest.text.Digests;
import dev.quorate.model.profile.EngineProfiles;
import java.math.BigDecimal;
import java.util.List;

/** Loads on another core what any lint will soon wait for, while the first finds and reads its files. */
final class HeadStart {
    private HeadStart() {}

    static void begin() {
        Thread loader = new Thread(HeadStart::load, "head-start");
        loader.setDaemon(true);
        // The run fails by itself if it needs what failed here.
        loader.setUncaughtExceptionHandler((thread, failure) -> {});
        loader.start();
    }

    private static void load() {
        // The engines that need no cue are those that every workload is tried against.
        var unused =
                List.of(BigDecimal.ONE, List.copyOf(EngineProfiles.builtIn().suggestedBy("")), Digests.sha256());
    }
}
