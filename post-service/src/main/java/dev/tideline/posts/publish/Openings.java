package dev.tideline.posts.publish;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.ids.ImportedIds;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import dev.tideline.posts.announcement.Announcements;
import dev.tideline.posts.store.ErasedAuthors;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Opens the transaction of a new post. One round trip takes its locks, and then finds out all that decides what becomes
 * of the post.
 *
 * <p>It takes two locks on the author. A shared one keeps out his {@linkplain ErasedAuthors erasure}. An exclusive one
 * puts his posts in order, so each sees the idempotency keys of those before it, and counts them towards a burst. The
 * facts are read by a second statement, because a statement does not see what was committed while it waited.
 */
@Component
class Openings {

    private static final String SQL = """
            select from pg_advisory_xact_lock_shared(?) as against_erasure, pg_advisory_xact_lock(?) as his_turn;
            select clock_timestamp() as now,
                   exists (select from erased_authors where id_digest = ?) as is_erased,
                   exists (select from idempotency_keys where user_id = ? and key = ?) as has_key,
                   (select count(*) from (select from posts
                                          where author_id = ? and id > ? and id & %1$s <> %1$s and deleted_at is null
                                          limit ?) as not_imported) as recent_posts
            from set_config('application_name', '%2$s', true)
            """.formatted(ImportedIds.MARK, Announcements.POSTING);

    /**
     * @param id the {@linkplain Announcements watermark} stays below it until the post is delivered
     * @param mayBeARetry whether the request's key has been used before
     * @param delay how long the post is to be held back, so that its author cannot flood the top of a feed
     */
    record Opening(PostId id, boolean mayBeARetry, Duration delay) {}

    private record Facts(Instant now, boolean isErased, boolean hasKey, int recentPosts) {}

    private final JdbcTemplate jdbc;
    private final Snowflakes snowflakes;
    private final BurstSettings bursts;
    private final Clock clock;

    Openings(JdbcTemplate jdbc, Snowflakes snowflakes, BurstSettings bursts, Clock clock) {
        this.jdbc = jdbc;
        this.snowflakes = snowflakes;
        this.bursts = bursts;
        this.clock = clock;
    }

    Opening open(UserId author, Optional<IdempotencyKey> key) {
        Facts facts = requireNonNull(jdbc.execute(SQL, (PreparedStatement statements) -> ask(statements, author, key)));
        if (facts.isErased()) {
            throw Problem.profileRequired();
        }
        PostId id = new PostId(snowflakes.nextNotBefore(facts.now()));
        return new Opening(id, facts.hasKey(), bursts.delayAfter(facts.recentPosts()));
    }

    private Facts ask(PreparedStatement statements, UserId author, Optional<IdempotencyKey> key) throws SQLException {
        Object[] params = {
            ErasedAuthors.lockOf(author),
            author.value(),
            ErasedAuthors.digestOf(author),
            author.value(),
            key.map(IdempotencyKey::value).orElse(""),
            author.value(),
            Snowflakes.justBefore(clock.instant().minus(bursts.delay())).value(),
            bursts.posts()
        };
        new ArgumentPreparedStatementSetter(params).setValues(statements);
        statements.execute();
        statements.getMoreResults();
        try (ResultSet row = statements.getResultSet()) {
            row.next();
            return new Facts(
                    row.getObject("now", OffsetDateTime.class).toInstant(),
                    row.getBoolean("is_erased"),
                    row.getBoolean("has_key"),
                    row.getInt("recent_posts"));
        }
    }
}
