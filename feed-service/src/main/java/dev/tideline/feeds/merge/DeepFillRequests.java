package dev.tideline.feeds.merge;

import dev.tideline.common.background.Batcher;
import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Asks a worker to make a reader's feed longer when she nears its end. It asks once, however many pages and replicas
 * notice.
 */
@Component
class DeepFillRequests implements AutoCloseable {
    private static final Duration BETWEEN_REQUESTS = Duration.ofMinutes(1);
    private static final Duration INTERVAL = Duration.ofMillis(250);

    private final Redis redis;
    private final Batcher<UserId> toSend;
    private final Batcher<UserId> toClaim;

    /** Has two stages, so that a request that Kafka did not take is sent again though its claim is made. */
    DeepFillRequests(Redis redis, EventSender kafka) {
        this.redis = redis;
        this.toSend = Batcher.every(INTERVAL, "deep-fill-requests", readers -> kafka.send(eventsFor(readers)));
        this.toClaim = Batcher.every(
                INTERVAL,
                "deep-fill-claims",
                readers -> readers.stream().filter(this::claim).forEach(toSend::add));
    }

    void add(UserId reader) {
        toClaim.add(reader);
    }

    private boolean claim(UserId reader) {
        try {
            return redis.session().call(Command.claim(Keys.deepening(reader), new byte[] {1}, BETWEEN_REQUESTS));
        } catch (RedisUnavailableException e) {
            return true; // Asking twice does no harm.
        }
    }

    private static List<Envelope> eventsFor(List<UserId> readers) {
        return readers.stream()
                .map(reader -> Envelope.of(new Event.FloorNeared(reader), null))
                .toList();
    }

    @Override
    public void close() {
        toClaim.close();
        toSend.close();
    }
}
