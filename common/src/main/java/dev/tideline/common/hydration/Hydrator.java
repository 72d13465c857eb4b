package dev.tideline.common.hydration;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/**
 * One multi-get for the posts, and at most one more for what they point to: their authors, and the posts inside them.
 */
@Component
@Import(Lookups.class)
public final class Hydrator {
    private final Lookups lookups;
    private final Clock clock;

    Hydrator(Lookups lookups, Clock clock) {
        this.lookups = lookups;
        this.clock = clock;
    }

    /**
     * The IDs must be of committed posts, because absence is cached.
     *
     * @deprecated fetching the posts together with what they point to saves a round
     */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids) {
        return show(viewer, place, ids, lookups.together(ids, List.of()));
    }

    /** A post on its own, unless the viewer may not see it. */
    public Optional<PostReply> show(Viewer viewer, Post post) {
        Lookups.Found found = new Lookups.Found(Map.of(post.id(), post), Map.of());
        return Optional.ofNullable(
                show(viewer, Place.ELSEWHERE, List.of(post.id()), found).get(post.id()));
    }

    /** Leaves out what the viewer may not see. The posts have been fetched, maybe with some of what they point to. */
    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids, Lookups.Found fetched) {
        Instant now = clock.instant();
        List<Post> entries = new ArrayList<>(ids.size());
        Map<PostId, PostId> inside = new HashMap<>();
        List<UserId> authors = new ArrayList<>(ids.size());
        for (PostId id : ids) {
            Post post = fetched.posts().get(id);
            if (post != null && place.lists(viewer, post) && !post.isHeldBackFrom(viewer.id(), now)) {
                entries.add(post);
                authors.add(post.author());
                post.embedded()
                        .filter(other -> place.admits(viewer, other.id(), other.author()))
                        .ifPresent(other -> {
                            inside.put(id, other.id());
                            authors.add(other.author());
                        });
            }
        }

        Lookups.Found found = lookups.complete(fetched, inside.values(), authors);
        Map<PostId, PostReply> shown = new HashMap<>(2 * entries.size());
        for (Post post : entries) {
            Optional<PostReply> embedded = Optional.ofNullable(inside.get(post.id()))
                    .map(found.posts()::get)
                    .filter(other -> !other.isHeldBackFrom(viewer.id(), now))
                    .flatMap(other -> render(other, found, Optional.empty()));
            render(post, found, embedded).ifPresent(reply -> shown.put(post.id(), reply));
        }
        return shown;
    }

    /** A post whose author has no profile is by a deleted account. */
    private static Optional<PostReply> render(Post post, Lookups.Found found, Optional<PostReply> embedded) {
        return Optional.ofNullable(found.profiles().get(post.author()))
                .flatMap(author -> post.render(author, embedded));
    }
}
