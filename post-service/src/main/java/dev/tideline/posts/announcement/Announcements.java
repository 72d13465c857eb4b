package dev.tideline.posts.announcement;

import static java.util.stream.Collectors.toMap;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Progress;
import dev.tideline.common.problems.Problem;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Names the ID up to which all posts have reached Kafka. The workers make the watermark from it. A post is first in an
 * open transaction, then perhaps held back, then in the outbox, then in Kafka. Looking in that order misses none.
 *
 * <p>Only the database's clock matters. A posting transaction makes itself known, then asks the time, and takes an ID
 * that is no older. So a transaction that is not seen here will have an ID newer than the look.
 */
@Component
public class Announcements {
    /** The application name by which a posting transaction makes itself known. */
    @API(status = INTERNAL)
    public static final String POSTING = "tideline-posting";

    /** Leaps from each author to the next, and so reads one index entry for each, however much he has posted. */
    static final String OLDEST_HELD = """
            with recursive oldest as (
                (select author_id, id from posts where deleted_at is null and is_held order by author_id, id limit 1)
              union all
                select next.author_id, next.id
                from oldest,
                     lateral (select author_id, id from posts
                              where deleted_at is null and is_held and author_id > oldest.author_id
                              order by author_id, id limit 1) as next)
            select author_id, id from oldest order by id limit ?
            """;

    /** The same for releases that are still in the outbox, where an event's key is its author. */
    static final String OLDEST_BEING_RELEASED = """
            with recursive oldest as (
                (select key, released_post from outbox where released_post is not null order by key, released_post limit 1)
                union all
                select next.key, next.released_post
                from oldest,
                     lateral (select key, released_post from outbox
                              where released_post is not null and key > oldest.key
                              order by key, released_post limit 1) as next)
            select cast(key as bigint) as author_id, released_post as id from oldest order by id limit ?
            """;

    static final String OLDEST_UNSENT = """
            select clock_timestamp() as as_of, least(?, min(new_post) - 1) as up_to from outbox
            """;

    private record Held(long authorId, long id) {}

    private static final Comparator<Held> BY_ID = Comparator.comparingLong(Held::id);

    private record Sent(Instant asOf, long upTo) {}

    private final JdbcClient jdbc;
    private final Snowflakes snowflakes;
    private final AnnouncementSettings settings;

    Announcements(JdbcClient jdbc, Snowflakes snowflakes, AnnouncementSettings settings) {
        this.jdbc = jdbc;
        this.snowflakes = snowflakes;
        this.settings = settings;
    }

    /**
     * Issues the ID for a post in the current transaction. The watermark stays below it until it is delivered.
     *
     * @deprecated publishing does this in one round trip with its other checks
     */
    @Deprecated
    public PostId reserveId() {
        Instant now = jdbc.sql("select clock_timestamp() from set_config('application_name', ?, true)")
                .param(POSTING)
                .query(Instant.class)
                .single();
        return new PostId(snowflakes.nextNotBefore(now));
    }

    public PostId announced() {
        return progress().upTo();
    }

    /** Which posts are in Kafka. */
    @API(status = INTERNAL)
    public Progress progress() {
        Instant oldestOpen = startOfOldestPosting(jdbc)
                .orElseThrow(() -> Problem.unavailable("The start of a transaction by another database role", null));
        PostId committed = Snowflakes.justBefore(oldestOpen.minus(settings.clockMargin()));
        List<Held> held = oldestHeldOfEachAuthor();
        Sent sent = jdbc.sql(OLDEST_UNSENT)
                .param(committed.value())
                .query(Sent.class)
                .single();
        long upTo = held.stream()
                .skip(Progress.MOST_AUTHORS)
                .mapToLong(unlisted -> unlisted.id() - 1)
                .reduce(sent.upTo(), Math::min);
        return new Progress(
                new PostId(upTo),
                held.stream()
                        .limit(Progress.MOST_AUTHORS)
                        .collect(toMap(oldest -> new UserId(oldest.authorId()), oldest -> new PostId(oldest.id()))),
                sent.asOf());
    }

    /**
     * The present time if there is none. Empty while one is open whose start Postgres hides, because another role runs it,
     * as when passwords are changed by changing roles. The watermark then waits for the next look.
     */
    static Optional<Instant> startOfOldestPosting(JdbcClient jdbc) {
        return jdbc.sql("""
                select least(now(), min(xact_start)) from pg_stat_activity
                where datname = current_database() and application_name = ?
                having count(*) = count(backend_start)
                """).param(POSTING).query(Instant.class).optional();
    }

    /** Oldest first. It has one author more than can be published, if there are that many. */
    private List<Held> oldestHeldOfEachAuthor() {
        Map<Long, Held> oldest = new HashMap<>();
        for (String query : List.of(OLDEST_HELD, OLDEST_BEING_RELEASED)) {
            for (Held held : jdbc.sql(query)
                    .param(Progress.MOST_AUTHORS + 1)
                    .query(Held.class)
                    .list()) {
                oldest.merge(held.authorId(), held, BinaryOperator.minBy(BY_ID));
            }
        }
        return oldest.values().stream().sorted(BY_ID).toList();
    }
}
