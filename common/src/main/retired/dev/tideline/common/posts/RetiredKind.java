package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.people.Profile;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Released methods of {@link Kind} that the product no longer calls. */
@API(status = INTERNAL)
public interface RetiredKind {

    Optional<Kind.Embedded> embedded();

    Optional<Kind.Embedded> standsFor(@Nullable String text);

    /**
     * Returns what the viewer is shown, or nothing for a plain repost without its original.
     *
     * @deprecated use {@code Hydrator}, which applies all the rules of who sees what
     */
    @Deprecated
    default Optional<PostReply> render(Post post, Profile author, Optional<PostReply> embedded) {
        return standsFor(post.text()).isPresent() && embedded.isEmpty()
                ? Optional.empty()
                : Optional.of(PostReply.of(post, author, embedded().flatMap(inside -> embedded)));
    }
}
