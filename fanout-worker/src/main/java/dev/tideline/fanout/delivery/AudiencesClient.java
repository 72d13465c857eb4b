package dev.tideline.fanout.delivery;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import dev.tideline.common.people.AudiencesApi;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the worker an {@link AudiencesApi} that calls follow-service over HTTP. */
@Configuration(proxyBeanMethods = false)
class AudiencesClient {

    @Bean
    AudiencesApi audiencesApi(InternalClients clients, InternalSettings settings) {
        return clients.of(AudiencesApi.class, "follow-service", requireNonNull(settings.followServiceUrl()));
    }
}
