package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import java.util.List;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Takes the lock for making an account private or public, and keeps the list of accounts that have gone public, whose
 * waiting requests must become follows.
 */
@API(status = INTERNAL)
@Component
public class Privacy {
    private final Locks locks;
    private final Upgrade upgrade;
    private final JdbcClient jdbc;

    Privacy(Locks locks, Upgrade upgrade, JdbcClient jdbc) {
        this.locks = locks;
        this.upgrade = upgrade;
        this.jdbc = jdbc;
    }

    /** Waits for the follows and requests that are under way, since each has decided by the old flag. */
    void change(UserId account, boolean toPrivate) {
        locks.wholeAccount(account);
        if (toPrivate) {
            upgrade.requireComplete();
            finishOpening(account);
        } else {
            jdbc.sql("insert into opened_accounts values (?) on conflict do nothing")
                    .param(account.value())
                    .update();
        }
    }

    /** Some of the accounts that have gone public, and may still have requests waiting. */
    public List<UserId> beingOpened(int most) {
        return jdbc.sql("select user_id from opened_accounts order by random() limit ?")
                .param(most)
                .query((row, number) -> new UserId(row.getLong(1)))
                .list();
    }

    /** The caller holds the account's row. */
    public void finishOpening(UserId account) {
        jdbc.sql("delete from opened_accounts where user_id = ?")
                .param(account.value())
                .update();
    }
}
