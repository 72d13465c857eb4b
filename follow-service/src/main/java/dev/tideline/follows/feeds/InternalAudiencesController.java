package dev.tideline.follows.feeds;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.AudiencesApi;
import dev.tideline.common.people.PeopleApi.Audience;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import java.util.List;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link AudiencesApi} to the workers. */
@RestController
class InternalAudiencesController implements AudiencesApi {

    private final Audiences audiences;

    InternalAudiencesController(Audiences audiences) {
        this.audiences = audiences;
    }

    @Override
    public List<Audience> audiences(List<UserId> authors, int largeAbove) {
        if (authors.size() > MOST_AUTHORS) {
            throw Problem.badField("authors", Problem.Flaw.TOO_LONG, "must be at most " + MOST_AUTHORS);
        }
        authors.forEach(author -> Fields.checkPresent("authors", author));
        Fields.checkAtLeast("largeAbove", largeAbove, 0);
        return audiences.ofImportedPosts(authors, largeAbove);
    }
}
