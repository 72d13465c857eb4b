package dev.tideline.bench.baseline;

import dev.tideline.common.auth.AuthConfiguration;
import dev.tideline.common.overload.OverloadConfiguration;
import dev.tideline.common.ratelimits.RateLimitsConfiguration;
import dev.tideline.common.requests.RequestsConfiguration;
import dev.tideline.common.startup.Basics;
import dev.tideline.common.startup.Service;
import dev.tideline.common.startup.Service.Needs;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

/** Has feed-service's server, settings and filters, and nothing of what lies behind them. */
@SpringBootApplication(proxyBeanMethods = false)
@Import({
    Basics.class,
    RequestsConfiguration.class,
    OverloadConfiguration.class,
    AuthConfiguration.class,
    RateLimitsConfiguration.class
})
public class BaselineService {

    public static final String FIXED = "/feed/fixed";

    public static void main(String[] args) {
        Service.run(BaselineService.class, args, Needs.TIDELINE_AUTH_ISSUER, Needs.SPRING_DATASOURCE_URL);
    }
}
