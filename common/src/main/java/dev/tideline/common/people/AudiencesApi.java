package dev.tideline.common.people;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import java.util.List;
import org.apiguardian.api.API;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The internal route of follow-service that says to whom imported posts are pushed, for many authors at once. */
@API(status = INTERNAL)
@HttpExchange("/internal")
public interface AudiencesApi {

    int MOST_AUTHORS = 500;

    /**
     * One audience for each author, in the order asked. An author found to be over the threshold is stored as pulled,
     * but the reply says so only once every reader has had time to learn of it.
     */
    @PostExchange("/audiences")
    List<PeopleApi.Audience> audiences(@RequestBody List<UserId> authors, @RequestParam int largeAbove);
}
