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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PageFillsIT extends FeedServiceTest {
    private static final int READERS = 12;

    @Test
    void readersWhoArriveTogetherShareCallsAndEachGetsOnlyHerOwnTimelines() {
        List<User> readers =
                Stream.generate(FeedServiceTest::signUp).limit(READERS).toList();
        List<Long> own = readers.stream().map(FeedServiceTest::post).toList();
        List<Long> followed = new ArrayList<>();
        for (User each : readers) {
            User followee = signUp();
            people.follow(each, followee);
            followed.add(post(followee));
        }
        int calls = store.lookups();

        proxy.holdReplies();
        List<CompletableFuture<Map<Timeline, Reading>>> fills =
                readers.stream().map(PageFillsIT::startToFill).toList();
        proxy.releaseReplies();

        for (int i = 0; i < READERS; i++) {
            UserId id = new UserId(readers.get(i).id());
            assertThat(fills.get(i).join().entrySet())
                    .map(filled ->
                            Map.entry(filled.getKey(), filled.getValue().slice().ids()))
                    .containsExactlyInAnyOrder(
                            Map.entry(Timeline.feedOf(id), List.of(new PostId(followed.get(i)))),
                            Map.entry(Timeline.postsBy(id), List.of(new PostId(own.get(i)))));
        }
        assertThat(store.lookups() - calls - READERS)
                .as("look-ups of authors' timelines: four readers go alone, and the rest together")
                .isEqualTo(5);
    }

    /** Returns when her fill waits, for Redis or for its batch. */
    private static CompletableFuture<Map<Timeline, Reading>> startToFill(User reader) {
        UserId id = new UserId(reader.id());
        return CompletableFuture.supplyAsync(
                () -> service.bean(PageFills.class).fill(List.of(Timeline.feedOf(id), Timeline.postsBy(id))), task -> {
                    Thread thread = new Thread(task);
                    thread.start();
                    await().pollInterval(Duration.ofMillis(1))
                            .until(() -> thread.getState() != Thread.State.RUNNABLE
                                    && thread.getState() != Thread.State.BLOCKED);
                });
    }
}
