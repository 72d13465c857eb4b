package dev.tideline.posts.internal;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.transfer.ExternalIdsApi;
import dev.tideline.posts.store.PostNames;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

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

    private static List<NamedPost> liveAmong(Collection<PostNames.Named> posts) {
        return posts.stream()
                .filter(post -> !post.isDeleted())
                .map(post -> new NamedPost(post.id(), post.name()))
                .toList();
    }
}
