package dev.tideline.follows.directory;

import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.problems.Problem;
import dev.tideline.follows.relations.Edges;
import dev.tideline.follows.relations.Relation;
import dev.tideline.follows.users.User;
import dev.tideline.follows.users.Users;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Shows users to one another. */
@Component
class Directory {
    private record Standing(long id, boolean following, boolean followedBy, boolean blocked, boolean muted) {
        UserReply.Relationship relationship() {
            return new UserReply.Relationship(following, followedBy, blocked, muted);
        }
    }

    private final Users users;
    private final Edges edges;
    private final JdbcClient jdbc;
    private final ImageUrls urls;

    Directory(Users users, Edges edges, JdbcClient jdbc, ImageUrls urls) {
        this.users = users;
        this.edges = edges;
        this.jdbc = jdbc;
        this.urls = urls;
    }

    /** To somebody whom she blocks, a user does not exist. */
    User visibleTo(User me, Optional<User> found) {
        return found.filter(user -> !edges.exists(Relation.BLOCK, user, me.id()))
                .orElseThrow(Problem::noSuchUser);
    }

    UserReply showOwn(User me) {
        return UserReply.of(me, urls, null);
    }

    UserReply show(User me, User user) {
        return UserReply.of(user, urls, relationships(me, List.of(user.id())).get(user.id()));
    }

    /** Keeps the order of the IDs. */
    List<UserReply> show(User me, List<Long> ids) {
        Map<Long, UserReply.Relationship> relationships = relationships(me, ids);
        return users.findAllById(ids).stream()
                .sorted(Comparator.comparingInt(user -> ids.indexOf(user.id())))
                .map(user -> UserReply.of(user, urls, relationships.get(user.id())))
                .toList();
    }

    private Map<Long, UserReply.Relationship> relationships(User me, List<Long> others) {
        return jdbc
                .sql("""
                select other as id,
                       exists (select from follows where user_id = :me and target_id = other) as following,
                       exists (select from follows where user_id = other and target_id = :me) as followed_by,
                       exists (select from blocks where user_id = :me and target_id = other) as blocked,
                       exists (select from mutes where user_id = :me and target_id = other) as muted
                from unnest(cast(:others as bigint[])) as other
                where other <> :me
                """)
                .param("me", me.id())
                .param("others", others.stream().mapToLong(Long::longValue).toArray())
                .query(Standing.class)
                .list()
                .stream()
                .collect(Collectors.toMap(Standing::id, Standing::relationship));
    }
}
