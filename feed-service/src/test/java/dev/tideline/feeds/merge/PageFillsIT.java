package dev.tideline.feeds.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.feeds.testing.FeedServiceTest;
import dev.tideline.system.client.User;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PageFillsIT extends FeedServiceTest {
    private static final int READERS = 12;

    private final PageFills fills = service.bean(PageFills.class);
    private final List<User> users =
            Stream.generate(FeedServiceTest::signUp).limit(READERS).toList();

    @Test
    void readersWhoArriveTogetherEachGetTheirOwnFeed() {
        List<Long> followed = new ArrayList<>();
        for (User each : users) {
            User followee = signUp();
            people.follow(each, followee);
            followed.add(post(followee));
        }

        List<Reading> feeds =
                together(id -> fills.ofFeed(Timeline.feedOf(id), 1).orElseThrow());

        assertThat(feeds).flatMap(feed -> feed.slice().ids()).map(PostId::value).isEqualTo(followed);
    }

    @Test
    void pagesThatArriveTogetherShareAQueryAndEachGetsOnlyItsOwnAuthors() {
        List<Long> posts = users.stream().map(FeedServiceTest::post).toList();
        int queries = store.lookups();

        List<Map<Timeline, Reading>> filled = together(id -> fills.ofAuthors(List.of(Timeline.postsBy(id))));

        assertThat(filled)
                .flatMap(Map::values)
                .flatMap(timeline -> timeline.slice().ids())
                .map(PostId::value)
                .isEqualTo(posts);
        assertThat(store.lookups() - queries)
                .as("four go alone, and the rest together")
                .isEqualTo(5);
    }

    /** Starts a fill for each user while Redis's replies are held back, so that they all have to wait at once. */
    private <T> List<T> together(Function<UserId, T> fill) {
        proxy.holdReplies();
        List<CompletableFuture<T>> started = users.stream()
                .map(user -> CompletableFuture.supplyAsync(
                        () -> fill.apply(new UserId(user.id())), PageFillsIT::runUntilItWaits))
                .toList();
        proxy.releaseReplies();
        return started.stream().map(CompletableFuture::join).toList();
    }

    private static void runUntilItWaits(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .until(thread::getState, state -> state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING);
    }
}
