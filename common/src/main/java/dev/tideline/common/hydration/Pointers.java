package dev.tideline.common.hydration;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.posts.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the posts that this process has shown point to: their authors, and the posts inside them. That never changes,
 * and knowing it lets one multi-get fetch all of a page. Nothing is ever shown from here.
 */
final class Pointers {

    private record Targets(UserId author, Optional<Kind.Embedded> embedded) {}

    private final Cache<PostId, Targets> known;

    Pointers(int mostPosts) {
        known = Caffeine.newBuilder()
                .maximumSize(mostPosts)
                .executor(Runnable::run)
                .build();
    }

    /** Fetches the posts, and what is known to go with them. */
    Lookups.Found fetch(List<PostId> ids, Lookups lookups) {
        List<PostId> posts = new ArrayList<>(ids);
        List<UserId> authors = new ArrayList<>(ids.size());
        List<PostId> unknown = new ArrayList<>();
        for (PostId id : ids) {
            Targets targets = known.getIfPresent(id);
            if (targets == null) {
                unknown.add(id);
            } else {
                authors.add(targets.author());
                targets.embedded().ifPresent(inside -> {
                    posts.add(inside.id());
                    authors.add(inside.author());
                });
            }
        }
        Lookups.Found found = lookups.together(posts, authors);
        unknown.stream()
                .flatMap(id -> Stream.ofNullable(found.posts().get(id)))
                .forEach(post -> known.put(post.id(), new Targets(post.author(), post.embedded())));
        return found;
    }
}
