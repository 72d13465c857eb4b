package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RankedIT extends SystemTest {
    private record Ranked(List<Page.Entry> posts, @Nullable String next) {
        List<Long> ids() {
            return posts.stream().map(Page.Entry::id).toList();
        }
    }

    @Test
    void aRareAuthorAndAMutualFollowComeBeforeNewerPostsButNotInALongRun() {
        User friend = tideline.signUp().follow(reader);
        User rare = tideline.signUp();
        long byRare = rare.post();
        List<Long> byFriend = friend.post(3);
        List<Long> newest = author.post(3);

        Ranked page = page(reader.follow(author, friend, rare), "");

        assertThat(page.ids())
                .containsExactly(
                        byRare,
                        byFriend.get(0),
                        byFriend.get(1),
                        newest.get(0),
                        byFriend.get(2),
                        newest.get(1),
                        newest.get(2));
        assertThat(page.next()).isNull();
    }

    @Test
    void aCursorPagesOneRankingWithoutRepeatsWhileNewPostsArriveAndRemovalsApply() {
        User unfollowed = tideline.signUp();
        User blocking = tideline.signUp();
        List<Long> posts = author.post(12);
        unfollowed.post(6);
        blocking.post(6);
        Ranked first = page(reader.follow(author, unfollowed, blocking), "limit=2");
        List<Long> expected = new ArrayList<>(posts);
        expected.removeAll(first.ids());

        tideline.awaitDelivered(author.post(3).get(0));
        page(reader, "limit=2");
        author.delete("posts", expected.remove(4));
        reader.delete("follows", unfollowed.id());
        blocking.put("blocks", reader.id());

        List<Long> rest = new ArrayList<>();
        for (Ranked page = first; page.next() != null; rest.addAll(page.ids())) {
            page = page(reader, "limit=2&cursor=" + page.next());
            assertThat(page.posts().size()).isBetween(page.next() == null ? 1 : 2, 2);
        }
        assertThat(rest).isEqualTo(expected);
    }

    @Test
    void onlyTheNewestThreeHundredAreRanked() {
        tideline.posts()
                .run(
                        "insert into posts (id, author_id, text, created_at, visible_at) select ? - n, ?, 'Old', now(), now() from generate_series(1, 310) as n",
                        author.id(),
                        author.id());
        Ranked page = page(author, "limit=100");
        List<Long> ids = new ArrayList<>(page.ids());
        while (page.next() != null) {
            page = page(author, "limit=100&cursor=" + page.next());
            ids.addAll(page.ids());
        }

        assertThat(ids).isEqualTo(author.scroll().subList(0, 300));
    }

    @Test
    void aCursorIsGoodOnlyForItsReaderAndWhileRedisHasItsRanking() {
        author.post(3);
        String path = "/feed/ranked?cursor=" + page(author, "limit=1").next();

        reader.follow(author).client().get(path).expectProblem(410, "cursor_expired");
        author.client().get(path).expect(200);
        assertThat(tideline.redis().ttl("rankings:" + author.id())).isBetween(1L, 1_800L);
        tideline.redis().del("rankings:" + author.id());
        author.client().get(path).expectProblem(410, "cursor_expired");
        author.client().get("/feed/ranked?cursor=123").expectBadField("cursor");
    }

    @Test
    void aReaderWhoKeepsRefreshingHoldsOnlyTenRankings() {
        author.post(2);
        String oldest = page(author, "limit=1").next();

        IntStream.range(0, 10).forEach(refresh -> page(author, "limit=1"));

        assertThat(tideline.redis().llen("rankings:" + author.id())).isEqualTo(10);
        author.client().get("/feed/ranked?cursor=" + oldest).expectProblem(410, "cursor_expired");
    }

    private static Ranked page(User reader, String query) {
        JsonNode page = reader.client().get("/feed/ranked?" + query).expect(200).json();
        return new Ranked(Page.Entry.allIn(page), page.get("next").stringValue());
    }
}
