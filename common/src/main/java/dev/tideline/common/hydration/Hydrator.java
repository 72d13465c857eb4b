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
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/** One multi-get for the posts, and one for all that they point to: their authors, and the posts inside them. */
@Component
@Import(Lookups.class)
public final class Hydrator {
    private final Lookups lookups;
    private final Clock clock;

    Hydrator(Lookups lookups, Clock clock) {
        this.lookups = lookups;
        this.clock = clock;
    }

    /** Leaves out what the viewer may not see. The IDs must be of committed posts, because absence is cached. */
    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids) {
        return render(viewer, place, lookups.posts().getAll(ids).values());
    }

    /** A post on its own, unless the viewer may not see it. */
    public Optional<PostReply> show(Viewer viewer, Post post) {
        return Optional.ofNullable(
                render(viewer, Place.ELSEWHERE, List.of(post)).get(post.id()));
    }

    private Map<PostId, PostReply> render(Viewer viewer, Place place, Collection<Post> posts) {
        Instant now = clock.instant();
        List<Post> entries = new ArrayList<>();
        Map<PostId, PostId> inside = new HashMap<>();
        Set<UserId> authors = new HashSet<>();
        for (Post post : posts) {
            if (place.lists(viewer, post) && !post.isHeldBackFrom(viewer.id(), now)) {
                entries.add(post);
                authors.add(post.author());
                post.embedded()
                        .filter(other -> place.admits(viewer, other.id(), other.author()))
                        .ifPresent(other -> {
                            inside.put(post.id(), other.id());
                            authors.add(other.author());
                        });
            }
        }

        Lookups.Found found = lookups.together(inside.values(), authors);
        Map<PostId, PostReply> shown = new HashMap<>();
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
