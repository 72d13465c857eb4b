package dev.tideline.follows.feeds;

import static java.util.function.Predicate.not;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi.Audience;
import dev.tideline.common.people.PeopleApi.Chunk;
import dev.tideline.follows.pulling.PulledAuthors;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * To whom a post is pushed. Whoever follows after the post was committed gets it by a fill, so a list or a set of
 * chunks made later than that lacks nobody who needs the push.
 */
@Component
class Audiences {
    private static final Audience LARGE = new Audience(Audience.Size.LARGE, List.of());
    private static final Audience PULLED = new Audience(Audience.Size.PULLED, List.of());

    private final JdbcClient jdbc;
    private final PulledAuthors pulled;

    Audiences(JdbcClient jdbc, PulledAuthors pulled) {
        this.jdbc = jdbc;
        this.pulled = pulled;
    }

    List<Audience> ofNewPosts(List<UserId> authors, int largeAbove) {
        return of(authors, pulled.skippedAmong(authors), largeAbove);
    }

    List<Audience> ofImportedPosts(List<UserId> authors, int largeAbove) {
        return of(authors, pulled.skippedInImports(authors), largeAbove);
    }

    private List<Audience> of(List<UserId> authors, Set<UserId> skipped, int largeAbove) {
        Iterator<Audience> pushed = ifPushed(
                        authors.stream().filter(not(skipped::contains)).toList(), largeAbove)
                .iterator();
        return authors.stream()
                .map(author -> skipped.contains(author) ? PULLED : pushed.next())
                .toList();
    }

    private List<Audience> ifPushed(List<UserId> authors, int largeAbove) {
        return jdbc.sql("""
                        select array(select user_id from follows where target_id = author order by position limit ?)
                        from unnest(cast(? as bigint[])) with ordinality as asked (author, place)
                        order by place
                        """)
                .param(largeAbove + 1L)
                .param(UserId.toArray(authors))
                .query((row, number) -> {
                    Long[] followers = (Long[]) row.getArray(1).getArray();
                    return followers.length > largeAbove
                            ? LARGE
                            : new Audience(
                                    Audience.Size.SMALL,
                                    Stream.of(followers).map(UserId::new).toList());
                })
                .list();
    }

    /** Hops through the index from the start of one chunk to the start of the next. */
    List<Chunk> chunks(UserId author, int size) {
        return jdbc.sql("""
                with recursive starts (position) as (
                    select min(position) from follows where target_id = :author
                    union all
                    select (select position from follows where target_id = :author and position >= starts.position
                            order by position offset :size limit 1)
                    from starts where position is not null)
                select position as "from",
                       coalesce(lead(position) over (order by position),
                                (select max(position) + 1 from follows where target_id = :author)) as until
                from starts where position is not null
                """)
                .param("author", author.value())
                .param("size", size)
                .query(Chunk.class)
                .list();
    }

    long[] followers(UserId author, long from, long until) {
        return jdbc.sql(
                        "select array(select user_id from follows where target_id = ? and position >= ? and position < ?)")
                .params(author.value(), from, until)
                .query((row, number) -> Stream.of((Long[]) row.getArray(1).getArray())
                        .mapToLong(Long::longValue)
                        .toArray())
                .single();
    }
}
