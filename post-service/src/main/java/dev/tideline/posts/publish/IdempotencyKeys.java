package dev.tideline.posts.publish;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.posts.store.Expiry;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Remembers for a week what came of each key. */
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

        /**
         * Records the key for a new post, or returns its earlier use. It runs in the post's transaction, so a request
         * with the same key waits here until that one has committed or failed.
         */
        default Optional<Use> claim(PostId newPost) {
            return Optional.empty();
        }

        /** Notes that, having claimed its key, it found its post already there. */
        default void pointAt(PostId existing) {}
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

        @Override
        public Optional<Use> claim(PostId newPost) {
            int recorded = jdbc.sql("""
                    insert into idempotency_keys as used (user_id, key, body_digest, post_id) values (?, ?, ?, ?)
                    on conflict (user_id, key) do update
                    set body_digest = excluded.body_digest, post_id = excluded.post_id, made_post = true, created_at = now()
                    where used.created_at < now() - make_interval(days => ?)
                    """)
                    .params(user, key, bodyDigest, newPost.value(), DAYS)
                    .update();
            return recorded == 1 ? Optional.empty() : Optional.of(earlier().orElseThrow());
        }

        @Override
        public void pointAt(PostId existing) {
            jdbc.sql("update idempotency_keys set post_id = ?, made_post = false where user_id = ? and key = ?")
                    .params(existing.value(), user, key)
                    .update();
        }
    }
}
