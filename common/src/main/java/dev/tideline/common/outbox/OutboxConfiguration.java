package dev.tideline.common.outbox;

import dev.tideline.common.events.EventSender;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.redis.RedisConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

@Configuration(proxyBeanMethods = false)
@Import({RedisConfiguration.class, Invalidations.class, EventSender.class, Changes.class})
public class OutboxConfiguration {

    @Bean
    Relay relay(TransactionTemplate transactions, JdbcClient jdbc, EventSender sender) {
        return new Relay(transactions, jdbc, sender::send);
    }
}
