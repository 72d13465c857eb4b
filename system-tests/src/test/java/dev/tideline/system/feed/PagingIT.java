package dev.tideline.system.feed;

import static dev.tideline.system.client.User.newestFirst;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class PagingIT extends SystemTest {
    @Test
    void sixtyPostsByPushedAndPulledAuthorsComeOnceEachAndFiveMoreOnTheNextRefresh() {
        User star = tideline.signUp();
        reader.follow(author, star).page();
        List<Long> posts = new ArrayList<>(List.of(star.post(), author.post(), author.post()));
        tideline.awaitDelivered();
        followersOf(star, THRESHOLD);
        for (int i = 0; i < 19; i++) {
            posts.addAll(List.of(star.post(), author.post(), author.post()));
        }
        tideline.awaitDelivered();
        assertThat(isPulled(star)).isTrue();

        Page first = reader.page("limit=20");
        List<Long> later = newestFirst(author.post(3), star.post(2));
        tideline.awaitDelivered();
        Page second = reader.page("limit=20&before=" + first.next());
        Page third = reader.page("limit=20&before=" + second.next());

        assertThat(List.of(first, second, third))
                .allMatch(page -> page.posts().size() == 20)
                .flatMap(Page::ids)
                .isEqualTo(newestFirst(posts));
        assertThat(third.next()).isNull();
        assertThat(reader.scroll("after=" + first.newer())).isEqualTo(later);
    }

    @Test
    void neighbouringIdsComeBothAndInOrder() {
        long first = 2147891234567890944L; // in the past, or the watermark would never reach it
        reader.follow(author).page();
        for (long id : List.of(first + 1, first)) {
            tideline.posts()
                    .run(
                            "insert into posts (id, author_id, text, created_at, visible_at) values (?, ?, 'Twin', now(), now())",
                            id,
                            author.id());
            tideline.topics()
                    .send(
                            "posts",
                            "any",
                            "{\"type\":\"post_published\",\"post_id\":\"%d\",\"author_id\":\"%d\"}"
                                    .formatted(id, author.id()));
        }
        await().until(() -> tideline.cachedIds(reader) == 2);

        assertThat((double) first).isEqualTo((double) (first + 1));
        assertThat(reader.scroll("limit=1")).containsExactly(first + 1, first);
    }

    @Test
    void aFeedOfFortyPostsHasTwoPages() {
        reader.follow(author);
        author.post(40);
        tideline.awaitDelivered();

        assertThat(reader.pages("limit=20"))
                .extracting(page -> page.posts().size())
                .containsExactly(20, 20);
    }

    @Test
    void aPageIsFullWhenTheNewest300EntriesAreDeletedOrMuted() {
        User muted = tideline.signUp();
        reader.follow(author, muted).page();
        List<Long> good = author.post(30);
        muted.post(250);
        List<Long> deleted = author.post(50);
        tideline.awaitDelivered();
        deleted.forEach(post -> author.delete("posts", post));
        reader.put("mutes", muted.id());

        Page page = reader.page();

        assertThat(page.ids()).isEqualTo(good.subList(0, 20));
        assertThat(page.next()).isNotNull();
    }

    @Test
    void theScrollGoesPastTheCapToTheOldestPost() {
        reader.follow(author).page();
        List<Long> posts = author.post(1_200);
        tideline.awaitDelivered();

        assertThat(tideline.cachedIds(reader)).isBetween(100L, 500L);
        assertThat(reader.scroll("limit=37")).isEqualTo(posts);
        assertThat(author.scroll()).isEqualTo(posts);
    }

    @Test
    void theEndOfAPulledAuthorsCachedListIsNotTheEndOfHisPosts() {
        User star = tideline.signUp();
        pull(star);
        reader.follow(author, star).page();
        List<Long> pushed = author.post(10);
        List<Long> pulled = star.post(700);
        tideline.awaitDelivered();

        assertThat(reader.scroll()).isEqualTo(newestFirst(pulled, pushed));
    }

    @Test
    void theOldPostsOfANewFolloweeAreInTheirPlacesAtOnce() {
        User other = tideline.signUp();
        reader.follow(other);
        List<Long> posts = newestFirst(author.post(50), other.post(5), author.post(50));
        tideline.awaitDelivered();
        reader.page();

        reader.follow(author);

        assertThat(reader.scroll("limit=20")).isEqualTo(posts);
    }

    @Test
    void aPostThatCommitsAfterANewerOneWasSeenIsInTheNextRefresh() {
        User slow = tideline.signUp();
        reader.follow(author, slow).page();
        String holdTheKey =
                "insert into idempotency_keys (user_id, key, body_digest, post_id) values (%d, 'slow', '', 0)"
                        .formatted(slow.id());
        AtomicReference<Page> seen = new AtomicReference<>();

        CompletableFuture<Reply> late = tideline.posts().whileHolding(holdTheKey, () -> {
            var stalled = tideline.posts()
                    .stall(
                            "idempotency_keys",
                            () -> slow.client()
                                    .with("Idempotency-Key", "slow")
                                    .send("POST", "/posts", Map.of("text", "Late")));
            long newer = author.post();
            double before = watermarkRounds();
            await().until(() ->
                    watermarkRounds() >= before + 4 && reader.page().ids().contains(newer));
            seen.set(reader.page());
            return stalled;
        });
        long lateId = Long.parseLong(late.join().expect(201).text("id"));
        tideline.awaitDelivered();

        Page page = requireNonNull(seen.get());
        assertThat(page.ids()).singleElement().matches(id -> id > lateId);
        assertThat(reader.scroll("after=" + page.newer())).contains(lateId);
    }

    private static double watermarkRounds() {
        return tideline.metric(Tideline.POSTS, "http_server_requests_seconds_count", "/internal/announced");
    }
}
