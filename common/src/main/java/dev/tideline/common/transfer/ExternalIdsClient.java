package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.internal.InternalClients;
import dev.tideline.common.internal.InternalSettings;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import java.net.URI;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/**
 * Gives a service an {@link ExternalIdsApi} that calls post-service over HTTP. For follow-service, whose hidden posts
 * and positions are named by their external IDs in files.
 */
@API(status = INTERNAL)
@Configuration(proxyBeanMethods = false)
@Import(InternalClients.class)
public class ExternalIdsClient {
    /** follow-service may run without post-service's address. Then it refuses only the work that needs it. */
    @Bean
    ExternalIdsApi externalIdsApi(InternalClients clients, InternalSettings settings) {
        URI url = settings.postServiceUrl();
        return url == null ? new Unconfigured() : clients.of(ExternalIdsApi.class, "post-service", url);
    }

    private static final class Unconfigured implements ExternalIdsApi {
        @Override
        public List<NamedPost> byName(Set<String> names) {
            throw refusal();
        }

        @Override
        public List<NamedPost> byId(Set<PostId> ids) {
            throw refusal();
        }

        @Override
        public List<NamedPost> atOrBelow(Set<PostId> places) {
            throw refusal();
        }

        private static Problem refusal() {
            return new Problem(
                    Code.INVALID_REQUEST,
                    "To move hidden posts and positions, follow-service needs TIDELINE_INTERNAL_POST_SERVICE_URL.");
        }
    }
}
