package dev.tideline.feeds;

import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.overload.OverloadConfiguration;
import dev.tideline.common.people.PeopleClient;
import dev.tideline.common.posts.PostsClient;
import dev.tideline.common.ratelimits.RateLimitsConfiguration;
import dev.tideline.common.requests.RequestsConfiguration;
import dev.tideline.common.startup.Basics;
import dev.tideline.common.startup.Service;
import dev.tideline.common.startup.Service.Needs;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.TimelineConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

/** The service that builds pages and serves live feeds. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({
    Basics.class,
    RequestsConfiguration.class,
    AuthConfiguration.class,
    TimelineConfiguration.class,
    Fills.class,
    Hydrator.class,
    OverloadConfiguration.class,
    RateLimitsConfiguration.class,
    EventSender.class,
    PeopleClient.class,
    PostsClient.class
})
public class FeedService {
    public static void main(String[] args) {
        Service.run(
                FeedService.class,
                args,
                Needs.TIDELINE_AUTH_ISSUER,
                Needs.TIDELINE_INTERNAL_CREDENTIAL,
                Needs.TIDELINE_INTERNAL_POST_SERVICE_URL,
                Needs.TIDELINE_INTERNAL_FOLLOW_SERVICE_URL);
    }
}
