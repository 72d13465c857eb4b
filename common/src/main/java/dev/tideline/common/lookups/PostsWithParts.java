package dev.tideline.common.lookups;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.Map;
import java.util.Optional;
import org.apiguardian.api.API;

/** Some posts, the originals inside them, and the authors of both. What is not here is deleted. */
@API(status = INTERNAL)
public record PostsWithParts(Map<PostId, ReadyPost> posts, Map<UserId, ReadyProfile> authors) {

    public Optional<ReadyPost> originalOf(ReadyPost post) {
        return post.original().map(original -> posts.get(original.id()));
    }

    public boolean hasAuthorOf(ReadyPost post) {
        return authors.containsKey(post.author());
    }

    public ReadyProfile authorOf(ReadyPost post) {
        return requireNonNull(authors.get(post.author()));
    }
}
