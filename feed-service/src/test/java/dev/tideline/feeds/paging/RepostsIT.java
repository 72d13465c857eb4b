package dev.tideline.feeds.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.posts.StoredKind;
import dev.tideline.feeds.testing.FeedServiceTest;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepostsIT extends FeedServiceTest {
    private final User reposter = signUp();
    private final long post = post(author);

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "hidden", "muted", "blocked", "blocking", "account deleted"})
    void withoutItsOriginalAPlainRepostVanishesAndOneWithTextStays(String how) {
        long plain = repost(reposter, post, author);
        long withText = post(reposter, "Look", repostOf(post, author));
        assertThat(people.follow(reader, reposter).scroll()).containsExactly(withText, plain);

        switch (how) {
            case "deleted" -> store.delete(post);
            case "hidden" -> people.hide(reader, post);
            case "muted" -> people.mute(reader, author);
            case "blocked" -> people.block(reader, author);
            case "blocking" -> people.block(author, reader);
            default -> people.delete(author);
        }

        assertThat(reader.page().posts()).containsExactly(new Page.Entry(withText, reposter.id(), "Look", null));
    }

    @Test
    void aKindFromALaterVersionIsSkippedAndBreaksNoPage() {
        long poll = post(author, "Hello", new StoredKind("poll", "{\"options\": [1, 2]}"));
        long newest = post(author);
        repost(author, poll, author);

        assertThat(people.follow(reader, author).pages("limit=2"))
                .map(Page::ids)
                .containsExactly(List.of(newest, post));
        assertThat(service.redis().get("post:" + poll))
                .as("cached whole, for a version that knows it")
                .contains("poll", "options");
    }
}
