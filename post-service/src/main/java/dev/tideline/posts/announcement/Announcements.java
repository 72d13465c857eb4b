package dev.tideline.posts.announcement;

import dev.tideline.common.events.Lane;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * A post is first in an open transaction, then in the outbox, then in Kafka. Looking in that order misses none.
 *
 * <p>Only the database's clock matters. A posting transaction makes itself known, then asks the time, and takes an ID
 * that is no older. So a transaction that is not seen here will have an ID newer than the look.
 */
@Component
public class Announcements {
    private static final String POSTING = "tideline-posting";

    private final JdbcClient jdbc;
    private final Snowflakes snowflakes;
    private final AnnouncementSettings settings;

    Announcements(JdbcClient jdbc, Snowflakes snowflakes, AnnouncementSettings settings) {
        this.jdbc = jdbc;
        this.snowflakes = snowflakes;
        this.settings = settings;
    }

    /** Issues the ID for a post in the current transaction. The watermark stays below it until it is delivered. */
    public PostId reserveId() {
        Instant now = jdbc.sql("select clock_timestamp() from set_config('application_name', ?, true)")
                .param(POSTING)
                .query(Instant.class)
                .single();
        return new PostId(snowflakes.nextNotBefore(now));
    }

    public PostId announced() {
        Instant oldestOpen = jdbc.sql(
                        "select least(now(), min(xact_start)) from pg_stat_activity where datname = current_database() and application_name = ?")
                .param(POSTING)
                .query(Instant.class)
                .single();
        PostId committed = Snowflakes.justBefore(oldestOpen.minus(settings.clockMargin()));
        return new PostId(jdbc.sql("""
                select least(?, min(cast(event ->> 'post_id' as bigint)) - 1)
                from outbox, cast(payload as jsonb) as event
                where topic = ? and due_at <= now() and event ->> 'type' = 'post_published'
                """)
                .params(committed.value(), Lane.POSTS.topic())
                .query(Long.class)
                .single());
    }
}
