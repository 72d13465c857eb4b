package dev.tideline.testkit.neighbours;

import org.apiguardian.api.API;
import java.util.concurrent.ConcurrentHashMap;
import dev.tideline.common.transfer.ExternalIdsApi;
import java.util.List;
import dev.tideline.common.ids.PostId;
import java.util.Set;
import static org.apiguardian.api.API.Status.INTERNAL;

/** Stands in for post-service's external IDs. It knows those that a test tells it. */
@API(status = INTERNAL)
public final class InMemoryExternalIds implements ExternalIdsApi {
    private final Set<NamedPost> posts = ConcurrentHashMap.newKeySet();

    public void add(long id, String name) {
        posts.add(new NamedPost(new PostId(id), name));
    }

    @Override
    public List<NamedPost> byName(Set<String> names) {
        return posts.stream().filter(post -> names.contains(post.name())).toList();
    }

    @Override
    public List<NamedPost> byId(Set<PostId> ids) {
        return posts.stream().filter(post -> ids.contains(post.id())).toList();
    }
}
