package dev.tideline.posts.reposts;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.RepostsApi;
import dev.tideline.common.posts.Slice;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link RepostsApi} to feed-service. */
@RestController
class InternalRepostsController implements RepostsApi {
    private final RepostTally tally;

    InternalRepostsController(RepostTally tally) {
        this.tally = tally;
    }

    @Override
    public List<Count> counts(Set<PostId> posts) {
        return tally.count(posts);
    }

    @Override
    public Slice newestRepostedBy(UserId id) {
        return tally.newestRepostedBy(id);
    }

    @Override
    public Set<PostId> repostedBy(UserId id, Set<PostId> among) {
        return tally.repostedBy(id, among);
    }
}
