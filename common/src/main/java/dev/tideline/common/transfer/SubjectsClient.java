package dev.tideline.common.transfer;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import org.apiguardian.api.API;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * Gives a service a {@link SubjectsApi} that calls follow-service over HTTP. For post-service, whose rows name their
 * authors by subject.
 */
@API(status = INTERNAL)
@Configuration(proxyBeanMethods = false)
@Import(InternalClients.class)
public class SubjectsClient {
    @Bean
    SubjectsApi subjectsApi(InternalClients clients, InternalSettings settings) {
        return clients.of(SubjectsApi.class, "follow-service", requireNonNull(settings.followServiceUrl()));
    }
}
