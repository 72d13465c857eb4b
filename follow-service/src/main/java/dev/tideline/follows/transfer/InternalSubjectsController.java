package dev.tideline.follows.transfer;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.Fields;
import dev.tideline.common.transfer.SubjectsApi;
import dev.tideline.follows.users.Accounts;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link SubjectsApi} to post-service. */
@RestController
class InternalSubjectsController implements SubjectsApi {
    private final Accounts accounts;

    InternalSubjectsController(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public List<SubjectsApi.Account> bySubject(Set<String> subjects) {
        // An unpaired surrogate has the digest of a question mark, and would find that user.
        List<String> possible = subjects.stream().filter(Fields::isStorable).toList();
        return accounts.find(possible).entrySet().stream()
                .map(found -> new SubjectsApi.Account(found.getValue().id(), found.getKey()))
                .toList();
    }

    @Override
    public List<SubjectsApi.Account> byId(Set<UserId> ids) {
        return accounts.subjectsOf(ids).entrySet().stream()
                .map(found -> new SubjectsApi.Account(found.getKey(), found.getValue()))
                .toList();
    }
}
