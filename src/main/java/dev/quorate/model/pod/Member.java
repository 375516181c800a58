package dev.quorate.model.pod;

/**
 * One pod. Its name is its identity: a member under another name has other data.
 *
 * @param template its index among the ensemble's templates
 * @param leftOut whether the engine's own list of members lacks it
 */
public record Member(String name, Role role, int template, boolean leftOut) {
    public enum Role {
        VOTER,
        /** It votes, and holds no data. */
        ARBITER,
        /** It holds data, and does not vote. ZooKeeper calls it an observer. */
        LEARNER;

        public static Role voterIf(boolean votes) {
            return votes ? VOTER : LEARNER;
        }
    }

    public Member(String name, Role role, int template) {
        this(name, role, template, false);
    }

    /** One of the only template. */
    public static Member voter(String name) {
        return new Member(name, Role.VOTER, 0);
    }

    public boolean votes() {
        return role != Role.LEARNER;
    }
}
