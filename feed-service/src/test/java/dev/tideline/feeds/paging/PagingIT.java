package dev.tideline.feeds.paging;

import static dev.tideline.system.client.User.newestFirst;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.posts.StoredKind;
import dev.tideline.feeds.testing.FeedServiceTest;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagingIT extends FeedServiceTest {
    @Test
    void sixtyPostsByPushedAndPulledAuthorsComeOnceEachAndFiveMoreOnTheNextRefresh() {
        User star = signUp();
        people.follow(reader, author, star).page();
        List<Long> posts = new ArrayList<>(List.of(post(star), post(author), post(author)));
        awaitDelivered();
        people.pull(star);
        for (int i = 0; i < 19; i++) {
            posts.addAll(List.of(post(star), post(author), post(author)));
        }
        awaitDelivered();
        assertThat(cachedIds(reader)).as("only his first post was pushed").isEqualTo(41);

        Page first = reader.page("limit=20");
        List<Long> later = newestFirst(post(author, 3), post(star, 2));
        awaitDelivered();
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
        long first = 2147891234567890944L; // in the past, like every real post
        people.follow(reader, author).page();
        for (long id : List.of(first + 1, first)) {
            store.put(id, author, "Twin", StoredKind.ORIGINAL);
            deliver(author, id);
        }
        assertThat(cachedIds(reader)).isEqualTo(2);

        assertThat((double) first).isEqualTo((double) (first + 1));
        assertThat(reader.scroll("limit=1")).containsExactly(first + 1, first);
    }

    @Test
    void aFeedOfFortyPostsHasTwoPages() {
        people.follow(reader, author);
        post(author, 40);
        awaitDelivered();

        assertThat(reader.pages("limit=20"))
                .extracting(page -> page.posts().size())
                .containsExactly(20, 20);
    }

    @Test
    void aPageIsFullWhenTheNewest300EntriesAreDeletedOrMuted() {
        User muted = signUp();
        people.follow(reader, author, muted).page();
        List<Long> good = post(author, 30);
        post(muted, 250);
        List<Long> deleted = post(author, 50);
        awaitDelivered();
        deleted.forEach(store::delete);
        people.mute(reader, muted);

        Page page = reader.page();

        assertThat(page.ids()).isEqualTo(good.subList(0, 20));
        assertThat(page.next()).isNotNull();
    }

    @Test
    void theScrollGoesPastTheCapToTheOldestPost() {
        people.follow(reader, author).page();
        List<Long> posts = post(author, 1_200);
        awaitDelivered();

        assertThat(cachedIds(reader)).isBetween(100, 500);
        assertThat(reader.scroll("limit=37")).isEqualTo(posts);
        assertThat(author.scroll()).isEqualTo(posts);
    }

    @Test
    void theEndOfAPulledAuthorsCachedListIsNotTheEndOfHisPosts() {
        User star = signUp();
        people.pull(star);
        people.follow(reader, author, star).page();
        List<Long> pushed = post(author, 10);
        List<Long> pulled = post(star, 700);
        awaitDelivered();

        assertThat(reader.scroll()).isEqualTo(newestFirst(pulled, pushed));
    }

    @Test
    void theOldPostsOfANewFolloweeAreInTheirPlacesAtOnce() {
        User other = signUp();
        people.follow(reader, other);
        List<Long> posts = newestFirst(post(author, 50), post(other, 5), post(author, 50));
        awaitDelivered();
        reader.page();

        people.follow(reader, author);

        assertThat(reader.scroll("limit=20")).isEqualTo(posts);
    }

    @Test
    void aFollowThatComesDuringAFillShowsInTheNextRead() {
        User other = signUp();
        List<Long> posts = newestFirst(post(author, 2), post(other, 2));
        people.follow(reader, author);
        store.beforeAnsweringAbout(author, () -> people.follow(reader, other));

        assertThat(reader.page().ids()).hasSize(2);

        assertThat(reader.scroll()).isEqualTo(posts);
    }

    @Test
    void aUserWhoFollowsNobodyIsLookedUpOnce() {
        int before = lookups();
        reader.page();
        await().until(() -> lookups() == before + 3); // who she is, whom she follows, and what she has posted

        for (int i = 0; i < 99; i++) {
            assertThat(reader.page().ids()).isEmpty();
        }

        assertThat(lookups()).isEqualTo(before + 3);
    }

    private static int lookups() {
        return people.lookups() + store.lookups();
    }
}
