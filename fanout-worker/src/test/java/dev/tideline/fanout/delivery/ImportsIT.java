package dev.tideline.fanout.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.events.Event;
import dev.tideline.common.events.Event.ImportedPost;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.posts.StoredKind;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Fill;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.tracing.Traces;
import dev.tideline.fanout.testing.InMemoryAudiences;
import dev.tideline.fanout.testing.WorkerTest;
import dev.tideline.system.client.User;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An audience of two is served in one piece here, and one of five in three chunks. */
class ImportsIT extends WorkerTest {
    private static final AtomicLong OLD_IDS = new AtomicLong(1_000);

    private final InMemoryAudiences audiences = service.bean(InMemoryAudiences.class);
    private final Timelines timelines = service.bean(Timelines.class);

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void anOldPostLandsInTheMiddleOfEveryTimelineThatExists(int active) {
        long oldest = storeOld(author).postId().value();
        long middle = OLD_IDS.incrementAndGet();
        long newest = storeOld(author).postId().value();
        List<User> followers = followersOf(author, active);
        User away = people.follow(signUp(), author);
        fillPostsBy(author);

        store.put(middle, author, "Old", StoredKind.ORIGINAL);
        deliver(List.of(new ImportedPost(new PostId(middle), idOf(author))));

        assertThat(followers)
                .allSatisfy(follower -> assertThat(feedOf(follower)).containsExactly(newest, middle, oldest));
        assertThat(postsBy(author)).containsExactly(newest, middle, oldest);
        assertThat(service.redis().exists(Keys.feed(idOf(away)), Keys.post(new PostId(middle))))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aFillThatHasReadPostgresAlreadyStillGetsThePost(int others) {
        followersOf(author, others);
        people.follow(reader, author);
        Fill fill = timelines
                .startFill(Timeline.feedOf(idOf(reader)), Instant.now())
                .orElseThrow();
        ImportedPost post = storeOld(author);

        deliver(List.of(post));

        assertThat(fill.finish(new Slice(List.of(), PostId.OLDEST), 1)).isTrue();
        assertThat(feedOf(reader)).containsExactly(post.postId().value());
    }

    @Test
    void aReaderWhoComesBackBetweenTwoBatchesGetsBoth() {
        followersOf(author, 4);
        people.follow(reader, author);
        ImportedPost first = storeOld(author);
        deliver(List.of(first));

        fill(reader);
        ImportedPost second = storeOld(author);
        deliver(List.of(second));

        assertThat(feedOf(reader))
                .containsExactly(second.postId().value(), first.postId().value());
    }

    @Test
    void aPulledAuthorsPostGoesOnlyToHisOwnTimeline() {
        people.pull(author);
        fill(people.follow(reader, author));
        fillPostsBy(author);
        ImportedPost post = storeOld(author);

        deliver(List.of(post));

        assertThat(postsBy(author)).containsExactly(post.postId().value());
        assertThat(feedOf(reader)).isEmpty();
    }

    @Test
    void manyAuthorsShareOneCallAndNoPostIsLookedUp() {
        List<User> authors = Stream.generate(WorkerTest::signUp).limit(30).toList();
        fill(people.follow(reader, authors.toArray(User[]::new)));
        List<ImportedPost> posts = authors.stream().map(ImportsIT::storeOld).toList();
        int calls = audiences.calls();
        double loads = service.count("tideline.cache.loads", "cache", "posts");

        deliver(posts);

        assertThat(feedOf(reader)).hasSize(30);
        assertThat(audiences.calls()).isEqualTo(calls + 1);
        assertThat(service.count("tideline.cache.loads", "cache", "posts")).isEqualTo(loads);
    }

    @Test
    void livePostsAndTheWatermarkDoNotWaitForAnImportThatIsStuck() {
        fill(people.follow(reader, author));
        ImportedPost old = storeOld(author);

        audiences.whileAway(() -> {
            int calls = audiences.calls();
            send(new Event.PostsImported(List.of(old)));
            await().until(() -> audiences.calls() > calls);
            long live = publish(author);
            assertThat(feedOf(reader)).containsExactly(live);
        });

        awaitImports();
        assertThat(feedOf(reader)).hasSize(2).endsWith(old.postId().value());
    }

    @Test
    void whatIsLeftAfterALongTurnGoesBackOnTheLane() {
        fill(people.follow(reader, author));
        List<ImportedPost> posts =
                Stream.generate(() -> storeOld(author)).limit(1_200).toList();
        long written = service.topics().written("imports");

        withEveryStepTakingAnHour().deliver(posts);

        assertThat(service.topics().written("imports")).isEqualTo(written + 2);
        awaitImports();
        assertThat(feedOf(reader)).hasSize(100).startsWith(OLD_IDS.get()).endsWith(OLD_IDS.get() - 99);
        assertThat(timelines
                        .inspect(Timeline.feedOf(idOf(reader)))
                        .orElseThrow()
                        .floor())
                .isEqualTo(new PostId(OLD_IDS.get() - 100));
    }

    @Test
    void importedPeopleLoseTheirCachedViewers() {
        Identity identity = Identity.of("https://issuer.example", reader.handle());
        service.redis().set(Keys.viewer(identity), "stale");

        send(new Event.PeopleImported(List.of(identity)));
        awaitImports();

        assertThat(service.redis().exists(Keys.viewer(identity))).isZero();
    }

    private ImportDeliveries withEveryStepTakingAnHour() {
        AtomicLong hours = new AtomicLong();
        InstantSource racing = () -> Instant.EPOCH.plus(Duration.ofHours(hours.incrementAndGet()));
        Clock clock = racing.withZone(ZoneOffset.UTC);
        return new ImportDeliveries(
                audiences,
                timelines,
                service.bean(BulkPushes.class),
                service.bean(Pushes.class),
                service.bean(Chunks.class),
                service.bean(Invalidations.class),
                service.bean(EventSender.class),
                service.bean(Traces.class),
                service.bean(DeliverySettings.class),
                clock);
    }

    private static ImportedPost storeOld(User author) {
        long id = OLD_IDS.incrementAndGet();
        store.put(id, author, "Old", StoredKind.ORIGINAL);
        return new ImportedPost(new PostId(id), idOf(author));
    }

    private static void deliver(List<ImportedPost> posts) {
        send(new Event.PostsImported(posts));
        awaitImports();
    }

    private static void awaitImports() {
        await().ignoreExceptions()
                .until(() -> service.topics().backlog("imports") == 0
                        && service.topics().backlog("import-chunks") == 0);
    }

    private static void fillPostsBy(User author) {
        assertThat(service.bean(Fills.class).fill(Timeline.postsBy(idOf(author)), Instant.now(), Fills.Reason.READ))
                .isPresent();
    }

    private List<Long> postsBy(User author) {
        return timelines.inspect(Timeline.postsBy(idOf(author)), 100).orElseThrow().slice().ids().stream()
                .map(PostId::value)
                .toList();
    }
}
