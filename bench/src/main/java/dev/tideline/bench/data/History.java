package dev.tideline.bench.data;

import dev.tideline.common.ids.Snowflakes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The posts that exist before a run: 50 a user on average, by authors drawn evenly, over one month in the past. */
public final class History {
    private static final int POSTS_PER_USER = 50;
    private static final long FIRST_ID =
            Snowflakes.justBefore(Instant.parse("2025-01-01T00:00:00Z")).value() + 1;
    private static final int BITS_BELOW_TIME = 22;

    private final int users;
    private final int[] authors;
    private final long idStep;

    public History(int users, long seed) {
        this.users = users;
        this.authors = new SplittableRandom(~seed)
                .ints((long) users * POSTS_PER_USER, 0, users)
                .toArray();
        this.idStep = (Duration.ofDays(30).toMillis() / authors.length) << BITS_BELOW_TIME;
    }

    public int size() {
        return authors.length;
    }

    /** Posts are numbered from 0, the oldest first. */
    public Posting post(int number) {
        return new Posting(idOf(number), authors[number], Texts.of(idOf(number)));
    }

    public Posting withId(long id) {
        return post(Math.toIntExact((id - FIRST_ID) / idStep));
    }

    public long lastId() {
        return idOf(size() - 1);
    }

    /** For each user the IDs of his posts, the oldest first. */
    public long[][] idsByAuthor() {
        int[] counts = new int[users];
        Arrays.stream(authors).forEach(author -> counts[author]++);
        long[][] ids = Arrays.stream(counts).mapToObj(long[]::new).toArray(long[][]::new);
        for (int number = size() - 1; number >= 0; number--) {
            ids[authors[number]][--counts[authors[number]]] = idOf(number);
        }
        return ids;
    }

    private long idOf(int number) {
        return FIRST_ID + number * idStep;
    }
}
