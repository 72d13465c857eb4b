package dev.tideline.fanout.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.EarlierRelease;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.PeopleApi.Audience;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Timeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/**
 * Takes a batch of new posts to their authors' followers. The whole batch shares each look-up, so a worker that has
 * fallen behind gets faster. A small audience is served on the spot. A large one is cut into chunks for all workers to
 * share, so that the next author does not wait. Every step can be repeated.
 */
@Component
public class Deliveries {

    private final PeopleApi people;
    private final BulkPushes bulk;
    private final Lookups lookups;
    private final Invalidations invalidations;
    private final Pushes pushes;
    private final Chunks chunks;
    private final DeliverySettings settings;

    Deliveries(
            PeopleApi people,
            BulkPushes bulk,
            Lookups lookups,
            Invalidations invalidations,
            Pushes pushes,
            Chunks chunks,
            DeliverySettings settings) {
        this.people = people;
        this.bulk = bulk;
        this.lookups = lookups;
        this.invalidations = invalidations;
        this.pushes = pushes;
        this.chunks = chunks;
        this.settings = settings;
    }

    /** @deprecated the product prepares a whole batch, and then delivers author by author */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Its replacement is internal.
    public void deliver(List<Event.Delivery> byOneAuthor) {
        prepare(byOneAuthor).accept(byOneAuthor);
    }

    /**
     * Does what the whole batch can share, and returns the rest of the work. That is to be given each author's events,
     * one author after another, so that a failure repeats nothing that is done.
     */
    @API(status = INTERNAL)
    public Consumer<List<Event.Delivery>> prepare(List<Event.Delivery> batch) {
        Set<PostId> existing = lookups.posts()
                .getAll(batch.stream().map(Event.Delivery::postId).toList())
                .keySet();
        Map<UserId, List<PostId>> published = byAuthor(batch, existing, false);
        toOwnTimelines(published, byAuthor(batch, existing, true));

        Map<UserId, Audience> audiences = audiencesOf(List.copyOf(published.keySet()));
        return byOneAuthor -> {
            UserId author = byOneAuthor.get(0).authorId();
            List<PostId> posts = published.get(author);
            if (posts != null) {
                toFollowers(author, posts, requireNonNull(audiences.get(author)));
            }
        };
    }

    private static Map<UserId, List<PostId>> byAuthor(
            List<Event.Delivery> events, Set<PostId> existing, boolean heldBack) {
        return events.stream()
                .filter(event -> (event instanceof Event.PostHeldBack) == heldBack && existing.contains(event.postId()))
                .distinct()
                .collect(groupingBy(Event.Delivery::authorId, mapping(Event.Delivery::postId, toList())));
    }

    private void toOwnTimelines(Map<UserId, List<PostId>> published, Map<UserId, List<PostId>> heldBack) {
        Map<Timeline, List<PostId>> own = new HashMap<>();
        published.forEach((author, posts) -> own.put(Timeline.postsBy(author), posts));
        heldBack.forEach((author, posts) -> own.put(Timeline.heldBackOf(author), posts));
        bulk.push(own);
    }

    private Map<UserId, Audience> audiencesOf(List<UserId> authors) {
        if (authors.isEmpty()) {
            return Map.of();
        }
        List<Audience> found = EarlierRelease.orElse(
                () -> people.audienceOfEach(authors, settings.largeAudience()),
                () -> authors.stream()
                        .map(author -> people.audience(author, settings.largeAudience()))
                        .toList());
        return Lists.zip(authors, found);
    }

    private void toFollowers(UserId author, List<PostId> posts, Audience audience) {
        switch (audience.size()) {
            case SMALL -> pushes.toAll(posts, audience.followers());
            case LARGE -> chunks.cut(author, posts);
            case PULLED -> skip(author, posts);
        }
    }

    /** A skipped post counts as delivered only when readers know to pull it. */
    private void skip(UserId author, List<PostId> posts) {
        invalidations.apply(List.of(new Event.PulledAuthorsChanged(author)));
        pushes.countSkipped(posts);
    }
}
