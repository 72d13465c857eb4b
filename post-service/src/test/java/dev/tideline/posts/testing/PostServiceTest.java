package dev.tideline.posts.testing;

import static org.awaitility.Awaitility.await;

import dev.tideline.common.events.Lane;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.posts.PostService;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.neighbours.InMemoryPeople;
import dev.tideline.testkit.neighbours.InMemorySubjects;
import dev.tideline.testkit.neighbours.SharedCache;
import dev.tideline.testkit.service.RunningService;
import dev.tideline.testkit.service.Setup;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Shares one post-service between test classes. Its servers are real, and follow-service is in memory. */
public abstract class PostServiceTest {
    protected static final int BURST = 300;
    protected static final InMemorySubjects subjects = new InMemorySubjects();
    protected static final ImageStore store = new ImageStore();
    protected static final InMemoryPeople people;
    protected static final Database database;
    protected static final RunningService service;

    static {
        SharedCache cache = new SharedCache();
        people = new InMemoryPeople(cache);
        Setup setup = new Setup(PostService.class, cache.url())
                .beside(people)
                .beside(subjects)
                .with("FEED_BURST_POSTS", BURST)
                .with("TIDELINE_EVENTS_ENABLED", true);
        database = setup.addDatabase();
        store.addTo(setup);
        service = setup.start();
        database.run("""
                create table committed_events (like outbox);
                create function keep_event() returns trigger language plpgsql as
                    'begin insert into committed_events values (new.*); return null; end';
                create trigger keep_events after insert on outbox for each row execute function keep_event()
                """);
    }

    protected final User reader = signUp();
    protected final User author = signUp();

    protected static User signUp() {
        User user = service.signUpWith(people);
        subjects.add(user.id(), user.handle());
        return user;
    }

    /** The app's backend, as it acts for this user. */
    protected static Client backendOf(User user) {
        return service.actingFor(user.handle());
    }

    protected static String newExternalId() {
        return UUID.randomUUID().toString();
    }

    /** Gives the user so many recent posts that her next is held back. */
    protected static void flood(User user) {
        long first = Snowflakes.justBefore(Instant.now().minusSeconds(60)).value() + (900 << 12);
        database.run(
                "insert into posts (id, author_id, text, created_at, visible_at) select ? + n, ?, 'Flood', now(), now() from generate_series(1, ?) as n",
                first,
                user.id(),
                BURST);
    }

    /** All that has been committed to the outbox for that topic and mentions this user, in order. */
    protected static List<JsonNode> eventsOf(User user, Lane lane) {
        return database
                .texts(
                        "select payload from committed_events where topic = ? and strpos(payload, ?) > 0 order by id",
                        lane.topic(),
                        "\"" + user.id() + "\"")
                .stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    /** Deletes the account, and erases its rows as a worker would. */
    protected static void erase(User user) {
        people.delete(user);
        await().until(() -> service.internal()
                .send("POST", "/internal/authors/" + user.id() + "/erasure")
                .expect(200)
                .body()
                .contains("EVERYTHING"));
    }

    /** The IDs of the user's posts, newest first, as the service lists them for a feed. */
    protected static List<Long> postsBy(User user) {
        Map<String, ?> query = Map.of(
                "authors",
                List.of(Long.toString(user.id())),
                "before",
                Long.toString(Long.MAX_VALUE),
                "after",
                "0",
                "limit",
                100);
        return service.internal()
                .send("POST", "/internal/newest-posts", query)
                .expect(200)
                .json()
                .required("ids")
                .valueStream()
                .map(id -> Long.parseLong(id.stringValue()))
                .toList();
    }
}
