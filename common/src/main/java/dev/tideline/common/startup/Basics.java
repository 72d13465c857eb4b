package dev.tideline.common.startup;

import dev.tideline.common.tracing.Traces;
import java.time.Clock;
import java.time.ZoneOffset;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;

/** The clock, the scheduler and tracing, which every service has. */
@Import(Traces.class)
@Configuration(proxyBeanMethods = false)
@EnableScheduling
public class Basics {

    @Bean
    Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }
}
