package dev.tideline.fanout.webhooks;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Counts the requests to the webhook, and how late its events are. They are all there from the start, also without a
 * webhook, so that the first failure shows as an increase.
 */
@Component
class WebhookMetrics {

    private final Map<Queue, Instant> oldest = new ConcurrentHashMap<>();
    private final MeterRegistry meters;
    private final Clock clock;

    WebhookMetrics(MeterRegistry meters, Clock clock) {
        this.meters = meters;
        this.clock = clock;
        for (Endpoint.Result result : Endpoint.Result.values()) {
            attempts(result).increment(0);
        }
        for (Queue queue : Queue.values()) {
            Gauge.builder("tideline.webhook.lag", () -> lagInSeconds(queue))
                    .description("The age of the oldest event that is being posted or is next in line")
                    .tag("queue", tag(queue))
                    .baseUnit("seconds")
                    .register(meters);
        }
    }

    void count(Endpoint.Result result) {
        attempts(result).increment();
    }

    void noteOldest(Queue queue, Optional<Instant> since) {
        since.ifPresentOrElse(time -> oldest.put(queue, time), () -> oldest.remove(queue));
    }

    private double lagInSeconds(Queue queue) {
        Instant now = clock.instant();
        return Math.max(
                0, Duration.between(oldest.getOrDefault(queue, now), now).toMillis() / 1000.0);
    }

    private Counter attempts(Endpoint.Result result) {
        return meters.counter("tideline.webhook.attempts", "result", tag(result));
    }

    private static String tag(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
