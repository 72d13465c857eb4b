package dev.tideline.feeds.paging;

import dev.tideline.common.hydration.Place;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import dev.tideline.feeds.merge.Sources;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** One author's posts. Mutes and hides do not count here. */
@Component
class AuthorTimeline {
    record Reply(List<PostReply> posts, @Nullable PostId next) {}

    private final Lookups lookups;
    private final Sources sources;
    private final PageHydrator hydrator;

    AuthorTimeline(Lookups lookups, Sources sources, PageHydrator hydrator) {
        this.lookups = lookups;
        this.sources = sources;
        this.hydrator = hydrator;
    }

    /** Without an author, the reader's own. */
    Reply read(Identity reader, Optional<UserId> whose, PageRequest request) {
        Viewer viewer = lookups.viewer(reader);
        UserId author = whose.orElse(viewer.id());
        if (viewer.blockedBy().contains(author)
                || lookups.profiles().get(author).isEmpty()) {
            throw Problem.noSuchUser();
        }
        if (viewer.blocking().contains(author)) {
            return new Reply(List.of(), null);
        }
        PageBuilder page = new PageBuilder(request)
                .fillFrom(sources.postsBy(author)::below, ids -> hydrator.show(viewer, Place.ELSEWHERE, ids));
        return new Reply(page.posts(), page.next());
    }
}
