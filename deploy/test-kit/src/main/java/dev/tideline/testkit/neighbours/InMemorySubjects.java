package dev.tideline.testkit.neighbours;

import org.apiguardian.api.API;
import java.util.concurrent.ConcurrentHashMap;
import java.util.List;
import java.util.Set;
import dev.tideline.common.transfer.SubjectsApi;
import dev.tideline.common.ids.UserId;
import static org.apiguardian.api.API.Status.INTERNAL;

/** Stands in for follow-service's subjects. It knows those that a test tells it. */
@API(status = INTERNAL)
public final class InMemorySubjects implements SubjectsApi {
    private final Set<Account> accounts = ConcurrentHashMap.newKeySet();

    public void add(long id, String subject) {
        accounts.add(new Account(new UserId(id), subject));
    }

    public void remove(long id) {
        accounts.removeIf(account -> account.id().value() == id);
    }

    @Override
    public List<Account> bySubject(Set<String> subjects) {
        return accounts.stream().filter(account -> subjects.contains(account.subject())).toList();
    }

    @Override
    public List<Account> byId(Set<UserId> ids) {
        return accounts.stream().filter(account -> ids.contains(account.id())).toList();
    }
}
