package dev.tideline.common.outbox;

import dev.tideline.common.background.Lull;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.publicevents.PublicEvents;
import dev.tideline.common.redis.RedisConfiguration;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Gives a service its outbox, and the relay that sends the outbox's events to Kafka. */
@Configuration(proxyBeanMethods = false)
@Import({
    RedisConfiguration.class,
    Invalidations.class,
    EventSender.class,
    PublicEvents.class,
    Changes.class,
    LockWaits.class
})
public class OutboxConfiguration {

    @Bean
    Relay relay(TransactionTemplate transactions, JdbcClient jdbc, EventSender sender, Lull lull) {
        return new Relay(transactions, jdbc, sender::send, lull);
    }

    @Bean
    MeterBinder outboxAge(JdbcClient jdbc) {
        return meters -> Gauge.builder(
                        "tideline.outbox.age",
                        () -> jdbc.sql("select greatest(extract(epoch from now() - min(due_at)), 0) from outbox")
                                .query(Double.class)
                                .single())
                .description("How long the oldest due event has waited for Kafka")
                .baseUnit("seconds")
                .register(meters);
    }
}
