package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.Database;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.stack.TestStack;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/**
 * The schema before reposts and images is older than any recorded {@link Release}, so its rows are written out here.
 */
class FirstSchemaIT extends SystemTest {
    private static final String FIRST_SCHEMA = "3";

    private static final String POSTS = """
            insert into posts (id, author_id, text, link, created_at, visible_at, deleted_at)
            values (11, %1$d, 'Hello', null, '2026-01-02 03:04:05.678Z', '2026-01-02 03:04:05.678Z', null),
                   (12, %1$d, null, null, now(), now(), now());
            insert into idempotency_keys (user_id, key, body_digest, post_id) values (%1$d, 'k', 'cc73d97ee36bafad69b2749000b6bf2f', 11)
            """;
    private static final String PEOPLE = """
            insert into users (id, issuer, subject, identity, handle, display_name, followers, following)
            values (1, 'i', 's', '%s', 'ann', 'Ann', 0, 1), (2, 'i', 't', 'other', 'ben', null, 1, 0);
            insert into follows (user_id, target_id) values (1, 2)
            """;

    @Test
    void whatTheFirstReleaseStoredIsServedAndCanBeChanged() {
        String identity = tideline.people().text("select identity from users where id = ?", author.id());
        List<String> upgraded = Concurrently.run(
                2,
                i -> i == 0
                        ? upgrade(Tideline.POSTS, POSTS.formatted(author.id()))
                        : upgrade(Tideline.FOLLOWS, PEOPLE.formatted(identity)));
        try {
            Client posts = author.client().onPort(tideline.stack().port(upgraded.get(0)));
            Client people = author.client().onPort(tideline.stack().port(upgraded.get(1)));

            Reply post = posts.get("/posts/11").expect(200);
            assertThat(Stream.of("kind", "text", "created_at", "edited_at").map(post::text))
                    .containsExactly("original", "Hello", "2026-01-02T03:04:05.678Z", null);
            assertThat(posts.with("Idempotency-Key", "k")
                            .send("POST", "/posts", Map.of("text", "Hello"))
                            .expect(201)
                            .json())
                    .isEqualTo(post.json());
            posts.get("/posts/12").expectProblem(404, "not_found");
            posts.send("PATCH", "/posts/11", Map.of("text", "Hello again")).expect(200);

            assertThat(people.send("PATCH", "/users/me", Map.of("handle", "anna"))
                            .expect(200)
                            .text("display_name"))
                    .isEqualTo("Ann");
            assertThat(people.get("/users/me/following")
                            .json()
                            .at("/users/0/handle")
                            .stringValue())
                    .isEqualTo("ben");
        } finally {
            upgraded.parallelStream().forEach(tideline.stack()::stop);
        }
    }

    private static String upgrade(String service, String rows) {
        TestStack stack = tideline.stack();
        Database database = new Database(stack, service).create("first-" + service);
        Flyway.configure()
                .dataSource(database.url(), stack.jdbcUser(), stack.jdbcPassword())
                .locations(Stream.of("common", service)
                        .map(module -> "filesystem:../" + module + "/src/main/resources/db/migration")
                        .toArray(String[]::new))
                .target(FIRST_SCHEMA)
                .load()
                .migrate();
        database.run(rows);
        return stack.addReplica(service, Map.of("SPRING_DATASOURCE_URL", database.url()));
    }
}
