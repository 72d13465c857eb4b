package dev.tideline.posts.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import dev.tideline.testservers.TestServers;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** On a million posts: half by 100 busy authors, half by 10,000 others, and the oldest by 5,000 quiet ones. */
class NewestPostsIT {
    private static final int POSTS = 1_000_000;
    private static final int FIRST_QUIET_AUTHOR = 20_000;
    private static final int LIMIT = 20;
    private static JdbcClient jdbc;

    @BeforeAll
    static void storeAMillionPosts() {
        TestServers.Database database = TestServers.newDatabase();
        DataSource connection =
                new SingleConnectionDataSource(database.url(), database.username(), database.password(), true);
        Flyway.configure()
                .dataSource(database.url(), database.username(), database.password())
                .load()
                .migrate();
        jdbc = JdbcClient.create(connection);
        jdbc.sql("set jit = off; alter table posts set unlogged").update();
        jdbc.sql("""
                insert into posts (id, author_id, text, created_at, visible_at, deleted_at)
                select id,
                       case when id <= 10000 then ? + id % 5000
                            when id % 2 = 0 then abs(hashint4(id)) % 100
                            else 100 + abs(hashint4(id)) % 10000 end,
                       'text', now(), now(), case when id % 13 = 0 then now() end
                from generate_series(1, ?) as id
                """).params(FIRST_QUIET_AUTHOR, POSTS).update();
        jdbc.sql("vacuum analyze posts").update();
    }

    @ParameterizedTest(name = "{1} followees from author {0}, below post {2}")
    @CsvSource({
        "0, 300, 2000000",
        "0, 300, 500000",
        "0, 5000, 2000000",
        "0, 5000, 500000",
        "20000, 300, 2000000",
        "20000, 5000, 2000000",
        "20000, 1, 2000000"
    })
    void itReadsOneIndexEntryAFolloweeAndAFewForThePage(long firstAuthor, int followees, long before) {
        String authors = LongStream.range(firstAuthor, firstAuthor + followees)
                .mapToObj(Long::toString)
                .collect(Collectors.joining(",", "'{", "}'"));
        for (String planning : List.of("force_custom_plan", "force_generic_plan")) {
            jdbc.sql("set plan_cache_mode = " + planning + "; deallocate all").update();
            jdbc.sql("prepare page (bigint[], bigint, bigint, int) as "
                            + NewestPosts.SQL
                                    .replace(":authors", "$1")
                                    .replace(":before", "$2")
                                    .replace(":after", "$3")
                                    .replace(":count", "$4"))
                    .update();
            JsonNode plan = new JsonMapper()
                    .readTree(jdbc.sql("explain (analyze, format json) execute page(%s, %d, 0, %d)"
                                    .formatted(authors, before, LIMIT + 1))
                            .query(String.class)
                            .single());

            List<JsonNode> scans = scansOfPosts(plan.get(0).get("Plan")).toList();
            assertThat(scans).as(planning).hasSize(2).allSatisfy(scan -> {
                assertThat(scan.path("Index Name").asString()).isEqualTo("posts_by_author");
                assertThat(scan.has("Filter")).isFalse();
            });
            double entries = scans.stream()
                    .mapToDouble(scan -> scan.get("Actual Rows").asDouble()
                            * scan.get("Actual Loops").asDouble())
                    .sum();
            assertThat(entries).as(planning).isBetween(1.0, followees + Math.pow(LIMIT + 1, 2));
        }
    }

    @Test
    void itEqualsThePlainQuery() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            int first = List.of(0, 90, 5_000, FIRST_QUIET_AUTHOR).get(random.nextInt(4));
            Set<UserId> authors = random.longs(1 + random.nextInt(30), first, first + 200)
                    .mapToObj(UserId::new)
                    .collect(Collectors.toSet());
            long before = random.nextInt(POSTS);
            long after = random.nextBoolean() ? 0 : Math.max(0, before - random.nextInt(5_000));
            int limit = 1 + random.nextInt(40);
            List<PostId> all = jdbc.sql(
                            "select id from posts where author_id = any(?) and deleted_at is null and id < ? and id > ? order by id + 0 desc limit ?")
                    .params(UserId.toArray(authors), before, after, limit + 1)
                    .query((row, number) -> new PostId(row.getLong(1)))
                    .list();

            Slice found = new NewestPosts(jdbc)
                    .find(new PostsApi.Query(authors, new PostId(before), new PostId(after), limit));

            assertThat(found.ids()).isEqualTo(all.stream().limit(limit).toList());
            assertThat(found.floor()).isEqualTo(all.size() > limit ? all.get(limit) : new PostId(after));
        }
    }

    private static Stream<JsonNode> scansOfPosts(JsonNode node) {
        return node.path("Relation Name").asString("").equals("posts")
                ? Stream.of(node)
                : node.path("Plans").valueStream().flatMap(NewestPostsIT::scansOfPosts);
    }
}
