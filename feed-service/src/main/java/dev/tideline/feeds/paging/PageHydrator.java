package dev.tideline.feeds.paging;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.PostReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Turns a page's IDs into posts, with one multi-get if it can. For that it remembers what the posts that this process
 * has shown point to: their authors, and the posts inside them. That never changes, and nothing is ever shown from
 * here.
 */
@Component
public class PageHydrator {
    private record Targets(UserId author, Optional<Kind.Embedded> embedded) {}

    private final Lookups lookups;
    private final Hydrator hydrator;
    private final Cache<PostId, Targets> known;

    PageHydrator(Lookups lookups, Hydrator hydrator, HydrationSettings settings) {
        this.lookups = lookups;
        this.hydrator = hydrator;
        this.known = Caffeine.newBuilder()
                .maximumSize(settings.rememberedPosts())
                .executor(Runnable::run)
                .build();
    }

    /** Leaves out what the viewer may not see. The IDs must be of committed posts, because absence is cached. */
    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids) {
        return hydrator.show(viewer, place, ids, fetch(ids));
    }

    /** Fetches the posts, and what is known to go with them. */
    private Lookups.Found fetch(List<PostId> ids) {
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
