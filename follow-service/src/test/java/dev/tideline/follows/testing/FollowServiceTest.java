package dev.tideline.follows.testing;

import dev.tideline.follows.FollowService;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.service.RunningService;
import dev.tideline.testkit.service.Setup;
import dev.tideline.testservers.TestServers;

/** Shares one follow-service between test classes, on real servers. It has no image store, and so no neighbour. */
public abstract class FollowServiceTest {
    protected static final int RELATIONS = 6_000;
    protected static final Database database;
    protected static final RunningService service;

    static {
        Setup setup = new Setup(FollowService.class, TestServers.newRedis())
                .with("TIDELINE_LIMITS_RELATIONS", RELATIONS)
                .with("FEED_PULL_THRESHOLD", 3);
        database = setup.addDatabase();
        service = setup.start();
    }

    protected final User reader = signUp();
    protected final User author = signUp();

    protected static User signUp() {
        String handle = User.newHandle();
        return User.signUp(service.signIn(handle), handle);
    }
}
