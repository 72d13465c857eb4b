package dev.tideline.feeds.live;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Progress;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Redis;
import dev.tideline.feeds.merge.DeliveryState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The live feeds that are served from one unbroken reading of Kafka. For each event, it notes in each stream's
 * {@link Backlog} what that stream has to send, and leaves the sending to the {@link Couriers}. If the reading breaks,
 * all its streams end, and their clients resume.
 */
final class Broadcast {
    /** A heartbeat moves a quiet stream's {@code id}, and looks at the viewer in case an event about her is late. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(8);

    /** Without Redis each of those looks is a query. */
    private static final Duration HEARTBEAT_WITHOUT_REDIS = Duration.ofMinutes(1);

    /** Leaves room below the promised 15 s. */
    private static final Duration LONGEST_WITHOUT_COMMENT = Duration.ofSeconds(12);

    private final Audience audience = new Audience();
    private final Undelivered undelivered = new Undelivered();
    private final Couriers couriers;
    private final Invalidations invalidations;
    private final Instant began;
    private final Room room;
    private volatile Progress covered;
    private boolean isOver;

    /** @param began by the database's clock. It has every event that has reached Kafka since */
    Broadcast(Couriers couriers, Invalidations invalidations, Instant began, Progress covered, Room room) {
        this.couriers = couriers;
        this.invalidations = invalidations;
        this.began = began;
        this.covered = covered;
        this.room = room;
    }

    /** All posts of this progress have been noted in the backlogs of the streams that were open. */
    Progress covered() {
        return covered;
    }

    /** Whether the workers have delivered all that was in Kafka before this began. */
    boolean knowsAllUndelivered() {
        return covered.asOf().isAfter(began);
    }

    List<PostId> undeliveredOf(Viewer viewer) {
        return undelivered.of(viewer, PostId.OLDEST);
    }

    int streams() {
        return audience.size();
    }

    /** From now on the stream hears of every post. If it resumes, it is also owed the undelivered ones. */
    synchronized LiveStream join(Viewer viewer, Subscription subscription, PostId after, boolean resumes) {
        if (isOver || audience.fills(room)) {
            throw Problem.unavailable(isOver ? "The live feed" : "Room for another live feed", null);
        }
        LiveStream stream = new LiveStream(this, viewer, subscription, after);
        audience.add(stream, viewer).ifPresent(oldest -> end(oldest, Frames.Return.MUCH_LATER));
        if (resumes) {
            // She may have followed somebody since, whose held-back post lies below that place.
            Progress hers = new Progress(after, covered.heldBack(), covered.asOf());
            stream.backlog().lowerFloorTo(DeliveryState.Snapshot.watermarkFor(viewer, hers));
            stream.backlog().owe(undelivered.of(viewer, after));
        }
        return stream;
    }

    /**
     * Returns whether she has come to read other authors. Her app then loads her feed anew, so of their posts the stream
     * owes only those that are not delivered yet.
     */
    boolean follow(LiveStream stream, Viewer viewer) {
        if (!stream.meets(viewer) || !audience.update(stream, viewer)) {
            return false;
        }
        stream.backlog().lowerFloorTo(DeliveryState.Snapshot.watermarkFor(viewer, covered));
        stream.backlog().owe(undelivered.of(viewer, stream.backlog().after()));
        return true;
    }

    void leave(LiveStream stream) {
        audience.remove(stream);
    }

    void end(LiveStream stream, Frames.Return when) {
        leave(stream);
        stream.end(false, when);
    }

    void wake(Collection<LiveStream> streams) {
        couriers.send(this, streams);
    }

    /** @param nowCovered the progress whose posts have all been given to this method */
    void hear(List<Event> events, Progress nowCovered) {
        // The writer deletes what is stale only after its commit, so the event may be here first.
        List<Event.Invalidation> heeded = events.stream()
                .filter(event -> event instanceof Event.Invalidation
                        && !concernedBy(event).isEmpty())
                .map(Event.Invalidation.class::cast)
                .toList();
        Redis.bestEffort(() -> invalidations.apply(heeded));

        Set<LiveStream> woken = new LinkedHashSet<>();
        for (Event event : events) {
            if (event instanceof Event.Delivery post) {
                undelivered.add(post); // First, so that a stream which is joining finds it in one place or the other.
            }
            for (LiveStream stream : concernedBy(event)) {
                note(event, stream);
                woken.add(stream);
            }
        }
        if (!nowCovered.equals(covered)) {
            covered = nowCovered;
            undelivered.forget(nowCovered);
        }
        if (undelivered.areTooMany()) {
            throw new IllegalStateException("Too many posts are not known to be delivered");
        }
        wake(woken);
    }

    /** Ends the streams that cannot go on, has the quiet ones visited, and shows all that they are alive. */
    void tend(Instant now, boolean hasRedis) {
        Instant lastHeartbeat = now.minus(hasRedis ? HEARTBEAT : HEARTBEAT_WITHOUT_REDIS);
        List<LiveStream> quiet = new ArrayList<>();
        for (LiveStream stream : audience.all()) {
            if (!now.isBefore(stream.subscription().expiry())
                    || stream.backlog().isTooLong()) {
                end(stream, Frames.Return.SOON);
            } else if (stream.backlog().isPaused() || !stream.wasVisitedSince(lastHeartbeat)) {
                stream.backlog().call();
                quiet.add(stream);
            }
            stream.commentUnlessDoneSince(now.minus(LONGEST_WITHOUT_COMMENT), now);
        }
        wake(quiet);
    }

    /** @param resets whether edits and deletes may have been lost, so that apps must load their feeds anew */
    synchronized void close(boolean resets) {
        isOver = true;
        audience.clear().forEach(stream -> stream.end(resets, Frames.Return.SCATTERED));
    }

    private List<LiveStream> concernedBy(Event event) {
        if (event instanceof Event.Delivery post) {
            return audience.reading(post.authorId());
        }
        if (event instanceof Event.PostChanged post && post.authorId() != null) {
            return audience.reading(post.authorId());
        }
        if (event instanceof Event.ProfileChanged profile) {
            return Boolean.TRUE.equals(profile.cameOrWent())
                    ? audience.reading(profile.userId())
                    : audience.of(profile.identity());
        }
        return event instanceof Event.RelationsChanged relations ? audience.of(relations.identity()) : List.of();
    }

    private static void note(Event event, LiveStream stream) {
        Backlog backlog = stream.backlog();
        if (event instanceof Event.Delivery post) {
            if (Undelivered.isNew(post, backlog.after()) && Undelivered.isFor(stream.reader(), post)) {
                backlog.owe(List.of(post.postId()));
            }
        } else if (event instanceof Event.PostChanged post) {
            backlog.noteChange(post.postId(), requireNonNull(post.authorId()));
        } else if (event instanceof Event.ProfileChanged profile && Boolean.TRUE.equals(profile.cameOrWent())) {
            backlog.reset();
        } else {
            backlog.call();
        }
    }
}
