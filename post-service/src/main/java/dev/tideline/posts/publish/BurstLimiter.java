package dev.tideline.posts.publish;

import dev.tideline.common.ids.ImportedIds;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps one author from flooding the top of his followers' feeds. A held-back post keeps its ID, and so its place. */
@Component
class BurstLimiter {
    private final JdbcClient jdbc;
    private final BurstSettings settings;

    BurstLimiter(JdbcClient jdbc, BurstSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    /**
     * How long to hold back this new post. The author's other transactions wait, so each counts those before it.
     * Imported posts do not count.
     */
    Duration delayOf(PostId post, UserId author) {
        if (settings.posts() == 0 || settings.delay().isZero()) {
            return Duration.ZERO;
        }
        jdbc.sql("select pg_advisory_xact_lock(?)")
                .param(author.value())
                .query()
                .singleRow();
        PostId start = Snowflakes.justBefore(Snowflakes.timeOf(post).minus(settings.delay()));
        int recent = jdbc.sql("""
                select count(*) from (
                    select from posts
                    where author_id = :author and id > :start and id & :mark <> :mark and deleted_at is null
                    limit :most) as recent
                """)
                .param("author", author.value())
                .param("start", start.value())
                .param("mark", ImportedIds.MARK)
                .param("most", settings.posts())
                .query(Integer.class)
                .single();
        return recent < settings.posts() ? Duration.ZERO : settings.delay();
    }
}
