package dev.tideline.testkit.neighbours;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.transfer.SubjectsApi;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apiguardian.api.API;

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
        return accounts.stream()
                .filter(account -> subjects.contains(account.subject()))
                .toList();
    }

    @Override
    public List<Account> byId(Set<UserId> ids) {
        return accounts.stream().filter(account -> ids.contains(account.id())).toList();
    }
}
