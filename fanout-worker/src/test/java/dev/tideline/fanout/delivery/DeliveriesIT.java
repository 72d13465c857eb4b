package dev.tideline.fanout.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.posts.StoredKind;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.fanout.testing.WorkerTest;
import dev.tideline.system.client.User;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeliveriesIT extends WorkerTest {
    @Test
    void neighbouringIdsAreBothDelivered() {
        long first = 2147891234567890944L;
        fill(people.follow(reader, author));

        for (long id : List.of(first + 1, first)) {
            store.put(id, author, "Twin", StoredKind.ORIGINAL);
            service.topics()
                    .send(
                            "posts",
                            "any",
                            "{\"type\":\"post_published\",\"post_id\":\"%d\",\"author_id\":\"%d\"}"
                                    .formatted(id, author.id()));
        }

        await().untilAsserted(() -> assertThat(feedOf(reader)).containsExactly(first + 1, first));
    }

    @Test
    void eachPostOfOneBatchGoesToItsOwnAuthorsFollowers() {
        User regular = signUp();
        User popular = signUp();
        User star = signUp();
        List<User> authors = List.of(author, regular, popular, star);
        people.pull(star);
        List<User> followers = authors.stream()
                .map(each -> followersOf(each, each.equals(popular) ? 3 : 1).get(0))
                .toList();
        long earlier = publish(regular);
        List<Long> posts = authors.stream()
                .map(each -> store.add(each, "Hello", StoredKind.ORIGINAL))
                .toList();

        List<Event.Delivery> batch = IntStream.range(0, authors.size())
                .<Event.Delivery>mapToObj(i -> new Event.PostPublished(new PostId(posts.get(i)), idOf(authors.get(i))))
                .toList();
        Consumer<List<Event.Delivery>> delivery = service.bean(Deliveries.class).prepare(batch);
        batch.forEach(event -> delivery.accept(List.of(event)));
        awaitIdle();

        assertThat(followers)
                .map(WorkerTest::feedOf)
                .containsExactly(
                        List.of(posts.get(0)), List.of(posts.get(1), earlier), List.of(posts.get(2)), List.of());
    }

    @Test
    void anAuthorWhoseDeliveryFailsDoesNotRepeatThatOfTheOneBeforeHim() {
        User stuck = signUp();
        followersOf(author, 3);
        List<User> waiting = followersOf(stuck, 3);
        long first = store.add(author, "Hello", StoredKind.ORIGINAL);
        long second = store.add(stuck, "Hello", StoredKind.ORIGINAL);
        awaitIdle();
        long chunks = service.topics().written("chunks");
        String event = "{\"type\":\"post_published\",\"post_id\":\"%d\",\"author_id\":\"%d\"}";
        people.failToListChunksOf(stuck, 3);

        service.topics()
                .send(
                        "posts",
                        "one partition",
                        event.formatted(first, author.id()),
                        event.formatted(second, stuck.id()));
        awaitIdle();

        assertThat(feedOf(waiting.get(0))).containsExactly(second);
        assertThat(service.topics().written("chunks")).as("two for each author").isEqualTo(chunks + 4);
    }

    @Test
    void aHeldBackPostGoesOnlyToTheTimelineThatItsAuthorAloneReads() {
        fill(people.follow(reader, author));
        List<Timeline> his = List.of(Timeline.postsBy(idOf(author)), Timeline.heldBackOf(idOf(author)));
        his.forEach(timeline -> service.bean(Fills.class).fill(timeline, Instant.now(), Fills.Reason.READ));
        PostId held = new PostId(store.add(author, PostFields.of("Later", null), Duration.ofHours(1)));

        send(new Event.PostHeldBack(held, idOf(author)));
        awaitIdle();

        assertThat(feedOf(reader)).isEmpty();
        assertThat(his)
                .map(timeline -> service.bean(Timelines.class)
                        .inspect(timeline, 10)
                        .orElseThrow()
                        .slice()
                        .ids())
                .containsExactly(List.of(), List.of(held));
    }

    @Test
    void readersWhoAreOnlineAreServedByAPassOfTheirOwn() {
        List<User> online = followersOf(author, 60);
        User away = people.follow(signUp(), author);
        service.operator().send("POST", "/actuator/feeds/" + away.id()).expect(200);
        service.bean(Presence.class).note(online.stream().map(WorkerTest::idOf).toList());
        long post = 2147891234567890000L;

        // A worker's copy of who is online may be a second old, so the chunk is sent until a fresh copy is used.
        await().pollInterval(Duration.ofMillis(500)).until(() -> {
            send(new Event.ChunkCut(List.of(new PostId(post)), idOf(author), 0, 1_000_000, true));
            return online.stream().allMatch(follower -> feedOf(follower).equals(List.of(post)));
        });

        assertThat(feedOf(away)).as("has a feed, but has not read it").isEmpty();
    }

    @Test
    void pushingAgainDropsTheFeedsOfAnAudienceOfManyChunks() {
        people.pull(author);
        List<User> crowd = followersOf(author, 45);
        long skipped = publish(author);
        assertThat(crowd).allMatch(follower -> feedOf(follower).isEmpty());

        send(new Event.PushResumed(idOf(author), 1, 0));

        await().until(() -> !people.pulledAuthors().contains(idOf(author)));
        assertThat(crowd).allMatch(follower -> service.redis().exists("feed:" + follower.id()) == 0);
        fill(crowd.get(0));
        assertThat(feedOf(crowd.get(0))).containsExactly(skipped);
    }

    @Test
    void aFillMakesWorkersOfTheLastReleaseForgetTheFollowersOfHerFollowees() {
        String ofFollowee = "joined:" + author.id();
        String ofStranger = "joined:" + signUp().id();
        service.redis().rpush(ofFollowee, "token");
        service.redis().rpush(ofStranger, "token");

        fill(people.follow(reader, author));

        assertThat(service.redis().exists(ofFollowee)).isZero();
        assertThat(service.redis().del(ofStranger)).isOne();
    }
}
