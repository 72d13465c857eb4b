package dev.tideline.feeds.paging;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.lookups.ReadyProfile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.visibility.Standing;
import dev.tideline.common.visibility.Visibility;
import dev.tideline.feeds.merge.Candidates;
import dev.tideline.feeds.merge.Sources;
import dev.tideline.feeds.reposts.RepostLookups;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads a page of one author's posts, for {@code GET /feed/authors/{id}}. Mutes and hides do not count here. */
@Component
class AuthorTimeline {
    record Reply(List<PostReply> posts, @Nullable PostId next) {}

    private final Redis redis;
    private final Lookups lookups;
    private final Sources sources;
    private final Hydrator hydrator;
    private final RepostLookups reposts;

    AuthorTimeline(Redis redis, Lookups lookups, Sources sources, Hydrator hydrator, RepostLookups reposts) {
        this.redis = redis;
        this.lookups = lookups;
        this.sources = sources;
        this.hydrator = hydrator;
        this.reposts = reposts;
    }

    /** Without an author, the reader's own. */
    Reply read(Identity reader, Optional<UserId> whose, PageRequest request, boolean countsReposts) {
        RedisView view = redis.view();
        Viewer viewer = lookups.viewer(view, reader);
        UserId author = whose.orElse(viewer.id());
        ReadyProfile profile = lookups.profile(view, author).orElseThrow(Problem::noSuchUser);
        return switch (Visibility.accessTo(Standing.of(lookups.withBlockersAmong(viewer, List.of(author)), profile))) {
            case NONE -> throw Problem.noSuchUser();
            case LOCKED -> throw Problem.privateAccount();
            case PROFILE -> new Reply(List.of(), null);
            case ALL -> replyOf(pageOf(view, viewer, author, request), viewer, countsReposts);
        };
    }

    PageBuilder pageOf(RedisView view, Viewer viewer, UserId author, PageRequest request) {

        Candidates candidates =
                author.equals(viewer.id()) ? sources.ownPostsOf(view, viewer) : sources.postsBy(view, author);
        return PageBuilder.filled(
                request,
                candidates,
                ids -> hydrator.visibleTo(viewer, Place.ELSEWHERE, ids, lookups.postsWithParts(view, ids)));
    }

    private Reply replyOf(PageBuilder page, Viewer viewer, boolean countsReposts) {
        List<PostReply> replies = page.posts().stream().map(ShownPost::reply).toList();
        return new Reply(countsReposts ? reposts.addTo(replies, viewer.id()) : replies, page.next());
    }
}
