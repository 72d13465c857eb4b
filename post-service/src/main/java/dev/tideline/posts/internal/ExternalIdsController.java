package dev.tideline.posts.internal;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.transfer.ExternalIdsApi;
import dev.tideline.common.transfer.ExternalIdsApi.NamedPost;
import dev.tideline.posts.store.PostNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

/** Serves {@link ExternalIdsApi} to follow-service. */
@RestController
class ExternalIdsController implements ExternalIdsApi {
    private final PostNames postNames;

    ExternalIdsController(PostNames postNames) {
        this.postNames = postNames;
    }

    @Override
    public List<NamedPost> byName(Set<String> names) {
        return liveAmong(postNames.byName(names).values());
    }

    @Override
    public List<NamedPost> byId(Set<PostId> ids) {
        return liveAmong(postNames.byId(ids).values());
    }

    @Override
    public List<NamedPost> atOrBelow(Set<PostId> places) {
        return postNames.atOrBelow(places);
    }

    /** A plain repost lives only as long as its original, and an export has no row for it afterwards. */
    private List<NamedPost> liveAmong(Collection<PostNames.Named> posts) {
        Map<PostId, PostNames.Named> roots = postNames.byId(posts.stream()
                .filter(ExternalIdsController::isPlainRepost)
                .map(post -> post.root().id())
                .toList());
        return posts.stream()
                .filter(post -> {
                    PostNames.Named root =
                            isPlainRepost(post) ? roots.get(post.root().id()) : post;
                    return root != null && !root.isDeleted();
                })
                .map(post -> new NamedPost(post.id(), post.name()))
                .toList();
    }

    private static boolean isPlainRepost(PostNames.Named post) {
        return !post.root().id().equals(post.id());
    }
}
