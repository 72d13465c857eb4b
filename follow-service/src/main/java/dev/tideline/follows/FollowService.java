package dev.tideline.follows;

import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.ids.SnowflakesConfiguration;
import dev.tideline.common.outbox.OutboxConfiguration;
import dev.tideline.common.overload.OverloadConfiguration;
import dev.tideline.common.ratelimits.RateLimitsConfiguration;
import dev.tideline.common.requests.RequestsConfiguration;
import dev.tideline.common.startup.Basics;
import dev.tideline.common.startup.PoolerCheck;
import dev.tideline.common.startup.Service;
import dev.tideline.common.startup.Service.Needs;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

/** The service for users and their relations: profiles, follows, blocks, mutes and hidden posts. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({
    Basics.class,
    RequestsConfiguration.class,
    AuthConfiguration.class,
    OverloadConfiguration.class,
    RateLimitsConfiguration.class,
    PoolerCheck.class,
    SnowflakesConfiguration.class,
    OutboxConfiguration.class,
    DataRules.class
})
public class FollowService {
    public static void main(String[] args) {
        Service.run(
                FollowService.class,
                args,
                Needs.TIDELINE_AUTH_ISSUER,
                Needs.TIDELINE_INTERNAL_CREDENTIAL,
                Needs.SPRING_DATASOURCE_URL);
    }
}
