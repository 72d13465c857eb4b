package dev.tideline.fanout.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.EarlierRelease;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.fanout.followers.FollowerLists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Takes a batch of new posts to their authors' followers. The whole batch shares each look-up, so a worker that has
 * fallen behind gets faster. A small audience is served on the spot. A large one is cut into chunks for all workers to
 * share, so that the next author does not wait. Every step can be repeated.
 */
@Component
public class Deliveries {
    /** An author of the batch, with his new posts and what is remembered of his followers. */
    private record Author(UserId id, List<PostId> posts, FollowerLists.Lookup list) {}

    private final PeopleApi people;
    private final BulkPushes bulk;
    private final Lookups lookups;
    private final Invalidations invalidations;
    private final FollowerLists lists;
    private final Pushes pushes;
    private final Chunks chunks;
    private final DeliverySettings settings;

    Deliveries(
            PeopleApi people,
            BulkPushes bulk,
            Lookups lookups,
            Invalidations invalidations,
            FollowerLists lists,
            Pushes pushes,
            Chunks chunks,
            DeliverySettings settings) {
        this.people = people;
        this.bulk = bulk;
        this.lookups = lookups;
        this.invalidations = invalidations;
        this.lists = lists;
        this.pushes = pushes;
        this.chunks = chunks;
        this.settings = settings;
    }

    public void deliver(List<Event.Delivery> events) {
        Set<PostId> existing = lookups.posts()
                .getAll(events.stream().map(Event.Delivery::postId).toList())
                .keySet();
        Map<UserId, List<PostId>> heldBack = byAuthor(events, existing, true);
        Map<UserId, List<PostId>> published = byAuthor(events, existing, false);

        Map<Timeline, List<PostId>> forAuthors = new HashMap<>();
        heldBack.forEach((author, posts) -> forAuthors.put(Timeline.heldBackOf(author), posts));
        published.forEach((author, posts) -> forAuthors.put(Timeline.postsBy(author), posts));
        bulk.push(forAuthors);
        toFollowers(published);
    }

    private static Map<UserId, List<PostId>> byAuthor(
            List<Event.Delivery> events, Set<PostId> existing, boolean heldBack) {
        return events.stream()
                .filter(event -> (event instanceof Event.PostHeldBack) == heldBack && existing.contains(event.postId()))
                .distinct()
                .collect(groupingBy(
                        Event.Delivery::authorId, LinkedHashMap::new, mapping(Event.Delivery::postId, toList())));
    }

    /** Authors whose active followers are remembered come first, and do not wait for follow-service. */
    private void toFollowers(Map<UserId, List<PostId>> published) {
        List<UserId> authors = List.copyOf(published.keySet());
        List<FollowerLists.Lookup> found = lists.lookUpEach(authors);
        List<Author> unknown = new ArrayList<>();
        for (int i = 0; i < authors.size(); i++) {
            Author author = new Author(authors.get(i), requireNonNull(published.get(authors.get(i))), found.get(i));
            author.list()
                    .active()
                    .ifPresentOrElse(readers -> pushes.toAll(author.posts(), readers), () -> unknown.add(author));
        }
        if (!unknown.isEmpty()) {
            Iterator<PeopleApi.Audience> audiences = audiencesOf(unknown).iterator();
            unknown.forEach(author -> toAudience(author, audiences.next()));
        }
    }

    private List<PeopleApi.Audience> audiencesOf(List<Author> authors) {
        List<UserId> ids = authors.stream().map(Author::id).toList();
        return EarlierRelease.orElse(
                () -> people.audienceOfEach(ids, settings.largeAudience()),
                () -> ids.stream()
                        .map(id -> people.audience(id, settings.largeAudience()))
                        .toList());
    }

    private void toAudience(Author author, PeopleApi.Audience audience) {
        switch (audience.size()) {
            case SMALL -> pushes.toAll(author.posts(), author.list().narrowAndRemember(audience.followers()));
            case LARGE -> chunks.cut(author.id(), author.posts());
            case PULLED -> skip(author.id(), author.posts());
        }
    }

    /** A skipped post counts as delivered only when readers know to pull it. */
    private void skip(UserId author, List<PostId> posts) {
        invalidations.apply(List.of(new Event.PulledAuthorsChanged(author)));
        pushes.countSkipped(posts);
    }
}
