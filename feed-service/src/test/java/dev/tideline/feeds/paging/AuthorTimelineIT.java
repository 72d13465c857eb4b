package dev.tideline.feeds.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.feeds.testing.FeedServiceTest;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AuthorTimelineIT extends FeedServiceTest {
    @Test
    void itScrollsPastTheCapAndShowsChangesAtOnce() {
        List<Long> old = post(author, 598);
        people.follow(author, reader);
        post(reader);
        scroll(reader, author.id());

        List<Long> posts = post(author, 3);
        store.delete(posts.get(1));

        assertThat(scroll(reader, author.id())).isEqualTo(User.newestFirst(List.of(posts.get(0), posts.get(2)), old));
    }

    @Test
    void blocksCountAndMutesAndHidesDoNot() {
        long post = post(author);
        people.mute(reader, author);
        people.hide(reader, post);
        assertThat(scroll(reader, author.id())).containsExactly(post).isEqualTo(scroll(author, "me"));
        post(reader);

        people.block(reader, author);

        assertThat(scroll(reader, author.id())).isEmpty();
        author.client().get("/feed/authors/" + reader.id()).expectProblem(404, "not_found");
        reader.client().get("/feed/authors/1").expectProblem(404, "not_found");
        reader.client().get("/feed/authors/abc").expectBadField("id");
    }

    private static List<Long> scroll(User reader, Object author) {
        List<Long> ids = new ArrayList<>();
        for (String before = ""; before != null; ) {
            JsonNode page = reader.client()
                    .get("/feed/authors/" + author + "?limit=100&before=" + before)
                    .expect(200)
                    .json();
            Page.Entry.allIn(page).forEach(post -> ids.add(post.id()));
            before = page.get("next").stringValue();
            assertThat(page.get("posts").size()).as("full unless last").isBetween(before == null ? 0 : 100, 100);
        }
        return ids;
    }
}
