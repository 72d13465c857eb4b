package dev.tideline.follows.feeds;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.people.PeopleApi;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Decides to whom an author's posts are pushed. An author is recorded as pulled before a post of his is skipped, and
 * stays so when he loses followers: their feeds lack that post, and only the pull brings it.
 */
@Component
class Audiences {
    private record Follower(long userId, long position) {}

    private record Standing(int followers, boolean pulled) {}

    private final JdbcClient jdbc;
    private final Changes changes;
    private final PullSettings settings;

    Audiences(JdbcClient jdbc, Changes changes, PullSettings settings) {
        this.jdbc = jdbc;
        this.changes = changes;
        this.settings = settings;
    }

    PeopleApi.Audience page(UserId author, long from, int limit) {
        if (isPulled(author)) {
            return new PeopleApi.Audience(true, List.of(), null);
        }
        List<Follower> followers = jdbc.sql(
                        "select user_id, position from follows where target_id = ? and position >= ? order by position limit ?")
                .params(author.value(), from, limit + 1)
                .query(Follower.class)
                .list();
        return new PeopleApi.Audience(
                false,
                followers.stream()
                        .limit(limit)
                        .map(follower -> new UserId(follower.userId()))
                        .toList(),
                followers.size() > limit ? followers.get(limit).position() : null);
    }

    Set<UserId> pulledAuthors() {
        return jdbc.sql("select user_id from pulled_authors")
                .query((row, number) -> new UserId(row.getLong(1)))
                .set();
    }

    private boolean isPulled(UserId author) {
        Standing standing = jdbc.sql(
                        "select followers, exists (select from pulled_authors where user_id = id) as pulled from users where id = ?")
                .param(author.value())
                .query(Standing.class)
                .optional()
                .orElse(new Standing(0, false));
        if (standing.pulled() || standing.followers() <= settings.pullThreshold()) {
            return standing.pulled();
        }
        changes.run(outbox -> {
            jdbc.sql("insert into pulled_authors (user_id) values (?) on conflict do nothing")
                    .param(author.value())
                    .update();
            outbox.add(new Event.PulledAuthorsChanged(author));
        });
        return true;
    }
}
