package dev.tideline.follows.pulling;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.follows.users.Locks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The authors with so many followers that readers pull their posts, and no feed gets a push. An author joins this set
 * before a post of his is skipped, and stays when he loses followers: their feeds lack that post, and only the pull
 * brings it. He leaves in three steps, so that it is always in one place or the other: pushes resume, a worker drops
 * his followers' feeds, and only then is he taken out.
 */
@Component
public class PulledAuthors {
    /** Readers refresh their copy of the set four times a second. This leaves room for a busy or paused process. */
    private static final Duration UNTIL_READERS_KNOW = Duration.ofSeconds(5);

    private record Standing(long id, boolean skipped, boolean overThreshold, boolean knownToReaders) {

        boolean hasJustCrossed() {
            return overThreshold && !skipped;
        }
    }

    private final JdbcClient jdbc;
    private final LockWaits waits;
    private final Locks locks;
    private final Snowflakes snowflakes;
    private final PullSettings settings;

    PulledAuthors(JdbcClient jdbc, LockWaits waits, Locks locks, Snowflakes snowflakes, PullSettings settings) {
        this.jdbc = jdbc;
        this.waits = waits;
        this.locks = locks;
        this.snowflakes = snowflakes;
        this.settings = settings;
    }

    public Set<UserId> all() {
        return jdbc.sql("select user_id from pulled_authors")
                .query((row, number) -> new UserId(row.getLong(1)))
                .set();
    }

    /** @deprecated the product asks about many authors at once */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Its replacement is internal.
    public boolean skips(UserId author) {
        return skippedAmong(List.of(author)).contains(author);
    }

    /** Those of these authors whose new posts are skipped. One who has passed the threshold is added first. */
    @API(status = INTERNAL)
    public Set<UserId> skippedAmong(List<UserId> authors) {
        return addThoseWhoCrossed(authors).stream()
                .filter(standing -> standing.overThreshold() || standing.skipped())
                .map(standing -> new UserId(standing.id()))
                .collect(Collectors.toSet());
    }

    /**
     * Those of these authors whose imported posts are skipped. One who has passed the threshold is added, but his posts
     * are pushed for a little longer. A reader with an older copy of the set would miss them, and nothing would tell her,
     * since they lie below the watermark.
     */
    @API(status = INTERNAL)
    public Set<UserId> skippedInImports(List<UserId> authors) {
        return addThoseWhoCrossed(authors).stream()
                .filter(standing -> standing.skipped() && standing.knownToReaders())
                .map(standing -> new UserId(standing.id()))
                .collect(Collectors.toSet());
    }

    void pull(UserId author) {
        if (standingOf(author).isEmpty()) {
            throw Problem.noSuchUser();
        }
        add(author);
    }

    void resumePushing(UserId author) {
        if (standingOf(author).orElseThrow(Problem::noSuchUser).overThreshold()) {
            throw new Problem(
                    Code.LIMIT_REACHED,
                    "This author is over the threshold, so his next post would pull him again. Raise it first.");
        }
        waits.run(outbox -> {
            long attempt = snowflakes.next();
            if (jdbc.sql("update pulled_authors set resuming = ? where user_id = ?")
                            .params(attempt, author.value())
                            .update()
                    == 1) {
                outbox.add(new Event.PushResumed(author, attempt, 0));
            }
        });
    }

    public void finishResuming(UserId author, long attempt) {
        waits.run(outbox -> {
            jdbc.sql("delete from pulled_authors where user_id = ? and resuming = ?")
                    .params(author.value(), attempt)
                    .update();
            outbox.add(new Event.PulledAuthorsChanged(author));
        });
    }

    /** For a deleted account, in the transaction that deletes it. */
    public void forget(UserId author, Outbox outbox) {
        if (jdbc.sql("delete from pulled_authors where user_id = ?")
                        .param(author.value())
                        .update()
                > 0) {
            outbox.add(new Event.PulledAuthorsChanged(author));
        }
    }

    /** Returns how they stood before. */
    private List<Standing> addThoseWhoCrossed(List<UserId> authors) {
        List<Standing> standings = standingsOf(authors);
        standings.stream().filter(Standing::hasJustCrossed).forEach(standing -> add(new UserId(standing.id())));
        return standings;
    }

    private void add(UserId author) {
        waits.run(outbox -> locks.sharedAccount(author).ifPresent(live -> {
            jdbc.sql(
                            "insert into pulled_authors (user_id) values (?) on conflict (user_id) do update set resuming = null")
                    .param(author.value())
                    .update();
            outbox.add(new Event.PulledAuthorsChanged(author));
        }));
    }

    private Optional<Standing> standingOf(UserId author) {
        return standingsOf(List.of(author)).stream().findAny();
    }

    private List<Standing> standingsOf(List<UserId> authors) {
        return jdbc.sql("""
                        select id,
                               user_id is not null and resuming is null as skipped,
                               followers + unfolded_followers(id)
                                   > coalesce((select followers from pull_threshold), ?) as over_threshold,
                               coalesce(since < now() - ? * interval '1 ms', false) as known_to_readers
                        from users left join pulled_authors on user_id = id
                        where id = any(?) and deleted_at is null
                        """)
                .params(settings.pullThreshold(), UNTIL_READERS_KNOW.toMillis())
                .param(UserId.toArray(authors))
                .query(Standing.class)
                .list();
    }
}
