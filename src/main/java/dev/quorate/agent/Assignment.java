package dev.quorate.agent;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.job.JobOrder;
import java.util.Locale;

/** What a Job is told, in one variable. It holds no secret. */
public record Assignment(String engine, ClusterNames cluster, JobOrder order) {
    public static final String VARIABLE = "QUORATE_ASSIGNMENT";

    /** The containers of a Job, each of which runs the agent with its name as the argument. */
    public enum Stage {
        /** All of a backup, a reading or a deletion. */
        RUN,
        FETCH,
        CAPTURE,
        INSTALL;

        public String container() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
