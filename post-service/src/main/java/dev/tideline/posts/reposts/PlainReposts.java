package dev.tideline.posts.reposts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.posts.store.OldPost;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The rule of one plain repost for each user and post, for many reposts at once. */
@API(status = INTERNAL)
@Component
public class PlainReposts {
    private static final String PAIRS = "(author_id, original_id) in (select * from unnest(?::bigint[], ?::bigint[]))";
    private static final String IS_LIVE = "exists (select from posts where id = post_id and deleted_at is null)";

    /** What only one post may be. */
    public record Claim(UserId author, PostId original) {}

    private final JdbcClient jdbc;

    PlainReposts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Set<Claim> takenAmong(List<Claim> claims) {
        return withPairs("select author_id, original_id from plain_reposts where " + PAIRS + " and " + IS_LIVE, claims)
                .query((row, number) -> new Claim(new UserId(row.getLong(1)), new PostId(row.getLong(2))))
                .set();
    }

    /**
     * Records the plain reposts among these posts, before they are stored. Throws {@link ConcurrencyFailureException} if
     * a user has just made one of them herself.
     */
    public void claimFor(List<OldPost> posts) {
        List<OldPost> plain =
                posts.stream().filter(post -> post.standsFor().isPresent()).toList();
        List<Claim> claims = plain.stream()
                .map(post ->
                        new Claim(post.author(), post.standsFor().orElseThrow().id()))
                .toList();
        withPairs("delete from plain_reposts where " + PAIRS + " and not " + IS_LIVE, claims)
                .update();
        int recorded = withPairs("""
                insert into plain_reposts (author_id, original_id, post_id)
                select * from unnest(?::bigint[], ?::bigint[], ?::bigint[]) on conflict do nothing
                """, claims)
                .param(plain.stream().mapToLong(post -> post.id().value()).toArray())
                .update();
        if (recorded < claims.size()) {
            throw new ConcurrencyFailureException("A plain repost has just been made");
        }
    }

    private JdbcClient.StatementSpec withPairs(String sql, List<Claim> claims) {
        return jdbc.sql(sql)
                .param(claims.stream()
                        .mapToLong(claim -> claim.author().value())
                        .toArray())
                .param(claims.stream()
                        .mapToLong(claim -> claim.original().value())
                        .toArray());
    }
}
