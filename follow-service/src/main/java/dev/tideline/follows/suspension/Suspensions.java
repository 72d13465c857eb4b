package dev.tideline.follows.suspension;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.auth.Subjects;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.follows.users.Accounts;
import dev.tideline.follows.users.Locks;
import dev.tideline.follows.users.Upgrade;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apiguardian.api.API;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Suspends people, and lifts their suspensions. A suspension is one row, filed under the person's identity. Nothing
 * else of hers changes, so lifting it brings everything back. Even a change that changes nothing invalidates the cache,
 * since it may be a retry.
 */
@API(status = INTERNAL)
@Component
public class Suspensions {
    private static final Logger log = LoggerFactory.getLogger(Suspensions.class);

    /** Sign-ups wait meanwhile. */
    private static final int AT_ONCE = 100;

    /** One suspension, with its place in the order in which they were made. */
    public record Entry(long position, String subject) {}

    private final LockWaits waits;
    private final Locks locks;
    private final Upgrade upgrade;
    private final Subjects subjects;
    private final Accounts accounts;
    private final JdbcClient jdbc;

    Suspensions(LockWaits waits, Locks locks, Upgrade upgrade, Subjects subjects, Accounts accounts, JdbcClient jdbc) {
        this.waits = waits;
        this.locks = locks;
        this.upgrade = upgrade;
        this.subjects = subjects;
        this.accounts = accounts;
        this.jdbc = jdbc;
    }

    /** Returns how many of them were not suspended before. */
    public int suspend(List<String> people) {
        return Lists.partition(people, AT_ONCE).stream()
                .mapToInt(some -> change("suspended", some, () -> insert(some)))
                .sum();
    }

    void lift(List<String> people) {
        change(
                "no longer suspended",
                people,
                () -> jdbc.sql("delete from suspensions where identity = any(?)")
                        .param(digestsOf(people))
                        .update());
    }

    /** The suspensions of these people. */
    public List<Entry> of(List<String> people) {
        return jdbc.sql("select position, subject from suspensions where identity = any(?)")
                .param(digestsOf(people))
                .query(Entry.class)
                .list();
    }

    public List<Entry> after(long position, int count) {
        return jdbc.sql("select position, subject from suspensions where position > ? order by position limit ?")
                .params(position, count)
                .query(Entry.class)
                .list();
    }

    private int change(String outcome, List<String> people, IntSupplier statement) {
        List<UserId> affected = new ArrayList<>();
        int changed = waits.commit(outbox -> {
            locks.wholeDoor();
            int rows = statement.getAsInt();
            Map<String, Accounts.Account> found = accounts.find(people);
            for (String subject : people) {
                Accounts.Account account = found.get(subject);
                if (account == null) {
                    outbox.add(new Event.RelationsChanged(
                            subjects.callerOf(subject).identity()));
                } else {
                    outbox.add(new Event.ProfileChanged(account.id(), account.identity(), rows > 0));
                    affected.add(account.id());
                }
            }
            return rows;
        });
        log.info("{} subjects are {}, with the accounts {}", people.size(), outcome, affected);
        return changed;
    }

    private int insert(List<String> people) {
        upgrade.requireComplete();
        return jdbc.sql("insert into suspensions (identity, subject) select * from unnest(?, ?) on conflict do nothing")
                .param(digestsOf(people))
                .param(people.toArray(String[]::new))
                .update();
    }

    private String[] digestsOf(List<String> people) {
        return people.stream()
                .map(subject -> subjects.callerOf(subject).identity().digest())
                .toArray(String[]::new);
    }
}
