package dev.tideline.bench.stack;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.tideline.bench.Waiting;
import dev.tideline.bench.data.Users;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.timeline.TimelineConfiguration;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.timeline.Watermark;
import dev.tideline.local.tokens.TokenIssuer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** The product's own way to a Redis, in this process, wired and set up as it is in the services. */
public final class ProductClient implements AutoCloseable {
    private final AnnotationConfigApplicationContext beans = new AnnotationConfigApplicationContext();

    public ProductClient(String url, Map<String, String> settings) {
        Map<String, Object> variables = new HashMap<>(System.getenv());
        variables.putAll(settings);
        variables.putAll(Map.of("TIDELINE_REDIS_URL", url, "TIDELINE_REDIS_TIMEOUT", "20s"));
        beans.getEnvironment()
                .getPropertySources()
                .addLast(new SystemEnvironmentPropertySource(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, variables));
        beans.registerBean(Clock.class, Clock::systemUTC);
        beans.registerBean(MeterRegistry.class, () -> new SimpleMeterRegistry());
        beans.register(TimelineConfiguration.class);
        beans.refresh();
        Waiting.until(
                "Redis answers", () -> beans.getBean(Redis.class).session().isWhole());
    }

    public Timelines timelines() {
        return beans.getBean(Timelines.class);
    }

    public int cap() {
        return beans.getBean(TimelineSettings.class).cap();
    }

    @API(status = INTERNAL)
    public int firstFill() {
        return beans.getBean(TimelineSettings.class).firstFill();
    }

    /** Deletes what a long absence of this user would have let expire. */
    @API(status = INTERNAL)
    public void forget(int user) {
        UserId id = Users.id(user);
        String viewer = viewerKeyOf(Users.subject(user));
        beans.getBean(Redis.class)
                .session()
                .delete(List.of(Keys.feed(id), Keys.postsBy(id), Keys.heldBackOf(id), viewer));
    }

    @API(status = INTERNAL)
    public static String viewerKeyOf(String subject) {
        return Keys.viewer(Identity.of(TokenIssuer.ISSUER, subject));
    }

    public PostId watermark() {
        return beans.getBean(Watermark.class).read();
    }

    public void invalidatePulledAuthors() {
        beans.getBean(Redis.class).session().delete(List.of(Keys.pulledAuthors()));
    }

    @API(status = INTERNAL)
    public void forgetViewerOf(int user) {
        beans.getBean(Redis.class).session().delete(List.of(viewerKeyOf(Users.subject(user))));
    }

    /** @deprecated only workers of release 0.2.0 remember followers */
    @Deprecated
    public void forgetFollowersOf(int... authors) {
        beans.getBean(Redis.class)
                .session()
                .delete(Arrays.stream(authors)
                        .mapToObj(author -> Keys.joiners(Users.id(author)))
                        .toList());
    }

    @Override
    public void close() {
        beans.close();
    }
}
