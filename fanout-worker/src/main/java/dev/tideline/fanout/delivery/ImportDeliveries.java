package dev.tideline.fanout.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.Event.ImportedPost;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.people.AudiencesApi;
import dev.tideline.common.people.PeopleApi.Audience;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.tracing.Traces;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/**
 * Takes imported posts to their authors' timelines and their followers' feeds, for hundreds of authors at a time.
 *
 * <p>What always holds: an old post is pushed like a new one, after its commit, so the argument in {@link Timelines}
 * covers it. Above a timeline's floor it lands in its place, and below the floor readers get it from Postgres. A fill
 * under way has a key, and so gets the push. A later fill reads the post, and so does the fill that a later follow
 * forces.
 *
 * <p>Two things differ. The posts are not looked up, which would flood the cache with posts that nobody reads; one that
 * has been deleted meanwhile is pushed, and readers filter it out. And the watermark does not cover them, so a post is
 * skipped only once all readers know to pull its author, which {@link AudiencesApi} sees to.
 */
@API(status = INTERNAL)
@Component
public class ImportDeliveries {

    /** Large audiences can make a batch last for minutes, and Kafka takes the lane from a worker after one. */
    private static final Duration LONGEST_TURN = Duration.ofSeconds(15);

    private final AudiencesApi audiences;
    private final Timelines timelines;
    private final BulkPushes bulk;
    private final Pushes pushes;
    private final Chunks chunks;
    private final Invalidations invalidations;
    private final EventSender kafka;
    private final Traces traces;
    private final DeliverySettings settings;
    private final Clock clock;

    ImportDeliveries(
            AudiencesApi audiences,
            Timelines timelines,
            BulkPushes bulk,
            Pushes pushes,
            Chunks chunks,
            Invalidations invalidations,
            EventSender kafka,
            Traces traces,
            DeliverySettings settings,
            Clock clock) {
        this.audiences = audiences;
        this.timelines = timelines;
        this.bulk = bulk;
        this.pushes = pushes;
        this.chunks = chunks;
        this.invalidations = invalidations;
        this.kafka = kafka;
        this.traces = traces;
        this.settings = settings;
        this.clock = clock;
    }

    /** What is not done in one turn goes back to the end of the lane. */
    public void deliver(List<ImportedPost> posts) {
        Instant endOfTurn = clock.instant().plus(LONGEST_TURN);
        List<ImportedPost> byAuthor = posts.stream()
                .sorted(Comparator.comparingLong(post -> post.authorId().value()))
                .toList();
        Iterator<List<ImportedPost>> parts =
                Lists.partition(byAuthor, AudiencesApi.MOST_AUTHORS).iterator();
        ActiveReaders active = new ActiveReaders(timelines);
        while (parts.hasNext()) {
            deliverPart(parts.next(), active);
            if (clock.instant().isAfter(endOfTurn)) {
                break;
            }
        }
        List<Envelope> rest = new ArrayList<>();
        parts.forEachRemaining(part -> rest.add(Envelope.of(new Event.PostsImported(part), traces.current())));
        kafka.send(rest);
    }

    private void deliverPart(List<ImportedPost> part, ActiveReaders active) {
        Map<UserId, List<PostId>> postsBy =
                part.stream().collect(groupingBy(ImportedPost::authorId, mapping(ImportedPost::postId, toList())));
        List<UserId> authors = List.copyOf(postsBy.keySet());
        List<Audience> found = audiences.audiences(authors, settings.largeAudience());
        active.askAbout(found.stream().flatMap(audience -> audience.followers().stream()));

        Plan plan = new Plan();
        for (int i = 0; i < authors.size(); i++) {
            plan.add(authors.get(i), requireNonNull(postsBy.get(authors.get(i))), found.get(i), active);
        }
        bulk.push(plan.forAuthors);
        pushes.toEach(plan.forFeeds);
        chunks.cutImported(plan.forChunks);
        invalidations.apply(plan.pulledAuthors);
        pushes.countSkipped(plan.skipped);
    }

    /** Where the posts of one part go. */
    private static final class Plan {
        final Map<Timeline, List<PostId>> forAuthors = new HashMap<>();
        final Map<Timeline, List<PostId>> forFeeds = new HashMap<>();
        final Map<UserId, List<PostId>> forChunks = new HashMap<>();
        final List<Event.Invalidation> pulledAuthors = new ArrayList<>();
        final List<PostId> skipped = new ArrayList<>();

        void add(UserId author, List<PostId> posts, Audience audience, ActiveReaders active) {
            forAuthors.put(Timeline.postsBy(author), posts);
            switch (audience.size()) {
                case SMALL ->
                    audience.followers().stream().filter(active::contains).forEach(reader -> addFor(reader, posts));
                case LARGE -> forChunks.put(author, posts);
                case PULLED -> {
                    pulledAuthors.add(new Event.PulledAuthorsChanged(author));
                    skipped.addAll(posts);
                }
            }
        }

        private void addFor(UserId reader, List<PostId> posts) {
            forFeeds.computeIfAbsent(Timeline.feedOf(reader), feed -> new ArrayList<>())
                    .addAll(posts);
        }
    }
}
