package dev.tideline.fanout.commands;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.timeline.Watermark;
import java.time.Clock;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Compares a cached feed with Postgres, without counting as a read of it. */
@Component
class FeedAudit {
    enum State {
        /** There is no readable feed in Redis. The next read builds one. */
        NOT_CACHED,
        /** It was filled before her latest follow or unfollow. A worker or a read will fill it again. */
        OUTDATED,
        /** It lacks posts. That is a fault, unless they are newer than the watermark. */
        INCOMPLETE,
        COMPLETE;

        @JsonValue
        String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * @param missing posts above the floor that should have been pushed
     * @param surplus IDs of deleted posts and former followees, which reads filter out
     */
    record Report(State state, int size, PostId floor, PostId watermark, List<PostId> missing, List<PostId> surplus) {}

    private final Timelines timelines;
    private final Watermark watermark;
    private final PeopleApi people;
    private final PostsApi posts;
    private final TimelineSettings settings;
    private final Clock clock;

    FeedAudit(
            Timelines timelines,
            Watermark watermark,
            PeopleApi people,
            PostsApi posts,
            TimelineSettings settings,
            Clock clock) {
        this.timelines = timelines;
        this.watermark = watermark;
        this.people = people;
        this.posts = posts;
        this.settings = settings;
        this.clock = clock;
    }

    Report of(UserId reader) {
        PostId delivered = watermark.read();
        return timelines
                .inspect(Timeline.feedOf(reader), settings.cap())
                .map(feed -> compare(reader, feed, delivered))
                .orElse(new Report(State.NOT_CACHED, 0, PostId.OLDEST, delivered, List.of(), List.of()));
    }

    private Report compare(UserId reader, Reading feed, PostId delivered) {
        PeopleApi.Followees followees = people.followees(reader);
        Slice cached = feed.slice();
        List<PostId> missing = missing(followees.ids(), cached);
        Set<PostId> wanted = posts.posts(Set.copyOf(cached.ids())).stream()
                .filter(post -> followees.ids().contains(post.author()))
                .map(Post::id)
                .collect(Collectors.toSet());
        State state = feed.summary().stamp() < followees.version()
                ? State.OUTDATED
                : missing.isEmpty() ? State.COMPLETE : State.INCOMPLETE;
        return new Report(
                state,
                cached.ids().size(),
                cached.floor(),
                delivered,
                missing,
                cached.ids().stream().filter(id -> !wanted.contains(id)).toList());
    }

    private List<PostId> missing(Set<UserId> followees, Slice cached) {
        Set<UserId> pushed = new HashSet<>(followees);
        pushed.removeAll(people.pulledAuthors());
        Set<PostId> absent = new HashSet<>(
                posts.newest(new PostsApi.Query(pushed, PostId.NEWEST, cached.floor(), 2 * settings.cap()))
                        .ids());
        cached.ids().forEach(absent::remove);
        return posts.posts(absent).stream()
                .filter(post -> !clock.instant().isBefore(post.heldBackUntil()))
                .map(Post::id)
                .sorted(Comparator.reverseOrder())
                .toList();
    }
}
