package dev.tideline.follows.relations;

import dev.tideline.common.background.Lull;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.publicevents.PublicEvent;
import dev.tideline.follows.users.Locks;
import dev.tideline.follows.users.Privacy;
import dev.tideline.follows.users.User;
import dev.tideline.follows.users.Users;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Turns the waiting requests of an account that has gone public into follows, a few in each transaction. That holds his
 * row and theirs, so it has one winner with whatever he or they do, and with his going private again. It waits for no
 * row. A requester who is suspended, or at her limit of follows, keeps her request.
 */
@Component
class WaitingRequests {
    private static final Logger log = LoggerFactory.getLogger(WaitingRequests.class);

    static final int BATCH = 200;

    /** Then the scheduler's other jobs get their turn. */
    private static final int BATCHES_A_TURN = 20;

    private static final String ADMISSIBLE = """
            select user_id from follow_requests join users on id = user_id
            where target_id = :author and deleted_at is null and following < :limit %s
              and not exists (select from suspensions where identity = users.identity)
            order by position limit :batch
            """;

    private final Privacy privacy;
    private final Changes changes;
    private final Locks locks;
    private final Users users;
    private final RelationBatches batches;
    private final RelationLimits limits;
    private final JdbcClient jdbc;
    private final Lull.Poll poll;

    WaitingRequests(
            Privacy privacy,
            Changes changes,
            Locks locks,
            Users users,
            RelationBatches batches,
            RelationLimits limits,
            JdbcClient jdbc,
            Lull lull) {
        this.poll = lull.newPoll();
        this.privacy = privacy;
        this.changes = changes;
        this.locks = locks;
        this.users = users;
        this.batches = batches;
        this.limits = limits;
        this.jdbc = jdbc;
    }

    @Scheduled(fixedDelay = 500)
    void admit() {
        if (!poll.isDue()) {
            return;
        }
        try {
            Deque<UserId> accounts = new ArrayDeque<>(privacy.beingOpened(BATCHES_A_TURN));
            for (int batch = 0; batch < BATCHES_A_TURN && !accounts.isEmpty(); batch++) {
                UserId account = accounts.remove();
                if (changes.commit(outbox -> admitSome(account, outbox))) {
                    accounts.add(account);
                }
            }
        } catch (DataAccessException | TransactionException e) {
            log.warn(
                    "Requests to accounts that have gone public wait: {}",
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }

    /** Tells whether there may be more to do at once. */
    private boolean admitSome(UserId account, Outbox outbox) {
        if (locks.freeRowsOf(List.of(account.value())).isEmpty()
                && users.findById(account.value()).isPresent()) {
            return false;
        }
        boolean isOpen = users.findById(account.value())
                .filter(author -> !author.fields().isPrivate())
                .isPresent();
        List<Long> next = isOpen ? admissible(account, "").query(Long.class).list() : List.of();
        if (next.isEmpty()) {
            privacy.finishOpening(account);
            return false;
        }
        List<User> held = locks.freeRowsOf(next);
        // One may have withdrawn her request just before her row was taken.
        List<Long> admitted = admissible(account, "and user_id = any(:held)")
                .param("held", held.stream().mapToLong(User::id).toArray())
                .query(Long.class)
                .list();
        batches.add(
                Relation.FOLLOW,
                admitted.stream()
                        .map(reader -> new RelationBatches.Edge(reader, account.value()))
                        .toList());
        held.stream().filter(reader -> admitted.contains(reader.id())).forEach(reader -> {
            outbox.add(reader.relationsChanged());
            outbox.announce(PublicEvent.relation(PublicEvent.Type.FOLLOW_CREATED, reader.userId(), account));
        });
        return !admitted.isEmpty();
    }

    private JdbcClient.StatementSpec admissible(UserId account, String condition) {
        return jdbc.sql(ADMISSIBLE.formatted(condition))
                .param("author", account.value())
                .param("limit", limits.relations())
                .param("batch", BATCH);
    }
}
