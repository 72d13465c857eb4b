package dev.tideline.posts.publish;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Insert;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.posts.store.Expiry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Remembers for a week which post each {@code Idempotency-Key} has made, so that a retry gets the same one. */
@Component
class IdempotencyKeys {
    private static final int DAYS = 7;

    /** @param madePost false if the request found the post already there */
    record Use(String bodyDigest, long postId, boolean madePost) {}

    /** One request, which may be the repetition of another. One without a key never is. */
    interface Attempt {
        /** The earlier use of its key. Refuses one with another body. */
        default Optional<Use> earlier() {
            return Optional.empty();
        }

        /** Records what has come of it. Its transaction must hold the author's turn, and have found no earlier use. */
        default void record(PostId post, boolean madePost, Outbox outbox) {}
    }

    private static final Attempt WITHOUT_A_KEY = new Attempt() {};

    private final JdbcClient jdbc;
    private final Expiry expiry;

    IdempotencyKeys(JdbcClient jdbc, Expiry expiry) {
        this.jdbc = jdbc;
        this.expiry = expiry;
    }

    Attempt attempt(UserId user, Optional<IdempotencyKey> key, Draft draft) {
        return key.<Attempt>map(given -> new Keyed(jdbc, user.value(), given.value(), draft.digest()))
                .orElse(WITHOUT_A_KEY);
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.SECONDS)
    void forgetExpired() {
        expiry.deleteOlderThan(DAYS, "idempotency_keys", "created_at");
    }

    private record Keyed(JdbcClient jdbc, long user, String key, String bodyDigest) implements Attempt {
        @Override
        public Optional<Use> earlier() {
            Optional<Use> earlier =
                    jdbc.sql("""
                    select body_digest, post_id, made_post from idempotency_keys
                    where user_id = ? and key = ? and created_at >= now() - make_interval(days => ?)
                    """).params(user, key, DAYS).query(Use.class).optional();
            if (earlier.isPresent() && !earlier.get().bodyDigest().equals(bodyDigest)) {
                throw new Problem(Code.IDEMPOTENCY_MISMATCH, "This Idempotency-Key has been used with another body.");
            }
            return earlier;
        }

        /**
         * Only a replica of release 0.2.0 can have come in between, since it records a key before it waits for the turn.
         * One of the two requests then gets a 503: from here, or when Postgres ends their deadlock.
         */
        @Override
        public void record(PostId post, boolean madePost, Outbox outbox) {
            outbox.takeAlong(new Insert(
                    """
                    insert into idempotency_keys as used (user_id, key, body_digest, post_id, made_post)
                    values (?, ?, ?, ?, ?)
                    on conflict (user_id, key) do update
                    set body_digest = excluded.body_digest, post_id = excluded.post_id, made_post = excluded.made_post,
                        created_at = now()
                    where used.created_at < now() - make_interval(days => ?)
                    """,
                    List.of(user, key, bodyDigest, post.value(), madePost, DAYS),
                    () -> Problem.unavailable("This Idempotency-Key", null)));
        }
    }
}
