package dev.tideline.common.outbox;

import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.publicevents.PublicEvents;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.tracing.Traces;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs a transaction that changes what Postgres stores. Its events go into the outbox, so that the caches and the
 * workers hear of it.
 */
public final class Changes {

    private final TransactionTemplate transactions;
    private final JdbcClient jdbc;
    private final Relay relay;
    private final Invalidations invalidations;
    private final Traces traces;
    private final PublicEvents publicEvents;
    private final Clock clock;

    Changes(
            TransactionTemplate transactions,
            JdbcClient jdbc,
            Relay relay,
            Invalidations invalidations,
            Traces traces,
            PublicEvents publicEvents,
            Clock clock) {
        this.clock = clock;
        this.publicEvents = publicEvents;
        this.traces = traces;
        this.transactions = transactions;
        this.jdbc = jdbc;
        this.relay = relay;
        this.invalidations = invalidations;
    }

    /**
     * Runs the change and stores its events in one transaction. Its invalidations are also applied before this returns,
     * if Redis answers, so that the caller's next read shows the change.
     */
    public <T> T commit(Function<Outbox, T> change) {
        Outbox outbox = new Outbox(jdbc, traces.current(), publicEvents.areWanted(), clock);
        T result = transactions.execute(transaction -> {
            T made = change.apply(outbox);
            outbox.store();
            return made;
        });
        outbox.stepsAfterCommit().forEach(Runnable::run);
        relay.wake();
        Redis.bestEffort(() -> invalidations.apply(outbox.invalidations()));
        return result;
    }

    public void run(Consumer<Outbox> change) {
        commit(outbox -> {
            change.accept(outbox);
            return outbox;
        });
    }
}
