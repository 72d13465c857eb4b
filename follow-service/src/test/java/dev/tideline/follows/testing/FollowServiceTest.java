package dev.tideline.follows.testing;

import dev.tideline.follows.FollowService;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.neighbours.InMemoryExternalIds;
import dev.tideline.testkit.service.RunningService;
import dev.tideline.testkit.service.Setup;
import dev.tideline.testservers.TestServers;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Shares one follow-service between test classes, on real servers. It has no image store. */
public abstract class FollowServiceTest {
    protected static final int RELATIONS = 6_000;
    protected static final InMemoryExternalIds posts = new InMemoryExternalIds();
    protected static final Database database;
    protected static final RunningService service;

    static {
        Setup setup = new Setup(FollowService.class, TestServers.newRedis())
                .with("TIDELINE_LIMITS_RELATIONS", RELATIONS)
                .with("TIDELINE_EVENTS_ENABLED", true)
                .with("FEED_PULL_THRESHOLD", 3)
                .beside(posts);
        database = setup.addDatabase();
        service = setup.start();
        // Keeps each event as it commits, so that a test can tell at once that there was none.
        database.run("""
                create table committed_events (like outbox);
                create function keep_event() returns trigger language plpgsql
                    as 'begin insert into committed_events values (new.*); return null; end';
                create trigger keep after insert on outbox for each row execute function keep_event()
                """);
    }

    protected final User reader = signUp();
    protected final User author = signUp();

    protected static User signUp() {
        String handle = User.newHandle();
        return User.signUp(service.signIn(handle), handle);
    }

    /** The public events that are committed while the steps run. */
    protected static List<JsonNode> announcedDuring(Runnable steps) {
        database.run("delete from committed_events");
        steps.run();
        return database
                .texts("select payload from committed_events where topic = 'tideline.events' order by id")
                .stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }
}
