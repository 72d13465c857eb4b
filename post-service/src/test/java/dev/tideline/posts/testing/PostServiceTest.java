package dev.tideline.posts.testing;

import dev.tideline.posts.PostService;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.neighbours.InMemoryPeople;
import dev.tideline.testkit.neighbours.SharedCache;
import dev.tideline.testkit.service.RunningService;
import dev.tideline.testkit.service.Setup;
import java.util.List;
import java.util.Map;

/** Shares one post-service between test classes. Its servers are real, and follow-service is in memory. */
public abstract class PostServiceTest {
    protected static final ImageStore store = new ImageStore();
    protected static final InMemoryPeople people;
    protected static final Database database;
    protected static final RunningService service;

    static {
        SharedCache cache = new SharedCache();
        people = new InMemoryPeople(cache);
        Setup setup = new Setup(PostService.class, cache.url()).beside(people).with("FEED_BURST_POSTS", 0);
        database = setup.addDatabase();
        store.addTo(setup);
        service = setup.start();
    }

    protected final User reader = signUp();
    protected final User author = signUp();

    protected static User signUp() {
        return service.signUpWith(people);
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
