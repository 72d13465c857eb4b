package dev.tideline.bench.data;

import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import java.time.Instant;

/** The IDs and names of numbered users. They are as long as real ones, because keys and pages are made of them. */
public final class Users {
    private static final long FIRST_ID =
            Snowflakes.justBefore(Instant.parse("2024-01-01T00:00:00Z")).value() + 1;
    private static final long ID_STEP = 997L << 22;

    private Users() {}

    public static UserId id(int user) {
        return new UserId(FIRST_ID + user * ID_STEP);
    }

    public static int numberOf(long id) {
        return Math.toIntExact((id - FIRST_ID) / ID_STEP);
    }

    public static String subject(int user) {
        return "subject-" + user;
    }

    public static String handle(int user) {
        return "person_" + user;
    }

    public static String displayName(int user) {
        return "Person No. " + user;
    }
}
