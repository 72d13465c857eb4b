package dev.tideline.follows.relations;

import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.follows.users.User;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Reads and writes the rows of follows, requests, blocks, mutes and hides. Whoever adds a row must hold the lock on its
 * user.
 */
@Component
public class Edges {
    private final JdbcClient jdbc;
    private final RelationLimits limits;

    Edges(JdbcClient jdbc, RelationLimits limits) {
        this.jdbc = jdbc;
        this.limits = limits;
    }

    /** Tells whether the row is new. One row too many fails the transaction. */
    boolean add(Relation relation, User user, long target) {
        boolean isNew = sql("insert into %s (user_id, target_id) values (?, ?) on conflict do nothing", relation)
                        .params(user.id(), target)
                        .update()
                == 1;
        if (isNew && count(relation, user) > limits.relations()) {
            throw new Problem(Code.LIMIT_REACHED, "A user can have at most " + limits.inWords(relation) + ".");
        }
        return isNew;
    }

    /** Tells whether there was such a row. */
    boolean remove(Relation relation, User user, long target) {
        return sql("delete from %s where user_id = ? and target_id = ?", relation)
                        .params(user.id(), target)
                        .update()
                == 1;
    }

    private int count(Relation relation, User user) {
        return sql("select count(*) from %s where user_id = ?", relation)
                .param(user.id())
                .query(Integer.class)
                .single();
    }

    private JdbcClient.StatementSpec sql(String statement, Relation relation) {
        return jdbc.sql(statement.replace("%s", relation.table()));
    }

    /** @deprecated the product asks for all the relations between two users at once */
    @Deprecated
    public boolean exists(Relation relation, User user, long target) {
        return sql("select exists (select from %s where user_id = ? and target_id = ?)", relation)
                .params(user.id(), target)
                .query(Boolean.class)
                .single();
    }
}
