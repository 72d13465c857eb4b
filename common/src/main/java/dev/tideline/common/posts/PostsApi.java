package dev.tideline.common.posts;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The internal routes of post-service. They answer from Postgres, never from a cache, and are safe to repeat. */
@HttpExchange("/internal")
public interface PostsApi {

    /** The newest {@code limit} posts by these authors, between exclusive bounds. */
    record Query(Set<UserId> authors, PostId before, PostId after, int limit) {}

    record AvatarUpload(UserId owner, String key) {}

    /** The name of the new image, or why there is none. */
    record AvatarCopy(@Nullable String image, @Nullable UploadFault fault) {}

    /** How far an erasure has come. */
    enum Erased {
        SOME_ROWS,
        /** The images are being removed. */
        ALL_ROWS,
        EVERYTHING
    }

    /** Leaves out deleted and unknown posts. */
    @PostExchange("/posts")
    List<Post> posts(@RequestBody Set<PostId> ids);

    @PostExchange("/newest-posts")
    Slice newest(@RequestBody Query query);

    /** Every post up to this ID is in Kafka already or held back, and only an imported one can still get such an ID. */
    @GetExchange("/announced")
    PostId announced();

    /** Makes an image of a user's upload. It is removed after a while, unless it is then her avatar. */
    @PostExchange("/avatars")
    AvatarCopy copyForAvatar(@RequestBody AvatarUpload upload);

    /** Has an image removed, unless it is its owner's avatar. */
    @PostExchange("/former-avatars")
    void reviewAvatar(@RequestParam String image);

    /** Erases some of a deleted account's posts and images. */
    @PostExchange("/authors/{id}/erasure")
    Erased eraseSome(@PathVariable UserId id);
}
