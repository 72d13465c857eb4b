package dev.tideline.common.people;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Gives a service a {@link PeopleApi} that calls follow-service over HTTP. */
@Configuration(proxyBeanMethods = false)
@Import(InternalClients.class)
public class PeopleClient {

    @Bean
    PeopleApi peopleApi(InternalClients clients, InternalSettings settings) {
        return clients.of(PeopleApi.class, "follow-service", requireNonNull(settings.followServiceUrl()));
    }
}
