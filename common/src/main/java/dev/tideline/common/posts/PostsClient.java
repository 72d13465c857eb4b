package dev.tideline.common.posts;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Gives a service a {@link PostsApi} that calls post-service over HTTP. */
@Configuration(proxyBeanMethods = false)
@Import(InternalClients.class)
public class PostsClient {

    @Bean
    RepostsApi repostsApi(InternalClients clients, InternalSettings settings) {
        return clients.of(RepostsApi.class, "post-service", requireNonNull(settings.postServiceUrl()));
    }

    @Bean
    PostsApi postsApi(InternalClients clients, InternalSettings settings) {
        return clients.of(PostsApi.class, "post-service", requireNonNull(settings.postServiceUrl()));
    }
}
