package dev.tideline.follows.relations;

import dev.tideline.common.events.Event;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.publicevents.PublicEvent;
import dev.tideline.follows.users.User;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Starts and ends follows and follow requests, and keeps the counts and versions in step. The caller must hold the
 * {@code Locks} on the pair of users and on the follower's row.
 */
@Component
class Follows {
    /** A worker's fill covers all the follows made by then, so waiting a little turns a spree into few fills. */
    private static final Duration REFILL_DELAY = Duration.ofSeconds(3);

    private final Edges edges;
    private final FollowerCounts followers;
    private final JdbcClient jdbc;

    Follows(Edges edges, FollowerCounts followers, JdbcClient jdbc) {
        this.edges = edges;
        this.followers = followers;
        this.jdbc = jdbc;
    }

    void request(User reader, User author, Outbox outbox) {
        if (edges.add(Relation.REQUEST, reader, author.id())) {
            outbox.announce(PublicEvent.relation(PublicEvent.Type.FOLLOW_REQUESTED, reader.userId(), author.userId()));
        }
    }

    void dropRequest(User reader, User author) {
        edges.remove(Relation.REQUEST, reader, author.id());
    }

    void start(User reader, User author, Outbox outbox) {
        dropRequest(reader, author);
        if (edges.add(Relation.FOLLOW, reader, author.id())) {
            countAndRefill(reader, author, +1, outbox);
            outbox.announce(PublicEvent.relation(PublicEvent.Type.FOLLOW_CREATED, reader.userId(), author.userId()));
        }
    }

    void end(User reader, User author, Outbox outbox) {
        dropRequest(reader, author);
        if (edges.remove(Relation.FOLLOW, reader, author.id())) {
            countAndRefill(reader, author, -1, outbox);
            outbox.announce(PublicEvent.relation(PublicEvent.Type.FOLLOW_DELETED, reader.userId(), author.userId()));
        }
    }

    /**
     * For a deleted account, whose posts reads leave out anyway: its millions of followers' feeds need no fill, and so
     * keep their versions. The app hears only of the account, not of each follow.
     */
    void erase(User reader, User author) {
        dropRequest(reader, author);
        if (edges.remove(Relation.FOLLOW, reader, author.id())) {
            count(reader, author, -1);
        }
    }

    private void countAndRefill(User reader, User author, int change, Outbox outbox) {
        count(reader, author, change);
        outbox.addDelayed(new Event.FolloweesChanged(reader.userId(), raiseVersion(reader, change > 0)), REFILL_DELAY);
    }

    private void count(User reader, User author, int change) {
        followers.add(author, change);
        jdbc.sql("update users set following = following + ? where id = ?")
                .params(change, reader.id())
                .update();
    }

    /**
     * Returns the reader's new graph version. Only a follow raises her follow version too: after an unfollow a feed has
     * too much, which reads filter out.
     */
    private long raiseVersion(User reader, boolean isFollow) {
        return jdbc.sql("""
                update users
                set graph_version = graph_version + 1,
                    follow_version = case when ? then graph_version + 1 else follow_version end
                where id = ?
                returning graph_version
                """).params(isFollow, reader.id()).query(Long.class).single();
    }
}
