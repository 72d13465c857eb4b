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

/** Remembers for a week which post each key made. */
@Component
class IdempotencyKeys {
    private static final int DAYS = 7;

    private record Use(String bodyDigest, long postId) {}

    private final JdbcClient jdbc;
    private final Expiry expiry;

    IdempotencyKeys(JdbcClient jdbc, Expiry expiry) {
        this.expiry = expiry;
        this.jdbc = jdbc;
    }

    /**
     * Records the key for a new post, or returns the post that it has made before. It runs in the post's transaction,
     * so a request with the same key waits here until that one has committed or failed.
     */
    Optional<PostId> claim(UserId user, IdempotencyKey key, Draft draft, PostId newPost) {
        int recorded = jdbc.sql("""
                insert into idempotency_keys as used (user_id, key, body_digest, post_id) values (?, ?, ?, ?)
                on conflict (user_id, key) do update
                set body_digest = excluded.body_digest, post_id = excluded.post_id, created_at = now()
                where used.created_at < now() - make_interval(days => ?)
                """)
                .params(user.value(), key.value(), draft.digest(), newPost.value(), DAYS)
                .update();
        if (recorded == 1) {
            return Optional.empty();
        }
        Use earlier = jdbc.sql("select body_digest, post_id from idempotency_keys where user_id = ? and key = ?")
                .params(user.value(), key.value())
                .query(Use.class)
                .single();
        if (!earlier.bodyDigest().equals(draft.digest())) {
            throw new Problem(Code.IDEMPOTENCY_MISMATCH, "This Idempotency-Key has been used with another body.");
        }
        return Optional.of(new PostId(earlier.postId()));
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.SECONDS)
    void forgetExpired() {
        expiry.deleteOlderThan(DAYS, "idempotency_keys", "created_at");
    }
}
