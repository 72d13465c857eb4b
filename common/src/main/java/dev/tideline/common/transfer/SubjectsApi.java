package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** follow-service's routes between subjects and user IDs. They leave out whoever has no account. */
@API(status = INTERNAL)
@HttpExchange("/internal/subjects")
public interface SubjectsApi {
    @API(status = INTERNAL)
    record Account(UserId id, String subject) {}

    @PostExchange("/by-subject")
    List<Account> bySubject(@RequestBody Set<String> subjects);

    @PostExchange("/by-id")
    List<Account> byId(@RequestBody Set<UserId> ids);
}
