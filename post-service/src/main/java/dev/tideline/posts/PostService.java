package dev.tideline.posts;

import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.ids.SnowflakesConfiguration;
import dev.tideline.common.outbox.OutboxConfiguration;
import dev.tideline.common.overload.OverloadConfiguration;
import dev.tideline.common.people.PeopleClient;
import dev.tideline.common.ratelimits.RateLimitsConfiguration;
import dev.tideline.common.requests.RequestsConfiguration;
import dev.tideline.common.startup.Basics;
import dev.tideline.common.startup.PoolerCheck;
import dev.tideline.common.startup.Service;
import dev.tideline.common.startup.Service.Needs;
import dev.tideline.common.timeline.TimelineConfiguration;
import dev.tideline.common.transfer.ImportBacklog;
import dev.tideline.common.transfer.PlannerStatistics;
import dev.tideline.common.transfer.SubjectsClient;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

/** The service for posts, reposts and images. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({
    Basics.class,
    RequestsConfiguration.class,
    AuthConfiguration.class,
    PoolerCheck.class,
    SnowflakesConfiguration.class,
    OutboxConfiguration.class,
    TimelineConfiguration.class,
    Hydrator.class,
    OverloadConfiguration.class,
    RateLimitsConfiguration.class,
    DataRules.class,
    ImportBacklog.class,
    PlannerStatistics.class,
    PeopleClient.class,
    SubjectsClient.class
})
public class PostService {
    public static void main(String[] args) {
        Service.run(
                PostService.class,
                args,
                Needs.TIDELINE_AUTH_ISSUER,
                Needs.TIDELINE_INTERNAL_CREDENTIAL,
                Needs.TIDELINE_INTERNAL_FOLLOW_SERVICE_URL,
                Needs.SPRING_DATASOURCE_URL);
    }
}
