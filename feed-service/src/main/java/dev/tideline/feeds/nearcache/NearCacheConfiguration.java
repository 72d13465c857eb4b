package dev.tideline.feeds.nearcache;

import dev.tideline.common.redis.NearCache;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;

/** Gives feed-service its near cache, unless that is turned off. */
@Configuration(proxyBeanMethods = false)
class NearCacheConfiguration {

    @Bean
    @Nullable
    NearCache nearCache(NearCacheSettings settings, MeterRegistry meters) {
        DataSize size = settings.sizeFor(DataSize.ofBytes(Runtime.getRuntime().maxMemory()));
        return size.toBytes() == 0 ? null : new NearCache(size, meters);
    }
}
