package dev.tideline.common.timeline;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.EarlierRelease;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.springframework.util.Assert;

/**
 * Builds timelines from Postgres: for a first read, after a follow or an unfollow, to make a feed longer, and to warm
 * Redis up. {@link Timelines} explains why such a <em>fill</em> misses no post.
 */
public final class Fills {

    /** Why a timeline is filled, for the metric. */
    public enum Reason {
        READ,
        FOLLOWEES_CHANGED,
        DEEPEN,
        WARM_UP,
        OPERATOR
    }

    /** At the usual cap, their IDs are a reply of a megabyte at most. */
    private static final int TIMELINES_AT_ONCE = 100;

    private final Timelines timelines;
    private final PeopleApi people;
    private final PostsApi posts;
    private final TimelineSettings settings;
    private final MeterRegistry meters;

    public Fills(
            Timelines timelines, PeopleApi people, PostsApi posts, TimelineSettings settings, MeterRegistry meters) {
        this.timelines = timelines;
        this.people = people;
        this.posts = posts;
        this.settings = settings;
        this.meters = meters;
        for (Reason reason : Reason.values()) {
            count(Timeline.Kind.FEED, reason).increment(0);
        }
    }

    /**
     * Builds a timeline, and returns all of it; empty if another fill is under way. A feed starts shallow,
     * because most readers never scroll far. An author's posts are one short index scan, so they go up to the cap.
     */
    public Optional<Reading> fill(Timeline timeline, Instant readAt, Reason reason) {
        return timelines
                .startFill(timeline, readAt)
                .map(fill -> complete(List.of(fill), settings.depthOf(timeline), reason)
                        .get(fill));
    }

    /**
     * Builds many timelines with a few calls, and returns all of each. Leaves out those that cannot be started just now.
     *
     * @param lastReads when each was last read. Either all of them are feeds, or none is
     */
    @API(status = INTERNAL)
    public Map<Timeline, Reading> fillAll(Map<Timeline, Instant> lastReads, Reason reason) {
        Assert.isTrue(
                lastReads.keySet().stream().map(Timeline::isFeed).distinct().count() <= 1,
                "Feeds are filled apart from other timelines");
        Map<Timeline, Reading> filled = new HashMap<>();
        for (List<Timeline> some : Lists.partition(List.copyOf(lastReads.keySet()), TIMELINES_AT_ONCE)) {
            List<Fill> started = timelines.startFills(some, timeline -> requireNonNull(lastReads.get(timeline)));
            complete(started, settings.depthOf(some.get(0)), reason)
                    .forEach((fill, found) -> filled.put(fill.timeline(), found));
        }
        return filled;
    }

    /**
     * Builds an existing timeline again, without creating it or lengthening its life. That empties it first, so both
     * services must have answered: while one is away, the old timeline is all that its readers have.
     */
    public void refill(Timeline timeline, Summary summary, int depth, Reason reason) {
        Set<UserId> owner = Set.of(timeline.owner());
        people.profiles(owner);
        posts.newest(new PostsApi.Query(owner, PostId.NEWEST, PostId.OLDEST, 1));
        timelines.startRefill(timeline, summary).ifPresent(fill -> complete(List.of(fill), depth, reason));
    }

    /** @param depth how many IDs each timeline is to get */
    private Map<Fill, Reading> complete(List<Fill> started, int depth, Reason reason) {
        if (started.isEmpty()) {
            return Map.of();
        }
        try {
            Map<Fill, Reading> found = Lists.zip(
                    started,
                    started.get(0).timeline().isFeed() ? readFeeds(started, depth) : readAuthors(started, depth));
            Fill.finishAll(found)
                    .forEach(stored -> count(stored.timeline().kind(), reason).increment());
            return found;
        } catch (RuntimeException e) {
            Fill.abandonAll(started);
            throw e;
        }
    }

    private List<Reading> readFeeds(List<Fill> fills, int depth) {
        List<UserId> readers =
                fills.stream().map(fill -> fill.timeline().owner()).toList();
        List<PeopleApi.Followees> followees = EarlierRelease.orElse(
                () -> people.followeesOfEach(readers),
                () -> readers.stream().map(people::followees).toList());
        timelines.dropFollowerListsOf(followees.stream()
                .flatMap(hers -> hers.ids().stream())
                .distinct()
                .toList());
        List<Slice> newest = answersTo(followees.stream()
                .map(hers -> new PostsApi.Query(hers.ids(), PostId.NEWEST, PostId.OLDEST, depth))
                .toList());
        return IntStream.range(0, fills.size())
                .mapToObj(i ->
                        readingOf(fills.get(i), newest.get(i), followees.get(i).version()))
                .toList();
    }

    private List<Reading> readAuthors(List<Fill> fills, int depth) {
        List<PostsApi.AuthorList> lists =
                fills.stream().map(fill -> listOf(fill.timeline())).toList();
        List<Slice> newest = EarlierRelease.orElse(
                () -> posts.newestOfEach(new PostsApi.Tops(lists, depth)),
                () -> oneByOne(lists.stream().map(list -> list.newest(depth)).toList()));
        return IntStream.range(0, fills.size())
                .mapToObj(i -> readingOf(fills.get(i), newest.get(i), 0))
                .toList();
    }

    private List<Slice> answersTo(List<PostsApi.Query> queries) {
        if (queries.stream().allMatch(query -> query.authors().isEmpty())) {
            return Collections.nCopies(queries.size(), new Slice(List.of(), PostId.OLDEST));
        }
        return EarlierRelease.orElse(() -> posts.newestForEach(queries), () -> oneByOne(queries));
    }

    private List<Slice> oneByOne(List<PostsApi.Query> queries) {
        return queries.stream().map(posts::newest).toList();
    }

    private static Reading readingOf(Fill fill, Slice newest, long stamp) {
        return new Reading(new Summary(newest.ids().size(), newest.floor(), stamp, fill.readAt()), newest);
    }

    private static PostsApi.AuthorList listOf(Timeline timeline) {
        return new PostsApi.AuthorList(timeline.owner(), timeline.kind() == Timeline.Kind.HELD_BACK);
    }

    private Counter count(Timeline.Kind kind, Reason reason) {
        return meters.counter("tideline.timeline.fills", "timeline", tag(kind), "reason", tag(reason));
    }

    private static String tag(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
