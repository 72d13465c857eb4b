package dev.tideline.fanout;

import dev.tideline.common.auth.ManagementAuthConfiguration;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.PeopleClient;
import dev.tideline.common.posts.PostsClient;
import dev.tideline.common.problems.ProblemsConfiguration;
import dev.tideline.common.requests.ManagementRequests;
import dev.tideline.common.startup.Basics;
import dev.tideline.common.startup.Service;
import dev.tideline.common.startup.Service.Needs;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.TimelineConfiguration;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

/** The worker, which delivers posts to feeds and does the other background work. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({
    Basics.class,
    ProblemsConfiguration.class,
    ManagementAuthConfiguration.class,
    ManagementRequests.class,
    TimelineConfiguration.class,
    Fills.class,
    BulkPushes.class,
    Lookups.class,
    Invalidations.class,
    EventSender.class,
    PeopleClient.class,
    PostsClient.class
})
public class FanoutWorker {
    public static void main(String[] args) {
        Service.run(
                FanoutWorker.class,
                args,
                Needs.TIDELINE_INTERNAL_CREDENTIAL,
                Needs.TIDELINE_INTERNAL_POST_SERVICE_URL,
                Needs.TIDELINE_INTERNAL_FOLLOW_SERVICE_URL);
    }
}
